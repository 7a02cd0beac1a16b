"""Cutting work into ranges, for this thread, an executor or a Dask cluster."""

import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, TypeAlias, TypeVar

from shangyou._runs.dask_tasks import DaskTasks, is_client, other_release
from shangyou._runs.extras import Client
from shangyou._system.cancel import wait_for
from shangyou._version import __version__

Workers: TypeAlias = Executor | Client

_Items = TypeVar("_Items", bound=Sequence[Any])
_Result = TypeVar("_Result")

_RANGE_SECONDS = 1.0  # long beside the cost of a task, and little to lose with a worker
_GROWTH = 8  # the most that one timing may lengthen the ranges
_FEWEST_RANGES = 64  # on an executor, so that a short run still reaches every worker
_MOST_PENDING = 1024


def over_ranges(
    work: Callable[[_Items], _Result],
    items: _Items,
    executor: Workers | None = None,
    longest: int = sys.maxsize,
    shortest: int = 1,
) -> Generator[_Result, None, None]:
    """`work` on consecutive slices of `items`, such as a range of deal indices, in order.

    Slices are sized by the clock, so the merged results must not depend on where the cuts fall.
    `work` must pickle to reach another process. Closing the generator cancels what has not begun.
    """
    tasks = _tasks(executor, partial(_timed, __version__, work))
    if executor is not None:
        longest = min(longest, len(items) // _FEWEST_RANGES + 1)
    pending: deque[tuple[int, Any]] = deque()
    start, size, room = 0, shortest, 1 if executor is None else 4
    try:
        while pending or start < len(items):
            while start < len(items) and len(pending) < room:
                some = items[start : start + size]
                pending.append((len(some), tasks.submit(some)))
                start += len(some)
            length, future = pending[0]
            wait_for(future)
            seconds, result = tasks.result(future)
            pending.popleft()
            scale = _RANGE_SECONDS / max(seconds, _RANGE_SECONDS / _GROWTH)
            size = max(shortest, min(int(length * scale), longest))
            if executor is not None:
                room = min(room + 1, _MOST_PENDING)
            yield result
    finally:
        tasks.cancel([future for _, future in pending])


def _timed(caller: str, work: Callable[[Any], _Result], items: object) -> tuple[float, _Result]:
    if caller != __version__:
        raise other_release(__version__, caller)
    began = time.perf_counter()
    result = work(items)
    return time.perf_counter() - began, result


class _Tasks:
    """Calls of one function on an executor, or without one in this thread."""

    def __init__(self, executor: Executor | None, function: Callable[[Any], Any]) -> None:
        self._executor, self._function = executor, function

    def submit(self, argument: object) -> Future[Any]:
        if self._executor is not None:
            return self._executor.submit(partial(self._function, argument))
        future: Future[Any] = Future()
        future.set_result(self._function(argument))
        return future

    def result(self, future: Future[Any]) -> Any:
        return future.result()

    def cancel(self, futures: list[Future[Any]]) -> None:
        for future in futures:
            future.cancel()


def _tasks(executor: Workers | None, function: Callable[[Any], Any]) -> _Tasks | DaskTasks:
    if executor is None or isinstance(executor, Executor):
        return _Tasks(executor, function)
    if is_client(executor):
        return DaskTasks(executor, function)
    raise TypeError(
        "executor must be a concurrent.futures.Executor or a Dask Client, "
        f"not {type(executor).__name__}"
    )
