"""The Sheng Ji solver against the plain search and the reference's minimax.

SHANGYOU_POSITIONS sets how many positions meet the plain search, and SHANGYOU_SEED which ones.
"""

import os
import random

import pytest

import hooks
import shangyou as sy
from reference import shengji as ref
from shengji_generators import TABLES, engine_state, faces, random_game, random_position, text

POSITIONS = int(os.environ.get("SHANGYOU_POSITIONS", "900"))
SEED = os.environ.get("SHANGYOU_SEED", "0")

every_table = pytest.mark.parametrize(("players", "decks"), TABLES)


def position(rng, players, decks, size):
    game, rules = random_game(rng, players, decks)
    model = random_position(rng, rules, size)
    return engine_state(game, model), model


@every_table
def test_values_match_the_plain_search(players, decks):
    rng = random.Random(f"{players} {decks} {SEED}")
    for _ in range(POSITIONS // len(TABLES)):
        state, _ = position(rng, players, decks, rng.choice([3, 4, 4] if players == 4 else [2, 3]))
        assert sy.solve(state).value == hooks.plain_value(state), state


@every_table
def test_solutions_match_the_reference(players, decks):
    rng = random.Random(f"{players} {decks}")
    for _ in range(25):
        state, model = position(rng, players, decks, 3 if players == 4 else 2)
        value_of, solution = ref.minimax(), sy.solve(state)
        value = value_of(model)
        assert (solution.exact, solution.objective) == (True, "points")
        assert (solution.value, solution.bounds) == (value, (value, value)), state
        assert hooks.plain_value(state) == value, state
        values = sy.move_values(state)
        assert list(values) == state.legal_moves()
        for move in model.moves():
            assert values[text(move)] == value_of(model.after(move)), (state, move)
        assert solution.best_move == solution.line[0]
        for move in map(faces, solution.line):
            assert move in model.moves()
            model = model.after(move)
            assert value_of(model) == value
        assert (model.turn, model.points) == (None, value)


@every_table
def test_a_value_is_the_best_of_its_moves(players, decks):
    """On hands too large for the plain search. Shared and fresh tables must agree."""
    rng = random.Random(f"{players} {decks} moves {SEED}")
    for _ in range(POSITIONS // 45):
        state, model = position(rng, players, decks, 6 if players == 4 else 4)
        solution, values = sy.solve(state), sy.move_values(state)
        best = max if model.attacks(model.turn) else min
        assert solution.value == best(values.values()) == values[solution.best_move], state
        assert values == {move: sy.solve(state.after(move)).value for move in values}, state
        assert state.after(*solution.line).points == solution.value, state


@every_table
def test_node_limits_give_true_bounds(players, decks):
    rng, stopped = random.Random(f"{players} {decks} limits"), 0
    for _ in range(30):
        state, _ = position(rng, players, decks, 5 if players == 4 else 4)
        value, values = sy.solve(state).value, sy.move_values(state)
        for limit in (1, 10, 100):
            solution = sy.solve(state, node_limit=limit)
            low, high = solution.bounds
            assert low <= value <= high
            assert solution.value == (value if low == high else None)
            stopped += not solution.exact
            limited = sy.move_values(state, node_limit=limit)
            assert all(limited[move] in (None, values[move]) for move in values)
    assert stopped


@pytest.mark.parametrize("limit", [{"time_limit": 0.02}, {"node_limit": 1000}])
def test_limits_stop_a_hopeless_search(limit):
    state = sy.game("tractor").deal(0)
    solution = sy.solve(state, **limit)
    assert (solution.exact, solution.value, solution.line) == (False, None, [])
    assert 0 <= solution.bounds[0] < solution.bounds[1]
    assert None in sy.move_values(state, **limit).values()


def test_memory_and_threads_do_not_change_values():
    rng = random.Random(0)
    states = [position(rng, 4, 2, 7)[0] for _ in range(15)]
    values = [sy.solve(state).value for state in states]
    assert len(set(values)) > 3
    assert [sy.solve(state, memory_mb=1).value for state in states] == values
    assert [sy.solve(state, threads=2).value for state in states] == values


def test_a_finished_round_has_a_value_and_no_move():
    state = sy.game("tractor").position(["5H", "KH", "3H", "4H"], kitty="TD")
    end = state.after("5H", "KH", "3H", "4H")
    solution = sy.solve(end)
    assert (solution.value, solution.best_move, solution.line) == (35, None, [])
    assert sy.move_values(end) == {}


@every_table
def test_a_win_is_defending_the_next_round(players, decks):
    rng, outcomes = random.Random(f"{players} {decks} win"), set()
    for _ in range(25):
        start, _ = position(rng, players, decks, 3 if players == 4 else 2)
        points = 40 * decks - rng.choice([5, 10, 20, 30])
        state = start.game.position(**start.arguments() | {"points": points})
        seat = rng.randrange(players)
        solution = sy.solve(state, seat=seat, objective="win")
        assert solution.value == hooks.plain_value(state, seat, "win"), (state, seat)
        takes_over = sy.solve(state).value >= 40 * decks
        assert solution.value == (takes_over == (state.roles[seat] == "attacker")), (state, seat)
        for move, value in sy.move_values(state, seat=seat, objective="win").items():
            assert value == hooks.plain_value(state.after(move), seat, "win"), (state, move)
        end = state.after(*solution.line)
        assert end.is_decided(seat, "win")
        assert sy.solve(end, seat=seat, objective="win").value == solution.value
        assert solution.winning_rules() == []
        outcomes.add((solution.value, takes_over))
    assert len(outcomes) == 4


def test_a_place_cannot_be_asked():
    with pytest.raises(sy.Error, match="points"):
        sy.solve(sy.game("tractor").position(["5H", "KH", "3H", "4H"]), objective="place")
