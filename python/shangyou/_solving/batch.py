"""Many positions at once, one on each thread."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

from shangyou import _core
from shangyou._games import Game, State, require
from shangyou._machine import all_cores
from shangyou._solving.solve import MEMORY_MB, Solver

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
