"""What a second thread and a warm table save, by the clock."""

import random
import time
from functools import partial
from itertools import islice

import pytest

import shangyou as sy
from position_sets import seeded

HARD_NODES = range(200_000, 3_000_000)


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def hard_states(kind):
    """Judged by a search with two threads, whose luck neither timed search shares. That of one
    thread repeats itself, so the limit would pick the deals on which it is lucky."""
    for state in seeded(kind, 400).states():
        if sy.solve(state, threads=2, node_limit=HARD_NODES.stop + 1000).nodes in HARD_NODES:
            yield state


@pytest.mark.parametrize("kind", ["doudizhu-20-17-17", "tractor-10"])
def test_two_threads(scoreboard, scaled, kind):
    states = list(islice(hard_states(kind), scaled(40)))
    assert states
    alone = together = 0
    for state in states:  # by turns, since a machine's speed drifts
        one, seconds = timed(partial(sy.solve, state))
        alone += seconds
        two, seconds = timed(partial(sy.solve, state, threads=2))
        together += seconds
        assert one.value == two.value
    scoreboard.savings[f"{kind}: two threads over one, {len(states)} hard"] = alone, together


# Each task gives the same answer with a solver as with the module, whose every call starts afresh.
def move_values(solver, state, _):
    if solver is sy:
        return [sy.solve(state.after(move), seat=0).value for move in state.legal_moves()]
    return list(solver.move_values(state, seat=0).values())


def values_along(solver, state, moves):
    return [solver.solve(each, seat=0).value for each in sy.Record(state, moves).states()]


def review(solver, state, moves):
    return [move_values(solver, each, ()) for each in sy.Record(state, moves).states()]


def best_line(state):
    return tuple(sy.solve(state, seat=0).line)


def random_line(state):
    rng, moves = random.Random(0), []
    while not state.is_over:
        moves.append(rng.choice(state.legal_moves()))
        state = state.after(moves[-1])
    return tuple(moves)


TASKS = {
    "move values": (move_values, lambda state: ()),
    "values along the best line": (values_along, best_line),
    "every move of the best line": (review, best_line),
    "every move of a random game": (review, random_line),
}


@pytest.mark.parametrize("name", TASKS)
@pytest.mark.parametrize("kind", ["doudizhu-11-11-11", "tractor-7"])
def test_warm_table(scoreboard, scaled, kind, name):
    task, line_of = TASKS[name]
    games = [(state, line_of(state)) for state in seeded(kind, scaled(20)).states()]
    cold, afresh = timed(lambda: [task(sy, *game) for game in games])
    warm, kept = timed(lambda: [task(sy.Solver(game[0].game), *game) for game in games])
    assert cold == warm
    scoreboard.savings[f"{kind}: warm over afresh, {name}"] = afresh, kept
