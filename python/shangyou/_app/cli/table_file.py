"""Positions as rows: typed with semicolons, or CSV and TSV as a spreadsheet saves them."""

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

import shangyou as sy
from shangyou._app.cli import cells
from shangyou._app.cli.arguments import split_hands
from shangyou._app.cli.columns import Column, Setting, hand_columns, read_header
from shangyou._app.cli.headings import names_hands
from shangyou._catalogue import word, worded

_SAMPLE = 100  # the lines that decide the delimiter, and among which a header is looked for
_LONGEST_LINE = 50_000
_COMMENT = re.compile(r'^((?:[^"#]|"[^"]*")*)#.*')
_WHOLE_NUMBER = re.compile(r"(\d+)\.0+")  # as pandas writes one in a column with gaps
_NUMBER_SIGN = re.compile(r"^#(?=[,;\t]\S)")  # as the heading of the first column
_SPREADSHEET_ERROR = re.compile(r"#(?=N/A|(?:REF|VALUE|DIV/0|NUM|NULL)!|NAME\?)")
_SPACED_SEMICOLON = re.compile(r"(?<![ \t])[ \t]*;[ \t]*")


class Table(NamedTuple):
    settings: dict[str, Setting]
    # The number of each row's line, its hands, and its cell for each of the settings.
    rows: list[tuple[int, list[str], tuple[str, ...]]]


def at_line(number: int, error: sy.Error) -> sy.Error:
    return sy.Error(word("sheet.at_line", number=number, problem=worded(error)))


def read_table(lines: Sequence[str], known: Collection[str], players: int | None) -> Table:
    """`known` are the flags and options that a column can stand for."""
    lines = [_tidied(number, line) for number, line in enumerate(lines, 1)]
    bare = [_COMMENT.sub(r"\1", line) if "#" in line else line for line in lines]
    delimiter = _delimiter(bare)
    header, last_title = _header(_split(bare, delimiter))
    # Under a header a cell such as #12 starts no comment, since columns that count may follow it.
    body = [""] * last_title + (lines if header else bare)[last_title:]
    rows = {number: row for number, row in _split(body, delimiter) if row != header}
    if not rows:
        return Table({}, [])
    columns = _filled_cells(rows.values())
    # Lines of unequal length were typed, so what they add is a hand or a slip, and no padding.
    shortest = min(map(len, rows.values()))
    typed = delimiter == ";" and not header and shortest < len(columns)
    number = next(iter(rows))
    try:
        if header:
            chosen, settings = read_header(_headed(header, columns), known)
        else:
            chosen, settings = hand_columns(columns, delimiter, players) or [0], {}
        if typed:
            chosen = sorted({*chosen, *range(shortest, len(columns))})
        commas_in_doubt = not header and (delimiter == ";" or len(chosen) == 1)
        places = [setting.column.at for setting in settings.values()]
        table = Table(settings, [])
        for number, row in rows.items():
            hands = [row[at] for at in chosen if at < len(row)]
            while hands and not hands[-1] and not typed:
                hands.pop()
            hands = split_hands(hands)
            if hands and commas_in_doubt:
                cells.check_commas(hands)
            values = tuple([row[at] if at < len(row) else "" for at in places]) if places else ()
            table.rows.append((number, hands, values))
    except sy.Error as error:
        raise at_line(number, error) from error
    return table


def _filled_cells(rows: Collection[Sequence[str]]) -> list[list[str]]:
    columns: list[list[str]] = [[] for _ in max(rows, key=len)]
    for row in rows:
        for at, cell in enumerate(row):
            if cell:
                columns[at].append(cell)
    return columns


def _headed(header: Sequence[str], columns: Sequence[Sequence[str]]) -> list[Column]:
    return [
        Column(at, heading or "", [*dict.fromkeys(filled or ())])
        for at, (heading, filled) in enumerate(zip_longest(header, columns))
    ]


def _tidied(number: int, line: str) -> str:
    """With nothing left of a comment line, or of the tabs that line semicolons up."""
    if len(line) > _LONGEST_LINE:
        raise at_line(number, sy.Error(f"a row has at most {_LONGEST_LINE:,} characters"))
    if "#" in line:
        line = _SPREADSHEET_ERROR.sub("＃", line)  # so that it starts no comment
    if line.lstrip().startswith("#"):
        if not _NUMBER_SIGN.match(line) or any(map(cells.is_cards, re.split("[,;\t]", line))):
            return ""
        line = "number" + line[1:]
    line = line.replace("；", ";")
    return _SPACED_SEMICOLON.sub(";", line) if " " in line or "\t" in line else line


def _cleaned(cell: str) -> str:
    cell = cell.partition("#")[0].strip()
    whole = _WHOLE_NUMBER.fullmatch(cell)
    return whole[1] if whole else cell


def _split(lines: Sequence[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, by line. A cell in quotes may run over several lines."""
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            if any(cleaned := [cell if cell.isalnum() else _cleaned(cell) for cell in row]):
                yield number, cleaned
            number = reader.line_num + 1
    except csv.Error as error:
        raise at_line(number, sy.Error(f"cannot split it into cells: {error}")) from None


def _delimiter(lines: Sequence[str]) -> str:
    """The one under which most lines hold a position or name its columns."""
    sample = list(islice(filter(str.strip, lines), _SAMPLE))

    def fitting(delimiter: str) -> int:
        rows = ([cell.strip(' \t"') for cell in line.split(delimiter)] for line in sample)
        return sum(map(_fits, rows))

    present = [mark for mark in "\t;," if any(mark in line for line in sample)]
    return max(present, key=fitting, default=";")


def _fits(row: list[str]) -> int:
    if len(row) > 1 and names_hands(row):
        return _SAMPLE
    return sum(map(cells.is_cards, row[:_SAMPLE])) > 1 or any(map(cells.is_position, row[:_SAMPLE]))


def _header(rows: Iterator[tuple[int, list[str]]]) -> tuple[list[str], int]:
    """The header, if there is one, and the last line of it or of a title."""
    header: list[str] = []
    last = 0
    for number, row in islice(rows, _SAMPLE):
        is_title = sum(map(bool, row)) == 1
        named = names_hands(row)
        if named and not is_title:
            return row, number
        holds_cards = any(cells.is_cards(cell) or cells.is_position(cell) for cell in row)
        if holds_cards or not any(map(cells.is_note, row)):
            return header, last
        if not is_title or (named and len(row) > 1):
            header = row
        last = number
    return [], 0  # no cards at all, so let the first row be refused
