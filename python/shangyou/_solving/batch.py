"""Many positions at once, one on each thread."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from contextvars import copy_context
from itertools import islice
from queue import SimpleQueue
from typing import Generic, TypeVar

from shangyou import _core
from shangyou._cancel import cancel_on, heeding, waiting
from shangyou._errors import Error
from shangyou._games import State, require
from shangyou._machine import all_cores
from shangyou._solving.solve import MEMORY_MB, Solver

_Result = TypeVar("_Result")

_LOOKAHEAD = 4096  # positions that the other threads may finish while one is stuck on a hard one


class _Pool(Generic[_Result]):
    """Daemon threads that work on states. Python would wait at exit for a ThreadPoolExecutor's."""

    def __init__(self, work: Callable[[State], _Result], threads: int) -> None:
        self._work, self._most = work, threads
        self._threads: list[threading.Thread] = []
        self._jobs: SimpleQueue[tuple[State, Future[_Result]] | None] = SimpleQueue()
        self._stopped = threading.Event()

    def submit(self, state: State) -> Future[_Result]:
        if len(self._threads) < self._most:
            self._start_thread()
        future: Future[_Result] = Future()
        self._jobs.put((state, future))
        return future

    def stop(self) -> None:
        """Cancel the work that is running, and drop the rest."""
        self._stopped.set()
        for _ in range(self._most):
            self._jobs.put(None)
        if not sys.is_finalizing():  # by then daemon threads never run again
            for thread in self._threads:
                thread.join()

    def _start_thread(self) -> None:
        thread = threading.Thread(target=copy_context().run, args=[self._serve], daemon=True)
        try:
            thread.start()
        except RuntimeError as error:
            raise Error(
                f"only {len(self._threads)} of {self._most} threads could be started ({error}); "
                "ask for fewer",
                code="no_threads",
                started=len(self._threads),
                threads=self._most,
            ) from None
        self._threads.append(thread)

    def _serve(self) -> None:
        with cancel_on(self._stopped):
            while (job := self._jobs.get()) and not self._stopped.is_set():
                state, future = job
                try:
                    future.set_result(self._work(state))
                except BaseException as error:
                    future.set_exception(error)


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
    counting, done, reported = threading.Lock(), 0, 0

    def run(state: State) -> _Result:
        nonlocal done
        result = work(Solver(state.game, memory_mb=memory_mb), state)
        with counting:
            done += 1
        return result

    def report() -> None:
        nonlocal reported
        if progress is not None and done != reported:
            progress(reported := done)

    unread = heeding(states)
    pending: deque[Future[_Result]] = deque()
    pool = _Pool(run, threads)
    try:
        while True:
            for state in islice(unread, _LOOKAHEAD - len(pending)):
                require(state, State, "a state")
                pending.append(pool.submit(state))
            if not pending:
                return
            for _ in waiting(pending[0]):
                report()
            report()
            yield pending.popleft().result()
    finally:
        pool.stop()
