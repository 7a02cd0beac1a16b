"""Tasks for a Dask cluster, whose machines may have another release of the package, or none."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from shangyou._errors import Error, bad_argument
from shangyou._version import __version__


def other_release(found: str | None, wanted: str) -> Error:
    has = f"shangyou {found}" if found else "no shangyou"
    return Error(
        f"a worker has {has}, but the caller has {wanted}", code="other_release", release=found
    )


def is_client(executor: object) -> bool:
    dask = sys.modules.get("distributed")  # whoever has a client has imported it
    return dask is not None and isinstance(executor, dask.Client)


class DaskTasks:
    """Calls of one function on a client's cluster. Failures of the cluster raise Error.

    Dask itself unpickles a task, on the scheduler and on the worker, and cannot always report that
    this failed. So the function and its argument travel as bytes, which the task opens.
    """

    def __init__(self, client: Any, function: Callable[[Any], Any]) -> None:
        if client.asynchronous:
            raise bad_argument(
                "this call blocks, so it cannot use an asynchronous Dask Client", "executor"
            )
        self._client = client
        self._pickled = import_module("cloudpickle").dumps  # which Dask requires
        with self._reporting():
            # One copy, since it may hold weights. Unlike scattered data, it outlives its worker.
            self._function = client.submit(bytes, self._pickled(function), pure=False)

    def submit(self, argument: object) -> Any:
        def shangyou_task(release: str, function: bytes, argument: bytes) -> tuple[Any, Any]:
            # A nested function is pickled whole, so this one must use no name from outside it.
            import importlib
            import pickle

            try:
                found = getattr(importlib.import_module("shangyou"), "__version__", "0.1.0")
            except ImportError:
                found = None
            return found, found == release and pickle.loads(function)(pickle.loads(argument))

        with self._reporting():
            arguments = __version__, self._function, self._pickled(argument)
            return self._client.submit(shangyou_task, *arguments, pure=False)

    def result(self, future: Any) -> Any:
        with self._reporting():
            release, result = future.result()
        if release != __version__:
            raise other_release(release, __version__)
        return result

    def cancel(self, futures: list[Any]) -> None:
        if self._client.status == "running":
            self._client.cancel([*futures, self._function])

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        dask = import_module("distributed")
        try:
            yield
        except Exception as error:
            if self._client.status != "running" or isinstance(error, dask.comm.CommClosedError):
                cause = "the connection to the Dask scheduler is lost"
            elif isinstance(error, dask.KilledWorker | CancelledError):
                cause = f"the cluster gave up the run: {error}"
            else:
                raise
            raise Error(cause, code="cluster_failed") from error
