"""The one file format of saved results and checkpoints: a NumPy archive with a JSON header."""

import json
import os
import secrets
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

import shangyou as sy
from shangyou import _core
from shangyou._version import __version__

if TYPE_CHECKING:
    import pandas

FilePath: TypeAlias = str | os.PathLike[str]
Arrays: TypeAlias = Mapping[str, NDArray[Any]]

# The bots may change from one release to the next.
RELEASE = __version__

_VERSION = 1
_HEADER = "shangyou"  # the array that holds the JSON


class Stored(NamedTuple):
    kind: str
    release: str  # of the package that worked the results out
    fields: dict[str, Any]
    arrays: dict[str, NDArray[Any]]


# What `load` makes of each kind of file.
_BUILDERS: dict[str, Callable[[Stored], object]] = {
    "simulation": lambda stored: sy.Simulation._restored(stored),
    "study": lambda stored: sy.Study._restored(stored),
    "puzzles": lambda stored: sy.Puzzles._restored(stored),
    "match simulation": lambda stored: sy.MatchSimulation._restored(stored),
}


def game_fields(game: "sy.Game") -> dict[str, Any]:
    """The game as JSON holds it. `sy.game(**fields)` is the way back."""
    return {"name": game.name, **game.options}


def save(
    path: FilePath, kind: str, fields: Mapping[str, Any], arrays: Arrays, made_by: str | None = None
) -> None:
    """Write JSON `fields` and numeric or text arrays. The file is replaced whole or not at all."""
    header = {"version": _VERSION, "kind": kind, "release": made_by or RELEASE, "fields": fields}
    members: dict[str, Any] = {**arrays, _HEADER: np.bytes_(json.dumps(header))}
    if any(array.dtype.hasobject for array in arrays.values()):
        raise TypeError("an array of objects cannot be saved")
    with replacing(path) as file:
        np.savez(file, **members)


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is complete."""
    with _draft(path) as (draft, target):
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def check_writable(path: FilePath) -> None:
    """Fail now, as `save` would after a long run."""
    with _draft(path):
        pass


@contextmanager
def _draft(path: FilePath) -> Iterator[tuple[Path, Path]]:
    """A new, empty file, and beside it the file that the path leads to."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise _core.Error(f"cannot save to {os.fspath(path)!r}, which is not a regular file")
    draft = target.with_name(f".shangyou-{secrets.token_hex(8)}.tmp")
    try:
        draft.touch(exist_ok=False)
        try:
            if target.exists():
                shutil.copymode(target, draft)
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


@contextmanager
def reading(path: FilePath) -> Iterator[None]:
    """Blames the file for what goes wrong in taking its contents apart."""
    name = repr(os.fspath(path))
    try:
        yield
    except _core.Error as error:
        raise _core.Error(f"{name}: {error}") from None
    except (
        *(LookupError, TypeError, ValueError, AttributeError, RuntimeError, OverflowError),
        *(OSError, EOFError, zipfile.BadZipFile, zlib.error),
    ) as error:
        raise _core.Error(f"{name} is damaged, or is not a file of shangyou's results") from error


def read(path: FilePath) -> Stored:
    with open(os.fspath(path), "rb") as file, reading(path), zipfile.ZipFile(file) as archive:

        def array(name: str) -> NDArray[Any]:
            with archive.open(f"{name}.npy") as member:
                found = np.lib.format.read_array(member, allow_pickle=False)
                if member.read(1):  # reaching the end is what checks the CRC
                    raise ValueError("an array is shorter than its data")
            return found

        header = json.loads(array(_HEADER).item())
        if header["version"] != _VERSION:
            raise _core.Error(
                f"its format has version {header['version']!r}; only {_VERSION} can be read here"
            )
        names = (name.removesuffix(".npy") for name in archive.namelist())
        arrays = {name: array(name) for name in names if name != _HEADER}
        return Stored(header["kind"], header["release"], header["fields"], arrays)


def load(path: FilePath) -> Any:
    """The results that a `save` method wrote to this file. Nothing in the file is run."""
    stored = read(path)
    with reading(path):
        return build(stored)


def build(stored: Stored) -> object:
    if stored.kind not in _BUILDERS:
        raise _core.Error(f"it holds a {stored.kind}, which load() does not read")
    return _BUILDERS[stored.kind](stored)


def optional(module: str, extra: str) -> Any:
    """A module that only one of the package's extras installs."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {error.name}: pip install 'shangyou[{extra}]'", name=error.name
        ) from None


def table(arrays: Arrays, index: str) -> "pandas.DataFrame":
    """A row a trial. An array with a cell a seat gives the columns `name_0`, `name_1` and so on."""
    columns = {}
    for name, array in arrays.items():
        if array.ndim == 1:
            columns[name] = array
        else:
            columns.update({f"{name}_{seat}": cells for seat, cells in enumerate(array.T)})
    frame: pandas.DataFrame = optional("pandas", "pandas").DataFrame(columns)
    return frame.rename_axis(index)
