"""Results of every kind, from a file or a pickle."""

from collections.abc import Callable
from typing import Any

from shangyou import _pickling
from shangyou._errors import Error
from shangyou._records.record import load_record
from shangyou._runs.puzzles import Puzzles
from shangyou._runs.results import MatchSimulation, Simulation
from shangyou._runs.storage import Stored, read, reading
from shangyou._runs.study import Study
from shangyou._stored.files import RECORD, FilePath, kind_of

_BUILDERS: dict[str, Callable[[Stored], object]] = {
    "simulation": Simulation._restored,
    "study": Study._restored,
    "puzzles": Puzzles._restored,
    "match simulation": MatchSimulation._restored,
}


def load(path: FilePath) -> Any:
    """The results or the record that a `save` method wrote. Nothing in the file is run."""
    if kind_of(path) == RECORD:
        return load_record(path)
    stored = read(path)
    with reading(path):
        return _build(stored)


def _build(stored: Stored) -> object:
    if stored.kind not in _BUILDERS:
        raise Error(
            f"it holds a {stored.kind}, which load() does not read", code="wrong_kind_of_file"
        )
    return _BUILDERS[stored.kind](stored)


_pickling.register("run", lambda *stored: _build(Stored(*stored)))
