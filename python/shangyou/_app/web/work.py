"""Running a request's work off the event loop, within its limits."""

import asyncio
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import wraps
from time import monotonic
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

import shangyou as sy
from shangyou._app.web.replies import Refusal, language_of, refuse, reply
from shangyou._catalogue import speaking

MOST_SECONDS = 60  # that a request may ask to think for
SPARE_SECONDS = 20  # for the rest of its work
MEMORY_MB = 128
SEARCHES = 4

_WAIT_SECONDS = 1  # for a search that is just being cancelled to free its place
_LOOK_SECONDS = 0.05


def off_loop(route: Callable[..., Mapping[str, Any] | Response]) -> Callable[..., Any]:
    """Runs a route, which takes its `request`, on a thread and in the request's language.

    It is cancelled when its time is up, its client has gone or the server stops.
    """

    @wraps(route)  # so that FastAPI reads the route's own arguments
    async def answer(request: Request, **given: Any) -> Response:
        # A request makes up to two searches, each with the whole of its time limit.
        allowed = 2 * getattr(given.get("body"), "time_limit", 0) + SPARE_SECONDS
        deadline, is_stopping = monotonic() + allowed, request.app.state.is_stopping
        stop = threading.Event()

        def run() -> Response:
            with speaking(language_of(request)), sy.cancel_on(stop):
                try:
                    result = route(request, **given)
                except (Refusal, sy.Error) as error:  # worded here, where the reader has a seat
                    return refuse(request, error)
            return result if isinstance(result, Response) else reply(result)

        task = asyncio.ensure_future(run_in_threadpool(run))
        try:
            while not (await asyncio.wait([task], timeout=_LOOK_SECONDS))[0]:
                if monotonic() > deadline or is_stopping() or await request.is_disconnected():
                    stop.set()
            return task.result()
        except CancelledError:
            if is_stopping():
                raise Refusal(503, "stopping") from None
            raise Refusal(503, "timed_out", seconds=allowed) from None
        except MemoryError:
            raise Refusal(503, "out_of_memory") from None
        except TypeError as error:  # a value of the wrong type, inside the client's data
            raise sy.Error(str(error), code="wrong_type") from None
        finally:
            stop.set()

    return answer


class Searches:
    """Bounds the searches that run at once, and so their memory."""

    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(SEARCHES)
        self._lock = threading.Lock()
        self._idle: dict[sy.Game, sy.Solver] = {}

    @contextmanager
    def place(self) -> Iterator[None]:
        if not self._places.acquire(timeout=_WAIT_SECONDS):
            raise Refusal(503, "busy")
        try:
            yield
        finally:
            self._places.release()

    @contextmanager
    def solver(self, game: sy.Game) -> Iterator[sy.Solver]:
        """The latest solver is kept, since the next position is usually a move away."""
        with self.place():
            with self._lock:
                solver = self._idle.pop(game, None) or sy.Solver(game, memory_mb=MEMORY_MB)
            try:
                yield solver
            finally:
                with self._lock:
                    self._idle = {game: solver}


def searches_of(request: Request) -> Searches:
    searches: Searches = request.app.state.searches
    return searches
