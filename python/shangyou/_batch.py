"""Many positions at once, one on each thread."""

import hashlib
import operator
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from shangyou import _core
from shangyou._games import Game, State, require
from shangyou._gather import Checkpoint, Part, gather
from shangyou._simulate import all_cores, threads_for
from shangyou._solve import MEMORY_MB, Solution, Solver, restored_solution
from shangyou._spread import Workers
from shangyou._storage import FilePath

_Result = TypeVar("_Result")

_LOOKAHEAD = 4096  # positions that the other threads may finish while one is stuck on a hard one
_REPORT_SECONDS = 0.1


class _BatchSolver(Solver):
    """Stops with its batch, even in a call that starts afterwards."""

    def __init__(self, game: Game, memory_mb: int, stopped: threading.Event) -> None:
        super().__init__(game, memory_mb=memory_mb)
        self._stopped = stopped

    def _watch(self) -> Callable[[], None]:
        def watch() -> None:
            if self._stopped.is_set():
                raise CancelledError

        return watch


def in_order(
    work: Callable[[Solver, State], _Result],
    states: Iterable[State],
    memory_mb: int = MEMORY_MB,
    threads: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Generator[_Result, None, None]:
    """`work` on each state, with a solver of its own. Closing the generator stops the threads."""
    threads = all_cores() if threads is None else threads
    Solver(_core.game("doudizhu", {}), memory_mb=memory_mb, threads=threads)  # refuses bad numbers
    if progress is not None:
        require(progress, Callable, "a function for progress")
    stopped, counting, done, reported = threading.Event(), threading.Lock(), 0, 0

    def run(state: State) -> _Result:
        nonlocal done
        result = work(_BatchSolver(state.game, memory_mb, stopped), state)
        with counting:
            done += 1
        return result

    def report() -> None:
        nonlocal reported
        if progress is not None and done != reported:
            progress(reported := done)

    unread = iter(states)
    pending: deque[Future[_Result]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        while True:
            for state in islice(unread, _LOOKAHEAD - len(pending)):
                require(state, State, "a state")
                pending.append(pool.submit(run, state))
            if not pending:
                return
            ready = pending[0].done() or wait([pending[0]], _REPORT_SECONDS).done
            report()
            if ready:
                yield pending.popleft().result()
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)


def _solved(
    search: Mapping[str, Any], memory_mb: int, threads: int, states: Sequence[State]
) -> Part:
    """A row (low, high, nodes) for each state."""
    solutions = solve_many(states, **search, memory_mb=memory_mb, threads=threads)
    rows = np.array([(*each.bounds, each.nodes) for each in solutions], np.int64)
    return Part(len(states), {"solutions": rows.reshape(-1, 3)}, {})


def _fingerprint(questions: Iterable[tuple[Any, ...]]) -> str:
    digest = hashlib.sha256()
    for state, seat, objective, *_ in questions:
        digest.update(repr((state.__reduce__()[1], seat, objective)).encode())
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
    executor: "Workers | None" = None,
    checkpoint: FilePath | None = None,
) -> list[Solution]:
    """`solve` for each state, in order, on every core. The limits apply to each position.

    `executor` and `checkpoint` are as in `simulate`.
    """
    limits: dict[str, Any] = {"time_limit": time_limit, "node_limit": node_limit}
    search = {"seat": seat, "objective": objective, **limits}
    if executor is None and checkpoint is None:
        found = in_order(
            lambda solver, state: solver.solve(state, **search),
            states,
            memory_mb,
            threads,
            progress,
        )
        with closing(found):
            return list(found)

    _core.Limits(time_limit, node_limit)  # refuses bad numbers
    listed, questions = list(states), []
    for state in listed:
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
        keeper = Checkpoint(checkpoint, "batch of solutions", run)
    threads = threads_for(threads, executor)
    work = partial(_solved, search, memory_mb, threads)
    rows = gather(work, listed, threads, executor, keeper, progress).arrays["solutions"]
    return [
        restored_solution(question, (low, high), nodes)
        for question, (low, high, nodes) in zip(questions, rows.tolist(), strict=True)
    ]
