"""Streaming a run's moves to one Parquet file, or to a folder in which each task writes a part."""

import os
import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from shangyou._errors import Error
from shangyou._games import Game
from shangyou._runs import arrow
from shangyou._runs.checkpoints import Part
from shangyou._runs.extras import Table
from shangyou._runs.locking import locked
from shangyou._runs.move_log import Piece, as_table

_KIND = "moves"
_PART = re.compile(r"(\d{15})-(\d{15})\.parquet")  # its first trial, and the one after its last


@dataclass(frozen=True)
class LogFile:
    """Tasks return their moves, and the caller writes them."""

    path: Path
    game: Game
    unit: str
    run: Mapping[str, Any]
    empty: Piece

    def in_task(self, play: Callable[[range], Part], indices: range) -> Part:
        return play(indices)

    @contextmanager
    def taking(self, done: int) -> Iterator[Callable[[int, Part], None]]:
        """A function to give each part to, in order, with the index of its first trial."""
        with arrow.writing(self.path, _KIND, self._table(0, self.empty), self.run) as writer:
            yield lambda first, part: writer.write_table(self._table(first, *part.log))

    def _table(self, first: int, piece: Piece) -> Table:
        return as_table(piece, first, self.game, self.unit)


@dataclass(frozen=True)
class LogFolder(LogFile):
    """A task writes a draft, which the caller renames once it has all the earlier ones.

    So no move is there twice, even if a task is repeated, or outlives the run that it was for.
    """

    _token: str = field(default_factory=lambda: secrets.token_hex(8))

    def in_task(self, play: Callable[[range], Part], indices: range) -> Part:
        part = play(indices)
        if indices:
            if not self.path.is_dir():
                raise self._unshared()
            table = self._table(indices.start, *part.log)
            with arrow.writing(self._draft(indices), _KIND, table, self.run) as writer:
                writer.write_table(table)
        return part._replace(log=())

    def make(self) -> None:
        """Raises Error if the path holds anything but such a log."""
        if self.path.is_file():
            raise self._refusal("is a file, but with a checkpoint or an executor a log is a folder")
        self.path.mkdir(exist_ok=True)
        for name in os.listdir(self.path):
            if not name.startswith(".") and not _PART.fullmatch(name):
                raise self._refusal(f"holds {name!r}, which is no part of a log")

    @contextmanager
    def taking(self, done: int) -> Iterator[Callable[[int, Part], None]]:
        with locked(self.path, "log"):
            surplus = self._parts_after(done)

            def clear() -> None:
                while surplus:
                    surplus.pop().unlink()

            def take(first: int, part: Part) -> None:
                indices = range(first, first + part.trials)
                if not (draft := self._draft(indices)).exists():
                    raise self._unshared()
                clear()  # only now, so that a run that cannot start loses no earlier log
                draft.replace(self.path / f"{indices.start:015}-{indices.stop:015}.parquet")

            try:
                yield take
                clear()
            finally:
                for draft in self.path.glob(".shangyou-*.tmp"):
                    draft.unlink(missing_ok=True)

    def _parts_after(self, done: int) -> list[Path]:
        """Raises Error unless all are this run's, with each of the first `done` trials."""
        reached, later = 0, []
        for file in sorted(self.path.iterdir()):
            if not (found := _PART.fullmatch(file.name)):
                continue
            if not arrow.is_of_run(file, self.run):
                message = (
                    f"{str(self.path)!r} has a part that is damaged or of another run: {file.name}"
                )
                raise Error(message, code="other_run")
            if int(found[1]) >= done:
                later.append(file)
            elif int(found[1]) == reached:
                reached = int(found[2])
        if reached != done:
            raise Error(
                f"{str(self.path)!r} lacks the moves of {self.unit} {min(reached, done)} of this "
                "run, which the checkpoint has played: give its own log, or start a new checkpoint",
                code="other_run",
            )
        return later

    def _draft(self, indices: range) -> Path:
        return self.path / f".shangyou-{self._token}-{indices.start}-{indices.stop}.tmp"

    def _refusal(self, fault: str) -> Error:
        name = str(self.path)
        return Error(f"{name!r} {fault}: choose another", code="wrong_kind_of_file", path=name)

    def _unshared(self) -> Error:
        message = f"the workers do not share {str(self.path)!r} with the caller, as a log needs"
        return Error(message, code="cluster_failed")
