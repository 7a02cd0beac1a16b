"""Views before the first lead, and advice on naming trump and burying."""

import pytest

import shangyou as sy
from cli_support import record as answer
from cli_support import refusal

TRACTOR, FAMILY = sy.game("tractor"), sy.game("shengji")
SPADES = "2S 3S 4S 4S 6S 7S 9S JS JS QS KS AS"
HAND = f"{SPADES} 2H 5H B R 3D 4D 7D AD AD 3C 6C 8C AC"
WITH_KITTY = f"{HAND} 4H 7H 9H 8D 9D 4C 9C JC"


@pytest.mark.parametrize("game", [TRACTOR, FAMILY])
def test_the_long_suit_is_named(game):
    view = game.opening_view(HAND + " 4H 7H" * (game is FAMILY), dealer=0)
    advice = sy.advise(view, 200)
    chances = {str(row.move): row.estimate for row in advice}
    assert advice.objective == "win" and not advice.shortlist
    assert {row.move for row in advice} == set(view.legal_moves())
    assert str(advice[0].move) == "2S"
    assert chances["2S"] > chances["2H"] + 0.05


def test_a_burial_keeps_the_trumps_and_aces():
    view = TRACTOR.opening_view(WITH_KITTY, trump="S")
    advice = sy.advise(view, 200, threads=1)
    assert (view.phase, view.dealer, advice.shortlist) == ("burying", 0, True)
    assert len(advice) > 5 and all(view.is_legal(row.move) for row in advice)
    assert not set(advice[0].move) & {*SPADES.split(), "2H", "B", "R", "AD", "AC"}
    assert advice == sy.advise(view, 200, threads=3)
    points = [row.estimate for row in sy.advise(view, 50, objective="points")]
    assert points == sorted(points)
    played = sy.simulate(view, 400, "expert").summary.rows["win_share"][0].mean
    assert advice[0].estimate == pytest.approx(played, abs=0.08)


def test_every_decision_of_an_opening_is_advised():
    match = sy.Match(sy.game("tractor", players=6), 1)
    while match.state is None:
        advice = sy.advise(match.view(match.turn), 3)
        assert all(match.is_legal(row.move) and 0 <= row.estimate <= 1 for row in advice)
        match = match.after(advice[-1].move)


def test_bids_limit_the_moves():
    view = TRACTOR.opening_view("2S 2S 2H B 5D", 2, bids=[(0, "pass"), (1, "2D")])
    assert [str(move) for move in view.legal_moves()] == ["pass", "2S 2S"]
    assert (view.trump, view.sizes, view.dealer) == ("D", (5, 5, 5, 4), None)
    assert not view.is_legal("2H")


@pytest.mark.parametrize(
    ("game", "hand", "keywords", "message"),
    [
        (TRACTOR, "", {}, "from 1 to 25 cards"),
        (TRACTOR, f"{HAND} 4H", {}, "has 26 cards, but seat 0 holds 33"),
        (TRACTOR, HAND, {"trump": "S"}, "what to bury from 33 cards"),
        (TRACTOR, HAND, {"bids": [(1, "2S 2S")]}, "2S"),
        (TRACTOR, HAND, {"bids": [(0, "2D")]}, "does not hold"),
        (TRACTOR, HAND, {"bids": [(1, "2D"), (2, "2C")]}, "stronger than 2D"),
        (TRACTOR, HAND, {"bids": [(7, "2D")]}, "seat of a bid"),
        (TRACTOR, HAND, {"bids": [(1,)]}, "a seat and its move"),
        (TRACTOR, HAND, {"stage": "late"}, "stage must be"),
        (TRACTOR, WITH_KITTY, {"bids": [(1, "2D")], "trump": "S"}, "not the suit of the bid"),
        (TRACTOR, WITH_KITTY, {"dealer": 1}, "seat 0 holds 25"),
        (FAMILY, HAND, {}, "holds 27"),
        (FAMILY, WITH_KITTY, {}, "no kitty"),
        (FAMILY, f"{HAND} 4H 7H", {"level": "T"}, "holds no"),
    ],
)
def test_impossible_openings_are_refused(game, hand, keywords, message):
    with pytest.raises(sy.Error, match=message):
        game.opening_view(hand, **keywords)


def test_the_command_says_what_to_name_and_to_bury():
    assert answer("advise tractor -n 100 --naming --dealer 0", HAND)["moves"][0]["move"] == "2S"
    burial = answer("advise tractor -n 20 --trump S", WITH_KITTY)["moves"][0]["move"]
    assert len(burial.split()) == 8
    assert answer("advise tractor -n 20 --bids 0:2S", WITH_KITTY)["objective"] == "win"
    assert "give --trump" in refusal("advise tractor", WITH_KITTY)
    assert "SEAT:CARDS" in refusal("advise tractor --bids 2D", HAND)
    assert "needs a dealer" in refusal("advise tractor --naming --objective points", HAND)
