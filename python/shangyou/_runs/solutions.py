"""Solving many positions, on every core or on an executor."""

import hashlib
import operator
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from shangyou import _core
from shangyou._games import State, require
from shangyou._runs.checkpoints import Checkpoint, Part, gather
from shangyou._runs.executors import Workers, over_ranges
from shangyou._solving.batch import in_order
from shangyou._solving.solve import MEMORY_MB, Solution, Solver, restored_solution
from shangyou._stored.files import FilePath
from shangyou._system.cancel import heeding
from shangyou._system.machine import threads_for

_Result = TypeVar("_Result")


def solve_each(
    work: Callable[[Solver, State], _Result],
    states: Iterable[State],
    *,
    memory_mb: int = MEMORY_MB,
    threads: int | None = None,
    progress: Callable[[int], object] | None = None,
    executor: Workers | None = None,
) -> Generator[_Result, None, None]:
    """Yield `work(solver, state)` for each state, in order, each with a fresh solver.

    The keywords are those of `solve_many`. Closing the generator stops the work.
    """
    require(work, Callable, "a function of a solver and a state")
    if executor is None:
        yield from in_order(work, states, memory_mb, threads, progress)
        return
    task = partial(_worked, work, memory_mb, threads_for(threads, executor))
    with closing(over_ranges(task, list(heeding(states)), executor)) as parts:
        for done, result in enumerate(chain.from_iterable(parts), 1):
            if progress is not None:
                progress(done)
            yield result


def _worked(
    work: Callable[[Solver, State], _Result], memory_mb: int, threads: int, states: Sequence[State]
) -> list[_Result]:
    return list(in_order(work, states, memory_mb, threads))


def _solved(
    search: Mapping[str, Any], memory_mb: int, threads: int, states: Sequence[State]
) -> Part:
    """A row (low, high, nodes) for each state."""
    solutions = solve_many(states, **search, memory_mb=memory_mb, threads=threads)
    rows = np.array([(*each.bounds, each.nodes) for each in solutions], np.int64)
    return Part(len(states), {"solutions": rows.reshape(-1, 3)}, {})


def _fingerprint(questions: Iterable[tuple[Any, ...]]) -> str:
    digest = hashlib.sha256()
    for state, seat, objective, *_ in heeding(questions):
        text = repr((state.__reduce__()[1], seat, objective))
        # As version 1 spelled this rule, so that a batch begun under it can be finished.
        digest.update(text.replace("protect_triples='loose'", "protect_triples=True").encode())
    return digest.hexdigest()


def solve_many(
    states: Iterable[State],
    *,
    seat: int | None = None,
    objective: str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_mb: int = MEMORY_MB,
    threads: int | None = None,
    progress: Callable[[int], object] | None = None,
    executor: Workers | None = None,
    checkpoint: FilePath | None = None,
) -> list[Solution]:
    """`solve` for each state, in order, on every core. The limits apply to each position.

    `executor` and `checkpoint` are as in `simulate`.
    """
    limits: dict[str, Any] = {"time_limit": time_limit, "node_limit": node_limit}
    search = {"seat": seat, "objective": objective, **limits}
    if executor is None and checkpoint is None:
        return list(in_order(partial(Solver.solve, **search), states, memory_mb, threads, progress))

    _core.Limits(time_limit, node_limit)  # refuses bad numbers
    questions = []
    for state in heeding(states):
        require(state, State, "a state")
        _, *goal = _core.goal(state, seat, objective)
        questions.append((state, *goal, time_limit, node_limit, memory_mb, 1))
    keeper = None
    if checkpoint is not None:
        run = {
            "positions": _fingerprint(questions),
            "time_limit": None if time_limit is None else float(time_limit),
            "node_limit": None if node_limit is None else int(node_limit),
            "memory_mb": operator.index(memory_mb),
        }
        keeper = Checkpoint(checkpoint, "batch of solutions", run, any_release=True)
    threads = threads_for(threads, executor)
    work = partial(_solved, search, memory_mb, threads)
    listed = [state for state, *_ in questions]
    rows = gather(work, listed, threads, executor, keeper, progress).arrays["solutions"]
    return [
        restored_solution(question, (low, high), nodes)
        for question, (low, high, nodes) in zip(questions, rows.tolist(), strict=True)
    ]
