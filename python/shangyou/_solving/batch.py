"""Many positions at once, one on each thread."""

import sys
import threading
from collections.abc import Callable, Generator, Iterable
from contextvars import copy_context
from itertools import islice
from queue import SimpleQueue
from typing import Generic, TypeVar

from shangyou._errors import Error
from shangyou._games import State, game, game_names, require
from shangyou._solving.solve import MEMORY_MB, Solver
from shangyou._system.cancel import cancel_on, heed_cancellation, heeding
from shangyou._system.machine import threads_for

_Result = TypeVar("_Result")

_LOOKAHEAD = 4096  # positions that the other threads may finish while one is stuck on a hard one
# Waking the caller costs more than an easy position, so results are handed over this far apart.
_HANDOVER_SECONDS = 0.02
# A thread that finishes so many in that time is mostly in Python, where another would only contend
# with it for the GIL.
_EASY_IN_A_HANDOVER = 100


class _Pool(Generic[_Result]):
    """Daemon threads that work on states. Python would wait at exit for a ThreadPoolExecutor's."""

    def __init__(self, work: Callable[[State], _Result], threads: int) -> None:
        self._work, self._most = work, threads
        self._threads: list[threading.Thread] = []
        self._jobs: SimpleQueue[tuple[int, State] | None] = SimpleQueue()
        self._stopped, self._idle = threading.Event(), threading.Event()
        self.results: dict[int, _Result] = {}  # by the number of the job
        self.errors: dict[int, BaseException] = {}

    def submit(self, number: int, state: State) -> None:
        if not self._threads:
            self._start_thread()
        self._jobs.put((number, state))

    def wait(self) -> None:
        """For a moment, or until a thread runs out of work. Hard work gets the other threads."""
        before = len(self.results)
        self._idle.wait(_HANDOVER_SECONDS)
        self._idle.clear()
        if len(self.results) - before < _EASY_IN_A_HANDOVER:
            for _ in range(min(self._most - len(self._threads), self._jobs.qsize())):
                self._start_thread()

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
                number, state = job
                try:
                    self.results[number] = self._work(state)
                except BaseException as error:
                    self.errors[number] = error
                if self._jobs.empty():
                    self._idle.set()


def in_order(
    work: Callable[[Solver, State], _Result],
    states: Iterable[State],
    memory_mb: int = MEMORY_MB,
    threads: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Generator[_Result, None, None]:
    """`work` on each state, with a solver of its own. Closing the generator stops the threads."""
    threads = threads_for(threads)
    Solver(game(game_names()[0]), memory_mb=memory_mb, threads=threads)  # refuses bad numbers
    if progress is not None:
        require(progress, Callable, "a function for progress")
    pool = _Pool(lambda state: work(Solver(state.game, memory_mb=memory_mb), state), threads)
    unread = heeding(states)
    submitted = taken = reported = 0
    try:
        while True:
            heed_cancellation()
            for state in islice(unread, _LOOKAHEAD - (submitted - taken)):
                require(state, State, "a state")
                pool.submit(submitted, state)
                submitted += 1
            if taken == submitted:
                return
            if taken not in pool.results:
                pool.wait()
            done = taken + len(pool.results)
            if progress is not None and done != reported:
                progress(reported := done)
            # No further than was reported, so that the last report is of them all.
            while taken < done and taken in pool.results:
                heed_cancellation()
                yield pool.results.pop(taken)
                taken += 1
            if taken in pool.errors:
                raise pool.errors[taken]
    finally:
        pool.stop()
