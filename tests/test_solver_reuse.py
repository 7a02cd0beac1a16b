"""Warm solvers, threads, batches and pickles against a fresh search on one thread."""

import pickle
import random
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from itertools import count, islice

import pytest

import shangyou as sy

PUZZLE = sy.game("doudizhu", players=2).position(["KK5543", "225543"])
HOPELESS = sy.game("puke").deal(0)
ENDINGS = [("doudizhu", 30), ("zhengshangyou", 27), ("puke", 17), ("tractor", 28)]


def ending(name, cards, seed):
    rng, state = random.Random(seed), sy.game(name).deal(seed)
    while not state.is_over and sum(map(len, state.hands)) > cards:
        state = state.after(rng.choice(state.legal_moves()))
    return state


def endings(name, cards, how_many):
    states = (ending(name, cards, seed) for seed in count())
    return list(islice((state for state in states if not state.is_over), how_many))


@pytest.mark.parametrize(("name", "cards"), ENDINGS)
def test_a_warm_table_gives_the_same_values(name, cards):
    solver, rng = sy.Solver(sy.game(name)), random.Random(name)
    for state in endings(name, cards - 4, 4):
        while not state.is_over:
            assert solver.solve(state).value == sy.solve(state).value, state
            for move, value in solver.move_values(state, seat=0).items():
                assert value == sy.solve(state.after(move), seat=0).value, (state, move)
            state = state.after(rng.choice(state.legal_moves()))


@pytest.fixture(
    scope="module", params=[("doudizhu", 48), ("zhengshangyou", 45), ("puke", 35), ("tractor", 36)]
)
def hard(request):
    """Positions that outlast the search's start on one thread, with their solutions."""
    solved = ((state, sy.solve(state, node_limit=100_000)) for state in endings(*request.param, 80))
    found = list(islice((each for each in solved if each[1].exact and each[1].nodes > 10_000), 3))
    assert found
    return found


@pytest.mark.parametrize("resources", [{"memory_mb": 1}, {"threads": 2}], ids=str)
def test_resources_change_no_value(hard, resources):
    for state, solution in hard:
        assert sy.solve(state, **resources).value == solution.value, state


def test_a_solver_remembers(hard):
    state, cold = hard[0]
    solver = sy.Solver(state.game)
    solver.solve(state)
    assert solver.solve(state).nodes < cold.nodes / 10


def test_a_solver_refuses_another_game():
    with pytest.raises(sy.Error, match="this solver is for"):
        sy.Solver(HOPELESS.game).solve(PUZZLE)
    with pytest.raises(TypeError, match="a game"):
        sy.Solver(PUZZLE)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("method", ["solve", "move_values"])
def test_cancel_stops_only_the_running_call(method, threads):
    solver = sy.Solver(HOPELESS.game, threads=threads)
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(getattr(solver, method), HOPELESS, objective="place", time_limit=30)
        while not wait([call], 0.01).done:
            solver.cancel()
    assert isinstance(call.exception(), CancelledError)
    assert not solver.solve(HOPELESS, objective="place", time_limit=0.05).exact


def test_a_time_limit_covers_the_wait_for_a_shared_solver():
    solver = sy.Solver(HOPELESS.game)
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(solver.solve, HOPELESS, objective="place", time_limit=60)
        while solver.solve(HOPELESS, objective="place", time_limit=0.02).nodes:
            pass  # until the other call has the solver
        values = solver.move_values(HOPELESS, objective="place", time_limit=0.02)
        while not wait([call], 0.01).done:
            solver.cancel()
    assert values == dict.fromkeys(HOPELESS.legal_moves())
    assert isinstance(call.exception(), CancelledError)


def test_a_time_limit_holds_among_very_many_moves():
    state = sy.game("tractor").deal(2479).after("3C 3C 4C 4C TC TC 2S 2S 2C 2C R")
    assert sy.move_values(state, time_limit=0.1) == dict.fromkeys(state.legal_moves())


def test_only_the_latest_solution_keeps_its_table():
    first, second = sy.solve(PUZZLE), sy.solve(PUZZLE)
    table = second._solver
    assert first._solver() is None
    assert table() is not None
    assert first.line == second.line != []
    del second
    assert table() is None


@pytest.mark.parametrize(("name", "cards"), ENDINGS)
def test_results_pickle(name, cards):
    (state,) = endings(name, cards - 8, 1)
    solution, values = sy.solve(state), sy.move_values(state)
    unread, copied = pickle.loads(pickle.dumps((solution, values)))
    assert (repr(unread), unread.nodes) == (repr(solution), solution.nodes)
    assert unread.line == solution.line
    assert vars(pickle.loads(pickle.dumps(solution)))["line"] == solution.line
    assert copied == values
    assert all(copied[str(move)] == value for move, value in values.items())


@pytest.mark.parametrize("threads", [1, 3, None])
def test_a_batch_is_in_order_and_a_limit_spoils_nothing(threads):
    states = [HOPELESS, *(state for name, _ in ENDINGS for state in endings(name, 12, 10))]
    seen = []
    found = sy.solve_many(iter(states), node_limit=20_000, threads=threads, progress=seen.append)
    alone = [sy.solve(state, node_limit=20_000) for state in states]
    assert [each.exact for each in found] == [False] + [True] * 40
    assert [(x.bounds, x.nodes, x.line) for x in found] == [
        (x.bounds, x.nodes, x.line) for x in alone
    ]
    assert seen == sorted(set(seen))
    assert seen[-1] == len(states)


def test_batches_of_any_length():
    assert sy.solve_many([]) == []
    pair = [PUZZLE, PUZZLE.after("KK")]
    assert [each.value for each in sy.solve_many(pair * 2500, seat=0)] == [1, 0] * 2500


def test_slow_work_gets_every_thread():
    all_at_work = threading.Barrier(3, timeout=60)
    arrivals = sy.solve_each(lambda solver, state: all_at_work.wait(), [PUZZLE] * 3, threads=3)
    assert sorted(arrivals) == [0, 1, 2]


def test_a_failure_stops_a_batch():
    with pytest.raises(ZeroDivisionError):
        sy.solve_many([PUZZLE, HOPELESS, HOPELESS], progress=lambda done: done / 0)
    with pytest.raises(TypeError, match="a state"):
        sy.solve_many([HOPELESS, "34;A"])
    with pytest.raises(sy.Error, match="threads"):
        sy.solve_many([PUZZLE], threads=0)


def test_a_batch_says_when_threads_cannot_be_started(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(sy.Error, match="only 0 of 2 threads could be started"):
        sy.solve_many([PUZZLE], threads=2)


def can_go_out(state):
    cards = len(state.hands[state.turn])
    return any(len(move) == cards for move in state.legal_moves())


@pytest.mark.parametrize("name", ["doudizhu", "zhengshangyou", "puke"])
def test_the_winner_hurries_and_the_loser_resists(name):
    rng, game, resisted = random.Random(name), sy.game(name, players=2), 0
    for _ in range(150):
        cards = rng.sample("456789TJQKA2" * 4, 14)
        threes = "3" * (name == "puke")
        state = game.position([threes + "".join(cards[seat::2]) for seat in range(2)])
        for move in sy.solve(state).line:
            after = state.after(move)
            if can_go_out(state):
                assert after.is_over, state
            elif not sy.solve(state).value:
                safe = [each for each in state.legal_moves() if not can_go_out(state.after(each))]
                plays = [each for each in safe if len(each)]
                assert move in (plays or safe or state.legal_moves()), state
                resisted += bool(plays)
            state = after
    assert resisted > 100
