"""Pao De Kuai, and what a pass proves when a seat must answer."""

import random
from collections import Counter

import pytest

import shangyou as sy
from generators import CLIMBING, random_options, texts

GAME = sy.game("paodekuai")


@pytest.mark.parametrize(
    ("options", "hands", "to_beat", "move", "code"),
    [
        ({}, ["5K", "39", "39"], "7", "pass", "must_answer"),
        ({}, ["5K", "3", "39"], None, "5", "must_play_highest"),
        ({}, ["5556K", "39", "39"], None, "5556", "kicker_count"),
        ({"short_answers": False}, ["5556", "39", "39"], "44478", "5556", "short_answer"),
    ],
)
def test_a_refusal_names_the_rule(options, hands, to_beat, move, code):
    state = sy.game("paodekuai", **options).position(hands, to_beat=to_beat)
    with pytest.raises(sy.IllegalMoveError) as refusal:
        state.after(move)
    assert refusal.value.code == code


def test_a_short_trio_must_answer():
    state = GAME.position(["5556", "39", "39"], to_beat="44478")
    assert texts(state.legal_moves()) == ["5556"]


def test_losers_pay_by_the_card_and_for_each_bomb_that_stands():
    unplayed = "3334445556667788"
    end = GAME.position(["99993", "TTTTJ", unplayed]).after("9999", "TTTT", "pass", "pass", "J")
    assert end.payoffs == (-10, 2 * 16 + 20, -2 * 16 - 10)


def test_no_seat_can_have_passed_with_an_answer():
    with pytest.raises(sy.PositionError, match="seat 1 can beat 4"):
        GAME.position(["5", "K", "A"], turn=2, to_beat="4", by=0)
    with pytest.raises(sy.IllegalMoveError, match="pass cannot have been played"):
        GAME.view("35", sizes=[2, 2, 2], unseen="KKQQ", moves=["5", "pass"])


@pytest.mark.parametrize("belief", [False, True])
@pytest.mark.parametrize("name", CLIMBING)
def test_every_world_could_have_made_the_moves(name, belief):
    rng = random.Random(name)
    for index in range(12):
        game = sy.game(name, **random_options(rng, name) | {"must_answer": True})
        record = sy.replay(game, index, "greedy")
        made = rng.randrange(len(record.moves))
        view = record.view(rng.randrange(game.players), made)
        for world in view.sample(5, index, belief=belief):
            hands = [list(hand) for hand in world.hands]
            for seat, move in view.history:
                hands[seat] += move
            start = game.position(hands, record.start.turn, played="", shown=record.start.shown)
            assert start.after(*record.moves[:made]).hands == world.hands


def test_worlds_are_found_where_a_long_hand_has_shown_that_it_has_no_trio():
    options = {"decks": 2, "wild": ["B", "R"], "allow": ["trio", "trio_pair"], "must_answer": True}
    game = sy.game("zhengshangyou", players=5, **options)
    hands = "3337755558JQKKK2B 334566778899JJQQKKAA22 699QKAAA2RR 5678899TJJQQ2 344456888TTJJJQK"
    view = sy.Record(game.position(hands.split()), ["33377", "pass"]).view(4)
    for world in view.sample(30):
        start = game.position([[*"33377", *world.hands[0]], *world.hands[1:]])
        assert start.after("33377", "pass").hands == world.hands


def test_worlds_are_fair_among_those_that_fit_a_pass_on_a_chain():
    view = GAME.view("3456789", sizes=[7, 5, 2], unseen="89TJQKK", moves=["34567", "pass"])
    # Of the 21 hands, seat 1 cannot hold 89TJQ, or 9TJQ with either king.
    drawn = Counter(str(world.hands[2]) for world in view.sample(3600))
    assert not drawn.keys() & {"KK", "8K"}
    for hand, times in drawn.items():
        assert times == pytest.approx(200 * (1 + ("K" in hand)), rel=0.25)
