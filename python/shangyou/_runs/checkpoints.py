"""Merging the ranges of a run exactly, and keeping a checkpoint of those merged so far."""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from functools import reduce
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from shangyou._errors import Error
from shangyou._games import game
from shangyou._runs import storage
from shangyou._runs.executors import Workers, over_ranges
from shangyou._runs.locking import locked
from shangyou._runs.move_log import Piece, stored_arrays, take_pieces
from shangyou._runs.sources import game_played
from shangyou._runs.summary import Counts
from shangyou._stored.files import FilePath
from shangyou._version import __version__

_Items = TypeVar("_Items", bound=Sequence[Any])
_Columns: TypeAlias = Mapping[str, Sequence[Counts]]

# A run from before release 0.3 lacks these, and goes on without them.
_LATER_COLUMNS = frozenset({"leader", "traded", "level", "trump", "kitty"})
_SAVE_SECONDS = 1.0
_WORK_PER_SAVE = 20  # in time, so that a large checkpoint is written less often
_ITEMS_PER_THREAD = 4
_SAMPLE_TRIALS = 32  # at least so many of the first are played again, to test Python policies


class Part(NamedTuple):
    """The results of consecutive trials: a row for each, and counts over them all."""

    trials: int
    arrays: dict[str, NDArray[Any]]
    counts: _Columns
    log: tuple[Piece, ...] = ()

    def stored_arrays(self) -> storage.Arrays:
        return self.arrays | stored_arrays(self.log)

    def fields(self, run: Mapping[str, Any]) -> dict[str, Any]:
        """What a file holds beside the arrays."""
        counts = {name: [[*cell.items()] for cell in cells] for name, cells in self.counts.items()}
        return {"run": run, "trials": self.trials, "counts": counts}

    @classmethod
    def of_fields(cls, fields: Mapping[str, Any], arrays: dict[str, NDArray[Any]]) -> "Part":
        counts = {name: [*map(dict, cells)] for name, cells in fields["counts"].items()}
        return cls(fields["trials"], arrays, counts)

    @classmethod
    def restored(cls, stored: storage.Stored, like: "Part") -> "Part":
        """Raises ValueError unless the file has the columns of `like`, and a row for each trial."""
        arrays = dict(stored.arrays)
        log = take_pieces(arrays)
        part = cls.of_fields(stored.fields, arrays)._replace(log=log)
        like = like.in_columns_of(part)
        if (
            not isinstance(part.trials, int)
            or part.trials < 0
            or part._layout() != like._layout()
            or any(len(array) != part.trials for array in part.arrays.values())
            or sum(len(piece.moves) for piece in log) != part.trials * bool(like.log)
        ):
            raise ValueError("the arrays do not fit the run")
        return part

    def in_columns_of(self, older: "Part") -> "Part":
        """Without the columns that came after the release of an older part."""
        lacked = _LATER_COLUMNS - older.counts.keys()
        return self._replace(
            arrays={name: array for name, array in self.arrays.items() if name not in lacked},
            counts={name: cells for name, cells in self.counts.items() if name not in lacked},
        )

    def _layout(self) -> object:
        arrays = {name: (array.shape[1:], array.dtype.name) for name, array in self.arrays.items()}
        return arrays, {name: len(cells) for name, cells in self.counts.items()}


class Checkpoint(NamedTuple):
    """A file of a run's first trials. `run` holds, as JSON, all that decides a trial's result.

    `any_release` says that what one release began, another may finish. `fingerprint` is that of the
    Python policies, if there are any.
    """

    path: FilePath
    kind: str
    run: Mapping[str, Any]
    any_release: bool
    fingerprint: str | None = None

    def write(self, part: Part, sample: Part) -> None:
        """`sample` is the first few trials of `part`."""
        fields = part.fields(self.run)
        if self.fingerprint:
            fields["sample"] = sample.fields({"fingerprint": self.fingerprint})
        storage.save(self.path, self.kind, fields, part.stored_arrays())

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
                # What a training has learned still serves under a corrected rule.
                played = game(**theirs["game"]) if self.kind == "training" else game_played(theirs)
                theirs["game"] = storage.game_fields(played)
            if (theirs := json.loads(json.dumps(theirs))) != ours:
                raise _other_run(_difference(theirs, ours))
            if stored.release != __version__ and not self.any_release:
                raise Error(
                    f"it is from shangyou {stored.release}, whose bots may play differently from "
                    f"those of {__version__}; finish it with that release, or start a new file",
                    code="other_release",
                    release=stored.release,
                )
        return stored

    def resume(
        self, empty: Part, total: int, recount: Callable[[int], _Columns]
    ) -> tuple[Part, Part]:
        """The trials that are done, and their sample. `recount(n)` plays the first n again."""
        if (stored := self.read()) is None:
            self.write(empty, empty)  # a path that cannot be written fails before any work is done
            return empty, empty
        with storage.reading(self.path):
            part = Part.restored(stored, empty)
            if part.trials > total:
                message = f"it is from a longer run: {part.trials} are done, not {total}"
                raise Error(message, code="other_run")
            sample, unchanged = Part(part.trials, {}, part.counts), False
            if noted := stored.fields.get("sample"):  # a saved run has none
                sample = Part.of_fields(noted, {})
                unchanged = noted["run"]["fingerprint"] == self.fingerprint
        if self.fingerprint and not _plays_alike(part, sample, unchanged, recount):
            with storage.reading(self.path):
                raise _other_run("a Python policy that has the same name but plays differently")
        return part, sample


def _other_run(difference: str) -> Error:
    return Error(f"it is from a different run, with {difference}", code="other_run")


def _plays_alike(
    done: Part, sample: Part, unchanged: bool, recount: Callable[[int], _Columns]
) -> bool:
    """May these Python policies go on from the trials that are done?

    A fingerprint alone cannot say, since it misses a model that is loaded on first use, and changes
    when a cache fills.
    """
    again = recount(sample.trials)
    if unchanged:
        # A policy that draws its own random numbers does not even agree with itself.
        return again == sample.counts or again != recount(sample.trials)
    return again == sample.counts and (
        sample.trials == done.trials or recount(done.trials) == done.counts
    )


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
    longest: int = sys.maxsize,
    taking: Callable[[int], AbstractContextManager[Callable[[int, Part], None]]] | None = None,
) -> Part:
    """What `work(items)` gives, made a range at a time. `work` uses `threads` threads.

    A range has at most `longest` items. With `taking`, which is told how many are done at the
    start, the logs of the ranges go to the function that it gives, and are not kept.
    """
    empty = work(items[:0])  # type: ignore[arg-type]
    rows = {
        name: np.empty((len(items), *array.shape[1:]), array.dtype)
        for name, array in empty.arrays.items()
    }

    def joined(first: Part, second: Part) -> Part:
        # Rows are written past the end of `first`, which stays whole if Ctrl-C comes now.
        end = first.trials + second.trials
        for name in first.arrays:
            rows[name][first.trials : end] = second.arrays[name]
        arrays = {name: rows[name][:end] for name in first.arrays}
        log = () if taking else first.log + second.log
        return Part(end, arrays, _added(first.counts, second.counts), log)

    shortest = 1 if threads == 1 else threads * _ITEMS_PER_THREAD

    def parts_of(some: Any) -> AbstractContextManager[Iterator[Part]]:
        return closing(over_ranges(work, some, executor, longest, shortest))

    def recount(trials: int) -> _Columns:
        with parts_of(items[:trials]) as parts:
            return reduce(_added, (part.counts for part in parts), empty.counts)

    report = progress or (lambda done: None)
    with locked(checkpoint.path if checkpoint else None):
        done, sample = (
            checkpoint.resume(empty, len(items), recount) if checkpoint else (empty, empty)
        )
        done = joined(empty.in_columns_of(done)._replace(log=()), done)
        saved, due = done.trials, time.monotonic() + _SAVE_SECONDS
        try:
            report(done.trials)
            logs = taking(done.trials) if taking else nullcontext(lambda first, part: None)
            with logs as take, parts_of(items[done.trials :]) as parts:
                for part in parts:
                    take(done.trials, part)
                    done = joined(done, part)
                    if sample.trials < _SAMPLE_TRIALS:
                        sample = done
                    if checkpoint and (began := time.monotonic()) >= due:
                        checkpoint.write(done, sample)
                        saved, now = done.trials, time.monotonic()
                        due = now + max(_SAVE_SECONDS, (now - began) * _WORK_PER_SAVE)
                    report(done.trials)
        finally:
            if checkpoint and done.trials != saved:
                checkpoint.write(done, sample)
    return done


def _added(first: _Columns, second: _Columns) -> _Columns:
    def cell(one: Counts, other: Counts) -> Counts:
        return dict(sorted((Counter(one) + Counter(other)).items()))

    return {name: [*map(cell, cells, second[name])] for name, cells in first.items()}
