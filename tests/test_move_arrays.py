"""Moves and values as arrays, against the same calls made one position at a time."""

import numpy as np
import pytest

import shangyou as sy
from reference.match import DECK

RANKS = "3456789TJQKA2BR"
FACES = {
    sy.ShengjiMove: DECK,
    sy.GuandanMove: [rank + suit for rank in "23456789TJQKA" for suit in "SHDC"] + ["B", "R"],
}
GAMES = [*map(sy.game, sy.game_names()), sy.game("doudizhu", kickers="free")]


def rows(arrays, values):
    return [part.tolist() for part in np.split(values, arrays.offsets[1:-1])]


def counts(moves):
    faces = FACES.get(type(moves[0]), RANKS) if moves else ()
    return [[list(move).count(face) for face in faces] for move in moves]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_legal_moves(game):
    states = sy.replay(game, 0, "greedy", seed=2).states()
    positions = [*states, *(state.view(1) for state in states)]
    arrays = sy.legal_moves_many(iter(positions))
    assert rows(arrays, arrays.cards) == [counts(at.legal_moves()) for at in positions]
    assert arrays.values is None


@pytest.mark.parametrize("game", [GAMES[0], GAMES[2], GAMES[-1]], ids=repr)
def test_leads_and_their_actions(game):
    states, encoding = [game.deal(seed) for seed in range(10)], sy.Encoding(game)
    hands = [state.hands[state.turn] for state in states]
    for given in (map(str, hands), np.array(counts(hands))):
        arrays = sy.leads_many(game, given)
        assert rows(arrays, arrays.cards) == [counts(game.leads(hand)) for hand in hands]
    assert rows(arrays, arrays.actions) == [
        [encoding.actions(state.view(state.turn), move)[0] for move in state.legal_moves()]
        for state in states
    ]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_values(game):
    states = sy.replay(game, 0, "greedy", seed=2).states()[-9:]
    arrays = sy.move_values_many(states, seat=0, threads=2)
    expected = [sy.move_values(state, seat=0) for state in states]
    assert rows(arrays, arrays.values) == [[*values.values()] for values in expected]
    assert rows(arrays, arrays.cards) == [counts([*values]) for values in expected]


def test_a_value_that_a_limit_leaves_open_is_nan():
    assert np.isnan(sy.move_values_many([GAMES[-2].deal(1)], node_limit=1).values).all()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: sy.legal_moves_many([]), sy.Error, "at least one"),
        (lambda: sy.legal_moves_many([game.deal(0) for game in GAMES[:2]]), sy.Error, "one game"),
        (lambda: sy.legal_moves_many([GAMES[0].deal(0), "33"]), TypeError, "state or a view"),
        (lambda: sy.legal_moves_many([sy.game("tractor").deal(0)]).actions, sy.Error, "climbing"),
        (lambda: sy.leads_many(GAMES[0], ["33", "33333"]), sy.PositionError, "hand 1: too many"),
        (lambda: sy.leads_many(GAMES[0], "33"), TypeError, "several hands"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
