"""Every move of a run, as a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shangyou import _core
from shangyou._errors import Error
from shangyou._games import Game
from shangyou._runs import arrow
from shangyou._runs.extras import DataFrame, Table

MOVES_IN_A_PIECE = 1 << 20  # about
BYTES_FOR_A_MOVE = 40  # about, with its text

_STORED = "log_"  # begins the names of a log's arrays in an archive
_RANKS = "23456789TJQKABR"
_SUITS = {"S": "S", "H": "H", "D": "D", "C": "C", "T": "trump"}


class Piece(NamedTuple):
    """The moves of consecutive trials."""

    moves: NDArray[np.int32]  # in each trial
    rows: NDArray[np.void]  # as the core's LoggedMove
    text: NDArray[np.uint8]  # of the moves, end to end


def stored_arrays(pieces: Sequence[Piece]) -> dict[str, NDArray[Any]]:
    return {
        f"{_STORED}{name}_{number}": array
        for number, piece in enumerate(pieces)
        for name, array in piece._asdict().items()
    }


def take_pieces(arrays: dict[str, NDArray[Any]]) -> tuple[Piece, ...]:
    """Out of a file's arrays. Raises ValueError if one's parts do not fit each other."""
    pieces: list[Piece] = []
    while f"{_STORED}rows_{len(pieces)}" in arrays:
        piece = Piece(*(arrays.pop(f"{_STORED}{name}_{len(pieces)}") for name in Piece._fields))
        sizes = piece.rows["text_size"]
        if piece.moves.sum() != len(sizes) or sizes.sum() != len(piece.text) or (sizes < 0).any():
            raise ValueError("the log's arrays do not fit each other")
        pieces.append(piece)
    return tuple(pieces)


def as_table(piece: Piece, first: int, game: Game, unit: str) -> Table:
    """`first` is the index of the piece's first trial, which is a "deal" or a "match"."""
    pyarrow, rows = arrow.library(), piece.rows

    def named(numbers: NDArray[Any], names: Sequence[str]) -> Any:
        return pyarrow.DictionaryArray.from_arrays(known(numbers.astype(np.int8)), list(names))

    def lettered(column: str, names: dict[str, str]) -> Any:
        numbers = np.full(256, -1, np.int8)
        numbers[[*map(ord, names)]] = range(len(names))
        return named(numbers[rows[column].view(np.uint8)], [*names.values()])

    def known(numbers: NDArray[Any]) -> Any:
        missing = numbers < 0
        return pyarrow.array(numbers, mask=missing if missing.any() else None)

    starts = np.cumsum(piece.moves, dtype=np.int32) - piece.moves
    ends = np.zeros(len(rows) + 1, np.int32)
    np.cumsum(rows["text_size"], out=ends[1:])
    text = map(pyarrow.py_buffer, (ends, piece.text))
    columns: dict[str, Any] = {unit: np.repeat(np.arange(first, first + len(starts)), piece.moves)}
    columns.setdefault("deal", rows["deal"])
    columns |= {
        "ply": np.arange(len(rows), dtype=np.int32) - np.repeat(starts, piece.moves),
        "phase": named(rows["phase"], _core.PHASES),
        "seat": rows["seat"],
        "move": pyarrow.StringArray.from_buffers(len(rows), *text),
        "pattern": named(rows["pattern"], _core.logged_patterns(game)),
        "rank": lettered("rank", {rank: rank for rank in _RANKS}),
        **{name: rows[name] for name in ("size", "leads", "forced", "cards_left")},
        **{name: known(rows[name]) for name in ("trick", "trick_winner")},
    }
    if isinstance(game, _core.ShengjiGame):
        columns |= {"trick_points": known(rows["trick_points"]), "suit": lettered("suit", _SUITS)}
        columns |= {name: rows[name] for name in ("points", "suits_emptied")}
    return arrow.table(columns | {name: rows[name] for name in ("won", "payoff")})


@dataclass(frozen=True, eq=False, repr=False)
class MoveLog:
    """Every move of a run. `path` is its Parquet file or folder, or None if it is in memory."""

    game: Game
    _unit: str
    _pieces: tuple[Piece, ...]  # the first is empty
    path: Path | None = None
    _run: Mapping[str, Any] = field(default_factory=dict)  # as the files have it
    _trials: int = 0

    def to_arrow(self) -> Table:
        """A row a move, in the order of play."""
        pyarrow = arrow.library()
        firsts = np.cumsum([0, *(len(piece.moves) for piece in self._pieces)]).tolist()
        tables = [
            as_table(piece, first, self.game, self._unit)
            for piece, first in zip(self._pieces, firsts, strict=False)
        ]
        if self.path is not None:
            return self._read(self.path, tables[0])
        return pyarrow.concat_tables(tables[1:] or tables)

    def _read(self, path: Path, empty: Table) -> Table:
        """A later run may have written there, with other moves or with more or fewer."""
        pyarrow = arrow.library()
        files = sorted(path.glob("*.parquet")) if path.is_dir() else [path]
        if all(arrow.is_of_run(file, self._run) for file in files):
            parts = [pyarrow.parquet.read_table(file, schema=empty.schema) for file in files]
            table = pyarrow.concat_tables(parts or [empty])
            trials = table[self._unit].to_numpy()
            if (trials[-1] + 1 if len(trials) else 0) >= self._trials:
                return table.slice(0, np.searchsorted(trials, self._trials))
        raise Error(f"{str(path)!r} no longer holds the moves of this run", code="other_run")

    def to_pandas(self) -> DataFrame:
        """The same table."""
        frame: DataFrame = self.to_arrow().to_pandas()
        return frame

    def __repr__(self) -> str:
        moves = sum(len(piece.rows) for piece in self._pieces)
        where = f"in {str(self.path)!r}" if self.path else f"of {moves:,} moves"
        return f"<the log {where} of {self.game.name}>"
