"""Stopping long calls from another thread."""

import os
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any, TypeVar

from shangyou import _core
from shangyou._games import require

_Item = TypeVar("_Item")

_WAIT_SECONDS = 0.05


class Cancelled(CancelledError):
    """asyncio would take the base class itself for the cancelling of the task that awaits it."""

    def __init__(self, message: str = "the call was cancelled") -> None:
        super().__init__(message)


@contextmanager
def cancel_on(event: threading.Event) -> Iterator[None]:
    """Within this block, long calls raise `concurrent.futures.CancelledError` once `event` is set.

    It holds for this thread or asyncio task, and for what that gives to `asyncio.to_thread`.
    """
    if not callable(getattr(event, "is_set", None)):
        require(event, threading.Event, "an event, such as threading.Event()")
    outer = _core.cancellation.get(_never)

    def heed() -> None:
        if event.is_set():
            raise Cancelled
        outer()

    token = _core.cancellation.set(heed)
    try:
        yield
    finally:
        _core.cancellation.reset(token)


def _never() -> None:
    pass


if hasattr(os, "register_at_fork"):  # a pool's worker outlives the block in which it was forked
    os.register_at_fork(after_in_child=lambda: _core.cancellation.set(_never))


def heed_cancellation() -> None:
    _core.cancellation.get(_never)()


def heeding(items: Iterable[_Item]) -> Iterator[_Item]:
    """The items, for `list`, which by itself heeds neither cancellation nor Ctrl-C."""
    for item in items:
        heed_cancellation()
        yield item


def wait_for(future: Any) -> None:
    """Until a future, which may be Dask's, is done. Heeds cancellation."""
    heed_cancellation()
    if future.done():
        return
    finished = threading.Event()
    future.add_done_callback(lambda _: finished.set())
    while not finished.wait(_WAIT_SECONDS) and not future.done():
        heed_cancellation()
