"""Positions as rows: typed with semicolons, or CSV and TSV as a spreadsheet saves them."""

import csv
import re
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

import shangyou as sy
from shangyou._cli import cells
from shangyou._cli.arguments import split_hands
from shangyou._cli.columns import column_name, hand_columns, named_hands

_SAMPLE = 100  # the lines that decide the delimiter, and among which a header is looked for
_LONGEST_LINE = 50_000
_COMMENT = re.compile(r'^((?:[^"#]|"[^"]*")*)#.*')
_WHOLE_NUMBER = re.compile(r"^(\d+)\.0+$")  # as pandas writes one in a column with gaps
_NUMBER_SIGN = re.compile(r"^#(?=[,;\t]\S)")  # as the heading of the first column


class Row(NamedTuple):
    line: int
    hands: list[str]
    others: dict[str, str]  # by the name of the column


class _Cells(NamedTuple):
    line: int
    cells: list[str]


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except sy.Error as error:
        facts = error.facts | {"line": number}
        raise sy.Error(f"line {number}: {error}", code=error.code, **facts) from error


def read_rows(lines: Sequence[str], taken: Container[str], players: int | None) -> Iterator[Row]:
    """`taken` are the names of the columns that hold something other than a hand."""
    lines = [_tidied(number, line) for number, line in enumerate(lines, 1)]
    bare = [_COMMENT.sub(r"\1", line) for line in lines]
    delimiter = _delimiter(bare)
    header, last_title = _header(_split(bare, delimiter))
    # Under a header a cell such as #12 starts no comment, since columns that count may follow it.
    body = [""] * last_title + (lines if header else bare)[last_title:]
    rows = [row for row in _split(body, delimiter) if row.cells != header]
    if not rows:
        return
    width = max(len(header), *(len(row.cells) for row in rows))
    names = [*map(column_name, header), *[""] * (width - len(header))]
    columns: list[list[str]] = [[] for _ in names]
    for _, row in rows:
        for column, cell in zip(columns, map(_uncommented, row), strict=False):
            column += [cell] if cell else []
    with at_line(rows[0].line):
        chosen = hand_columns(names, columns, taken, delimiter, players) or [0]
    # Lines of unequal length were typed, so what they add is a hand or a slip, and no padding.
    shortest = min(len(row.cells) for row in rows)
    typed = delimiter == ";" and not header and shortest < width
    if typed:
        chosen = sorted({*chosen, *range(shortest, width)})
    for number, row in rows:
        hands = [_uncommented(row[at]) for at in chosen if at < len(row)]
        while hands and not hands[-1] and not typed:
            hands.pop()
        with at_line(number):
            hands = split_hands(hands)
            if hands and (delimiter == ";" or len(chosen) == 1) and not header:
                cells.check_commas(hands)
        others = zip(names, map(_uncommented, row), strict=False)
        yield Row(number, hands, dict(pair for at, pair in enumerate(others) if at not in chosen))


def _tidied(number: int, line: str) -> str:
    """With nothing left of a comment line, or of the tabs that line semicolons up."""
    if len(line) > _LONGEST_LINE:
        raise sy.Error(f"line {number}: a row has at most {_LONGEST_LINE:,} characters")
    if _NUMBER_SIGN.match(line) and not any(map(cells.is_cards, re.split("[,;\t]", line))):
        line = "number" + line[1:]
    if line.lstrip().startswith("#"):
        return ""
    return re.sub(r"(?<![ \t])[ \t]*;[ \t]*", ";", line.replace("；", ";"))


def _uncommented(cell: str) -> str:
    return cell.partition("#")[0].strip()


def _split(lines: Sequence[str], delimiter: str) -> Iterator[_Cells]:
    """The rows that are not empty. A cell in quotes may run over several lines."""
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            if any(stripped := [_WHOLE_NUMBER.sub(r"\1", cell.strip()) for cell in row]):
                yield _Cells(number, stripped)
            number = reader.line_num + 1
    except csv.Error as error:
        raise sy.Error(f"line {number}: cannot split it into cells: {error}") from None


def _delimiter(lines: Sequence[str]) -> str:
    """The one under which most lines hold a position or name its columns."""
    sample = list(islice(filter(str.strip, lines), _SAMPLE))

    def fitting(delimiter: str) -> int:
        rows = ([cell.strip(' \t"') for cell in line.split(delimiter)] for line in sample)
        return sum(map(_fits, rows))

    present = [mark for mark in "\t;," if any(mark in line for line in sample)]
    return max(present, key=fitting, default=";")


def _fits(row: Sequence[str]) -> int:
    if len(row) > 1 and named_hands([*map(column_name, row)]):
        return _SAMPLE
    return sum(map(cells.is_cards, row[:_SAMPLE])) > 1 or any(map(cells.is_position, row[:_SAMPLE]))


def _header(rows: Iterator[_Cells]) -> tuple[list[str], int]:
    """The header, if there is one, and the last line of it or of a title."""
    header: list[str] = []
    last = 0
    for number, row in islice(rows, _SAMPLE):
        is_title = sum(map(bool, row)) == 1
        named = named_hands([*map(column_name, row)])
        if named and not is_title:
            return row, number
        holds_cards = any(cells.is_cards(cell) or cells.is_position(cell) for cell in row)
        if holds_cards or not any(map(cells.is_note, row)):
            return header, last
        if not is_title or (named and len(row) > 1):
            header = row
        last = number
    return [], 0  # no cards at all, so let the first row be refused
