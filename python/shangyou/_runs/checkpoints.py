"""Merging the ranges of a run exactly, and keeping a checkpoint of those merged so far."""

import json
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, nullcontext
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from shangyou._errors import Error
from shangyou._files import FilePath
from shangyou._games import game
from shangyou._runs import storage
from shangyou._runs.executors import Workers, over_ranges
from shangyou._runs.locking import locked
from shangyou._runs.summary import Counts
from shangyou._version import __version__

_Items = TypeVar("_Items", bound=Sequence[Any])

_SAVE_SECONDS = 1.0
_WORK_PER_SAVE = 20  # in time, so that a large checkpoint is written less often
_ITEMS_PER_THREAD = 4


class Part(NamedTuple):
    """The results of consecutive trials: a row for each, and counts over them all."""

    trials: int
    arrays: dict[str, NDArray[Any]]
    counts: Mapping[str, Sequence[Counts]]

    def fields(self, run: Mapping[str, Any]) -> dict[str, Any]:
        """What a file holds beside the arrays."""
        counts = {name: [[*cell.items()] for cell in cells] for name, cells in self.counts.items()}
        return {"run": run, "trials": self.trials, "counts": counts}

    @classmethod
    def restored(cls, stored: storage.Stored, like: "Part") -> "Part":
        """Raises ValueError unless the file has the columns of `like`, and a row for each trial."""
        counts = {name: [*map(dict, cells)] for name, cells in stored.fields["counts"].items()}
        part = cls(stored.fields["trials"], stored.arrays, counts)
        if (
            not isinstance(part.trials, int)
            or part.trials < 0
            or part._layout() != like._layout()
            or any(len(array) != part.trials for array in part.arrays.values())
        ):
            raise ValueError("the arrays do not fit the run")
        return part

    def _layout(self) -> object:
        arrays = {name: (array.shape[1:], array.dtype.name) for name, array in self.arrays.items()}
        return arrays, {name: len(cells) for name, cells in self.counts.items()}


class Checkpoint(NamedTuple):
    """A file of a run's first trials. `run` holds, as JSON, all that decides a trial's result.

    `any_release` says that what one release began, another may finish.
    """

    path: FilePath
    kind: str
    run: Mapping[str, Any]
    any_release: bool

    def write(self, part: Part) -> None:
        storage.save(self.path, self.kind, part.fields(self.run), part.arrays)

    def read(self) -> storage.Stored | None:
        """None if there is no file yet. Raises Error for that of another run."""
        try:
            stored = storage.read(self.path)
        except FileNotFoundError:
            return None
        with storage.reading(self.path):
            ours = json.loads(json.dumps({"kind": self.kind, **self.run}))
            theirs = {"kind": stored.kind, **stored.fields.get("run", {})}
            if "game" in theirs:  # made afresh, to gain the options that its release lacked
                theirs["game"] = storage.game_fields(game(**theirs["game"]))
            if (theirs := json.loads(json.dumps(theirs))) != ours:
                raise Error(
                    f"it is from a different run, with {_difference(theirs, ours)}",
                    code="other_run",
                )
            if stored.release != __version__ and not self.any_release:
                raise Error(
                    f"it is from shangyou {stored.release}, whose bots may play differently from "
                    f"those of {__version__}; finish it with that release, or start a new file",
                    code="other_release",
                    release=stored.release,
                )
        return stored

    def resume(self, empty: Part, total: int) -> Part:
        if (stored := self.read()) is None:
            self.write(empty)  # a path that cannot be written fails before any work is done
            return empty
        with storage.reading(self.path):
            part = Part.restored(stored, empty)
            if part.trials > total:
                raise Error(
                    f"it is from a longer run: {part.trials} are done, not {total}",
                    code="other_run",
                )
            return part


def _difference(theirs: dict[str, Any], ours: dict[str, Any]) -> str:
    name = next(key for key in {**ours, **theirs} if theirs.get(key) != ours.get(key))
    old, new = theirs.get(name), ours.get(name)
    if isinstance(old, dict) and isinstance(new, dict):
        return _difference(old, new)
    return f"{name} {old!r}, not {new!r}"


def gather(
    work: Callable[[_Items], Part],
    items: _Items,
    threads: int,
    executor: Workers | None,
    checkpoint: Checkpoint | None,
    progress: Callable[[int], object] | None,
) -> Part:
    """What `work(items)` gives, made a range at a time. `work` uses `threads` threads."""
    empty = work(items[:0])  # type: ignore[arg-type]
    rows = {
        name: np.empty((len(items), *array.shape[1:]), array.dtype)
        for name, array in empty.arrays.items()
    }

    def joined(first: Part, second: Part) -> Part:
        # Rows are written past the end of `first`, which stays whole if Ctrl-C comes now.
        end = first.trials + second.trials
        for name, array in rows.items():
            array[first.trials : end] = second.arrays[name]
        counts = {
            name: [*map(_added, cells, second.counts[name])] for name, cells in first.counts.items()
        }
        return Part(end, {name: array[:end] for name, array in rows.items()}, counts)

    shortest = 1 if threads == 1 else threads * _ITEMS_PER_THREAD
    report = progress or (lambda done: None)
    with locked(checkpoint.path) if checkpoint else nullcontext():
        done = joined(empty, checkpoint.resume(empty, len(items)) if checkpoint else empty)
        saved, due = done.trials, time.monotonic() + _SAVE_SECONDS
        rest: Any = items[done.trials :]
        try:
            report(done.trials)
            with closing(over_ranges(work, rest, executor, shortest=shortest)) as parts:
                for part in parts:
                    done = joined(done, part)
                    if checkpoint and (began := time.monotonic()) >= due:
                        checkpoint.write(done)
                        saved, now = done.trials, time.monotonic()
                        due = now + max(_SAVE_SECONDS, (now - began) * _WORK_PER_SAVE)
                    report(done.trials)
        finally:
            if checkpoint and done.trials != saved:
                checkpoint.write(done)
    return done


def _added(first: Counts, second: Counts) -> Counts:
    return dict(sorted((Counter(first) + Counter(second)).items()))
