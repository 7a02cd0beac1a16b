"""Which columns are the hands, in a table with no header. Where that is in doubt, it needs one."""

import re
import string
from collections.abc import Sequence
from itertools import pairwise

import shangyou as sy
from shangyou._app.cli.cells import is_cards, is_note, is_position, names_seat_or_suit

_FIX = "add a header that calls the hands 'hand 0', 'hand 1' and so on"


def hand_columns(
    columns: Sequence[Sequence[str]], delimiter: str, players: int | None
) -> list[int]:
    """`columns` has the cells that are not empty."""
    found = [at for at, cells in enumerate(columns) if not _holds_no_hands(cells)]
    for at, cells in enumerate(columns):
        if at not in found and any(map(names_seat_or_suit, {*cells})):
            raise _doubt(at, columns, "add a header that says what it is")
    if whole := [at for at in found if any(";" in cell for cell in columns[at])]:
        for at in found:
            # Commas may stand between cards, but tabs set off columns.
            if at != whole[0] and not (delimiter == "\t" and _could_be_numbers(columns[at])):
                raise _doubt(at, columns, "add a header that calls one column 'position'")
        return whole
    if len(found) > 2 and len(found) != players:
        for at in (found[0], found[-1]):
            cells = columns[at]
            # Semicolons are how hands are typed, so between them only a verdict is in doubt.
            if {*cells} == {"0"} if delimiter == ";" else _could_be_labels(cells):
                raise _doubt(at, columns, f"{_FIX}, or give --players if they are cards")
    return found


def _doubt(at: int, columns: Sequence[Sequence[str]], fix: str) -> sy.Error:
    return sy.NotationError(
        f"column {at + 1}, which starts with {columns[at][0][:40]!r}, could be cards or "
        f"something else: {fix}"
    )


def _holds_no_hands(cells: Sequence[str]) -> bool:
    unlabelled = [cell.lstrip(string.ascii_letters) for cell in cells]  # as in P1, P2
    if _could_be_numbers(unlabelled if len({*cells}) > 1 else cells) and not all(
        map(is_cards, cells)
    ):
        return True
    if any(is_cards(cell) or is_position(cell) for cell in cells):
        return False
    return not cells or any(map(is_note, cells))


def _could_be_numbers(cells: Sequence[str]) -> bool:
    """Verdicts, or the numbers of the rows."""
    if {*cells} <= {"0", "1"}:
        return True
    if len(cells) < 2 or not all(re.fullmatch(r"\d{1,9}", cell) for cell in cells):
        return False
    return all(int(after) == int(before) + 1 for before, after in pairwise(cells))


def _could_be_labels(cells: Sequence[str]) -> bool:
    return _could_be_numbers(cells) or all(len(cell) == 1 and cell.isdigit() for cell in cells)
