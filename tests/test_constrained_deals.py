"""Constrained deals meet their constraints, fairly, and the impossible are refused."""

import pickle
from collections import Counter
from itertools import count, islice
from math import comb

import pytest

import shangyou as sy
from frequencies import assert_alike, assert_distributed

DOUDIZHU, TRACTOR = sy.game("doudizhu"), sy.game("tractor")


def trumps(state, seat):
    return sum(state.order.suit(card) == "trump" for card in state.hands[seat])


def points(hand):
    return sum({"5": 5, "T": 10, "K": 10}.get(card[0], 0) for card in hand)


@pytest.mark.parametrize("name", sy.game_names())
def test_fixed_cards(name):
    game = sy.game(name)
    assert game.deals().deal(4, 2) == game.deal(4, 2)
    holds = {0: ["B"], 2: ["R", "4H", "5S", "AS"] if "level" in dir(game.deal(0)) else list("R45A")}
    if name == "paodekuai":  # which has no jokers
        holds = {0: ["2"], 2: list("45A")}
    deals = game.deals(holds=holds)
    assert pickle.loads(pickle.dumps(deals)) == eval(repr(deals)) == deals
    for index in range(200):
        state = deals.deal(0, index)
        assert pickle.loads(pickle.dumps(state)) == state
        assert all(Counter(holds[seat]) <= Counter(state.hands[seat]) for seat in holds)


def test_the_other_cards_are_fairly_shuffled():
    deals = DOUDIZHU.deals(holds={1: "AA"})
    extra = [str(deals.deal(1, index).hands[1]).count("A") - 2 for index in range(5000)]
    assert_distributed(extra, {aces: comb(2, aces) * comb(50, 15 - aces) for aces in range(3)})


def test_a_bound_gives_the_games_own_deals_that_meet_it():
    def shape(state):
        return sum(move.pattern in ("bomb", "rocket") for move in DOUDIZHU.leads(state.hands[1]))

    deals = DOUDIZHU.deals(bombs={1: 1})
    filtered = filter(None, (shape(DOUDIZHU.deal(2, index)) for index in count()))
    assert_alike([shape(deals.deal(1, index)) for index in range(1500)], islice(filtered, 1500))


def test_trumps_and_points():
    deals = TRACTOR.deals(trumps={1: 13}, points={2: (20, 30)})
    states = [deals.deal(0, index) for index in range(200)]
    assert min(trumps(state, 1) for state in states) == 13
    assert {points(state.hands[2]) for state in states} == {20, 25, 30}


def test_simulating_replaying_and_storing(tmp_path):
    deals = DOUDIZHU.deals(holds={0: "2222BR"}, bombs={1: (0, 0)})
    run = sy.simulate(deals, 600, "greedy", seed=3, threads=2)
    assert (run.game, run.source) == (DOUDIZHU, deals)
    assert deals.deal(3, 7).after(*run.replay(7).moves).payoffs == tuple(run.payoffs[7])
    assert (run.winner == 0).mean() > (sy.simulate(DOUDIZHU, 600, "greedy").winner == 0).mean()
    run.save(tmp_path / "run")
    assert sy.load(tmp_path / "run").replay(7) == run.replay(7)
    sy.simulate(deals, 10, checkpoint=tmp_path / "part")
    with pytest.raises(sy.Error):
        sy.simulate(DOUDIZHU, 10, checkpoint=tmp_path / "part")


@pytest.mark.parametrize(
    ("game", "constraints", "cause"),
    [
        (DOUDIZHU, {"holds": {0: "R", 1: "R"}}, "too many cards of rank R"),
        (DOUDIZHU, {"holds": {1: "333344445555666677"}}, "at most 17 cards"),
        (DOUDIZHU, {"holds": {3: "R"}}, "seat from 0 to 2"),
        (DOUDIZHU, {"bombs": {1: 5}}, "more than 4"),
        (DOUDIZHU, {"bombs": {1: (2, 1)}}, "low <= high"),
        (DOUDIZHU, {"holds": {1: "BR"}, "bombs": {1: (0, 0)}}, "impossible or too rare"),
        (sy.game("puke"), {"bombs": {0: 1}}, "more than 0"),
        (TRACTOR, {"holds": {0: "R R", 1: "R"}}, "too many copies of R"),
        (TRACTOR, {"trumps": {0: 26}}, "more than 25"),
        (TRACTOR, {"points": {0: 205}}, "more than 200"),
    ],
)
def test_impossible_constraints_are_refused(game, constraints, cause):
    with pytest.raises(sy.PositionError, match=cause):
        game.deals(**constraints)


def test_redealing_is_named_when_it_is_the_cause():
    with pytest.raises(sy.PositionError, match="redeal_at=15") as refused:
        sy.game("shengji").deals(points={1: (0, 15)})
    assert (refused.value.code, refused.value.facts["redeal_at"]) == ("dealt_again", 15)
    assert sy.game("shengji", redeal_at=None).deals(points={1: (0, 15)}).deal(1)
    with pytest.raises(sy.PositionError, match="impossible or too rare"):
        sy.game("shengji").deals(points={1: (21, 24)})


def test_lacks_leave_the_deals_as_likely_as_they_were():
    game = sy.game("doudizhu")
    hands = sy.simulate(game, 300_000, seed=1).hands
    fits = (hands[:, 0, 12:14] == 0).all(axis=1) & (hands[:, 2, 11] < 2)
    made = sy.simulate(game.deals(lacks={0: "2B", 2: "AA"}), 30_000, seed=2).hands
    assert not made[:, 0, 12:14].any()
    assert made[:, 2, 11].max() == 1
    assert made.mean(axis=0) == pytest.approx(hands[fits].mean(axis=0), abs=0.035)


@pytest.mark.parametrize("name", ["tractor", "guandan"])
def test_a_seat_can_lack_two_whole_suits(name):
    cards = [rank + suit for rank in "3456789TJQKA" for suit in "HC"]
    deals = sy.game(name).deals(holds={1: "R"}, lacks={1: cards})
    assert eval(repr(deals)) == deals
    for index in range(50):
        hand = set(deals.deal(1, index).hands[1])
        assert "R" in hand
        assert not hand & {*cards}


def test_a_seat_cannot_lack_what_it_must_hold():
    with pytest.raises(sy.PositionError, match="both hold and lack"):
        sy.game("doudizhu").deals(holds={0: "22"}, lacks={0: "2"})
    with pytest.raises(sy.PositionError, match="impossible or too rare"):
        sy.game("doudizhu").deals(lacks={0: "R", 1: "R", 2: "R"})
