"""The flags that take a run past one process."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

import click

import shangyou as sy
from shangyou._app.cli import arguments
from shangyou._errors import needing

if TYPE_CHECKING:
    from distributed import Client

scheduler_flag = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on a Dask cluster, such as tcp://127.0.0.1:8786."
)
checkpoint_flag = arguments.file_flag(
    "--checkpoint", help="Keep the work done in this file, and resume from it."
)


@contextmanager
def connected(address: str | None) -> Iterator["Client | None"]:
    """A client of the Dask scheduler at this address, or None if there is no address."""
    if address is None:
        yield None
        return
    if not address.strip():
        raise sy.Error("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    with needing("dask"):
        dask = import_module("distributed")
    with ExitStack() as held:
        # Dask logs a traceback for each failure that the command reports in one line.
        logging.disable(logging.ERROR)
        held.callback(logging.disable, logging.NOTSET)
        try:
            client = held.enter_context(dask.Client(address.strip(), set_as_default=False))
        except (OSError, ValueError, RuntimeError, TypeError) as error:
            raise sy.Error(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
        if not client.nthreads():
            click.echo("waiting for a worker to join the cluster", err=True)
        yield client
