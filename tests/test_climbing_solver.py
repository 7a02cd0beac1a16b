"""The solver against the plain search and the reference's minimax.

SHANGYOU_POSITIONS sets how many positions meet the plain search, and SHANGYOU_SEED which ones.
"""

import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import hooks
import shangyou as sy
from generators import CLIMBING, engine_state, random_game, random_position, texts
from reference import climbing as ref

POSITIONS = int(os.environ.get("SHANGYOU_POSITIONS", "1500"))
SEED = os.environ.get("SHANGYOU_SEED", "0")


def objectives(rules):
    return ["win", "place"] if rules.play_on and not rules.teams else ["win"]


def small_position(rng, name, players=None, spare_cards=12):
    """Small enough for a search with no shortcuts, whose cost grows fast with the seats."""
    game, rules = random_game(rng, name, players)
    spare = max(2, spare_cards - max(0, rules.players - 2) * 3 // 2)
    model = random_position(rng, rules, rules.players + rng.randint(spare // 2, spare))
    return engine_state(game, model), model


def check_line(solution, model, value_of):
    """The line is legal, never changes the value, and stops just as the objective is decided."""
    assert solution.best_move == next(iter(solution.line), None)
    for move in texts(solution.line):
        assert ref.outcome(model, solution.seat, solution.objective) is None
        assert move in model.moves()
        model = model.after(move)
        assert value_of(model) == solution.value
    assert ref.outcome(model, solution.seat, solution.objective) == solution.value


@pytest.mark.parametrize("name", CLIMBING)
def test_values_match_the_plain_search(name):
    rng = random.Random(name + SEED)
    for _ in range(POSITIONS // len(CLIMBING)):
        state, model = small_position(rng, name)
        seat, objective = rng.randrange(model.rules.players), rng.choice(objectives(model.rules))
        value = sy.solve(state, seat=seat, objective=objective).value
        assert value == hooks.plain_value(state, seat, objective), (state, seat, objective)


@pytest.mark.parametrize(
    ("name", "players"),
    [
        (name, n)
        for name in CLIMBING
        for n in range(2, 4 if name in ("doudizhu", "paodekuai") else 11)
    ],
)
def test_solutions_match_the_reference(name, players):
    rng = random.Random(f"{name} {players}")
    for _ in range(15 if players <= 3 else 2):
        state, model = small_position(rng, name, players, spare_cards=7)
        for objective in objectives(model.rules):
            for seat in range(players) if players <= 6 else [rng.randrange(players)]:
                value_of, case = ref.minimax(seat, objective), (state, seat, objective)
                value = value_of(model)
                solution = sy.solve(state, seat=seat, objective=objective)
                assert (solution.seat, solution.objective) == (seat, objective)
                assert solution.exact
                assert (solution.value, solution.bounds) == (value, (value, value)), case
                assert hooks.plain_value(state, seat, objective) == value, case
                check_line(solution, model, value_of)
                values = sy.move_values(state, seat=seat, objective=objective)
                assert list(values) == state.legal_moves()
                for move in model.moves():
                    assert values[move] == value_of(model.after(move)), (case, move)


@pytest.mark.parametrize("name", CLIMBING)
def test_move_values_and_lines_match_the_plain_search(name):
    """One call searches many related positions, so stored results get reused."""
    rng = random.Random(f"{name} moves {SEED}")
    for _ in range(POSITIONS // 30):
        state, model = small_position(rng, name)
        seat, objective = rng.randrange(model.rules.players), rng.choice(objectives(model.rules))
        for move, value in sy.move_values(state, seat=seat, objective=objective).items():
            assert value == hooks.plain_value(state.after(move), seat, objective), (state, move)
        solution = sy.solve(state, seat=seat, objective=objective)
        for move in solution.line:
            state = state.after(move)
            assert hooks.plain_value(state, seat, objective) == solution.value, state


def test_the_default_question_is_whether_the_mover_wins():
    solution = sy.solve(sy.game("zhengshangyou").position(["4", "5", "6"], turn=1))
    assert (solution.seat, solution.objective, solution.value) == (1, "win", 1)


def test_a_peasant_wins_through_the_partner():
    state = sy.game("doudizhu").position(["55", "346", "A"], turn=1)
    assert sy.solve(state).value == 1
    assert state.after(*sy.solve(state).line).finish_order == (2,)


def test_a_finished_game_has_a_value_and_no_move():
    state = sy.game("zhengshangyou", players=2).position(["3", "4"]).after("3")
    solution = sy.solve(state, seat=1, objective="place")
    assert (solution.value, solution.best_move, solution.line) == (2, None, [])
    assert sy.move_values(state, seat=1) == {}


@pytest.mark.parametrize("name", CLIMBING)
def test_node_limits_give_true_bounds(name):
    rng = random.Random(name)
    stopped = 0
    for _ in range(100):
        game, rules = random_game(rng, name, rng.choice([2, 3]))
        state = engine_state(game, random_position(rng, rules, 18))
        objective = rng.choice(objectives(rules))
        value = sy.solve(state, objective=objective).value
        values = sy.move_values(state, objective=objective)
        for limit in (1, 10, 100):
            solution = sy.solve(state, objective=objective, node_limit=limit)
            low, high = solution.bounds
            assert low <= value <= high
            assert solution.exact == (low == high)
            assert solution.value == (value if solution.exact else None)
            stopped += not solution.exact
            limited = sy.move_values(state, objective=objective, node_limit=limit)
            assert all(limited[move] in (None, values[move]) for move in values)
    assert stopped


@pytest.mark.parametrize("limit", [{"time_limit": 0.02}, {"node_limit": 1000}])
def test_limits_stop_a_hopeless_search(limit):
    state = sy.game("puke").deal(0)
    solution = sy.solve(state, objective="place", **limit)
    assert (solution.exact, solution.value) == (False, None)
    assert 1 <= solution.bounds[0] < solution.bounds[1] <= 5
    assert None in sy.move_values(state, objective="place", **limit).values()


def test_memory_and_threads_do_not_change_values():
    game = sy.game("zhengshangyou", players=2, stacks=4)
    states = [game.deal(seed) for seed in range(30)]
    values = [sy.solve(state).value for state in states]
    assert set(values) == {0, 1}
    assert [sy.solve(state, memory_mb=1).value for state in states] == values
    assert [sy.solve(state, threads=2).value for state in states] == values
    with ThreadPoolExecutor(4) as pool:
        assert [solution.value for solution in pool.map(sy.solve, states)] == values


@pytest.mark.parametrize("decks", [2, 3])
@pytest.mark.parametrize("ranks", range(4, 13))
def test_a_puke_hand_may_be_larger_than_a_deck(decks, ranks):
    game = sy.game("puke", players=2, decks=decks)
    large = "3" + "2AKQJT987654"[:ranks] * (4 * decks - 1)
    for other in "3", "34", "32B":
        state = game.position([large, other])
        solution = sy.solve(state)
        assert solution.value == 1  # sets of more than two cards cannot be answered
        assert state.after(*solution.line).finish_order[0] == 0
