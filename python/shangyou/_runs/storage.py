"""The one file format of saved results and checkpoints: a NumPy archive with a JSON header."""

import json
import os
import zipfile
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from shangyou._errors import Error, needing, placed
from shangyou._games import Game
from shangyou._runs.extras import DataFrame
from shangyou._stored.files import RESULTS_HEADER, FilePath, replacing, results
from shangyou._stored.migration import check_version
from shangyou._version import __version__

Arrays: TypeAlias = Mapping[str, NDArray[Any]]

_VERSION = 1


class Stored(NamedTuple):
    kind: str
    release: str  # of the package that worked the results out, whose bots a later one may lack
    fields: dict[str, Any]
    arrays: dict[str, NDArray[Any]]


def game_fields(game: Game) -> dict[str, Any]:
    """The game as JSON holds it. `sy.game(**fields)` is the way back."""
    return {"name": game.name, **game.options}


def save(
    path: FilePath, kind: str, fields: Mapping[str, Any], arrays: Arrays, made_by: str | None = None
) -> None:
    """Write JSON `fields` and numeric or text arrays. The file is replaced whole or not at all."""
    release = made_by or __version__
    header = {"version": _VERSION, "kind": kind, "release": release, "fields": fields}
    members: dict[str, Any] = {**arrays, RESULTS_HEADER: np.bytes_(json.dumps(header))}
    with replacing(path, results(kind)) as file:
        np.savez(file, **members)


@contextmanager
def reading(path: FilePath) -> Iterator[None]:
    """Blames the file for what goes wrong in taking its contents apart."""
    name = os.fspath(path)
    try:
        yield
    except Error as error:
        raise placed(error, f"{name!r}: ", path=name) from None
    except (MemoryError, CancelledError):
        raise
    except Exception as error:  # zipfile and NumPy raise a dozen classes, even SyntaxError
        message = f"{name!r} is damaged, or is not a file of shangyou's results"
        raise Error(message, code="damaged", path=name) from error


def read(path: FilePath) -> Stored:
    with open(os.fspath(path), "rb") as file, reading(path), zipfile.ZipFile(file) as archive:
        if archive.testzip():  # first, since NumPy would allocate whatever a damaged header asks
            raise ValueError("a checksum is wrong")

        def array(name: str) -> NDArray[Any]:
            with archive.open(f"{name}.npy") as member:
                found = np.lib.format.read_array(member, allow_pickle=False)
                if member.read(1):
                    raise ValueError("an array is shorter than its data")
            return found

        header = json.loads(array(RESULTS_HEADER).item())
        check_version(header["version"], "its format", _VERSION)
        names = (name.removesuffix(".npy") for name in archive.namelist())
        arrays = {name: array(name) for name in names if name != RESULTS_HEADER}
        return Stored(header["kind"], header["release"], header["fields"], arrays)


def frame(data: Any, index: Any = None, columns: Any = None) -> DataFrame:
    with needing("pandas"):
        import pandas
    return pandas.DataFrame(data, index, columns)
