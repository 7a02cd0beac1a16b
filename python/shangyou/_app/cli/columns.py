"""What each column of a table holds. Under a header it is read, is a note, or holds nothing that
could count. Without one it is a hand or not, and where that is in doubt the table needs a header.
"""

import re
import string
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import shangyou as sy
from shangyou._app.cli.arguments import NO_CARDS, words
from shangyou._app.cli.cells import could_count, is_cards, is_note, is_position, names_seat_or_suit
from shangyou._app.cli.headings import (
    NOTE,
    PLACES,
    POSITION,
    SYNONYMS,
    column_name,
    is_near,
    owner,
    refuse_misspelt,
)
from shangyou._catalogue import word, words_in

_SEAT_SETTINGS = ("seat", "turn", "by", "dealer", "passed", "finish_order")
_CARD_SETTINGS = ("to_beat", "trick", "kitty")
_NOTHING = (NO_CARDS, "none", "无")
_FIX = "add a header that calls the hands 'hand 0', 'hand 1' and so on"


class Column(NamedTuple):
    at: int
    heading: str
    cells: Sequence[str]  # the different ones, apart from the empty one

    @property
    def name(self) -> str:
        return column_name(self.heading)


class Setting(NamedTuple):
    """A column that stands for a flag or an option."""

    column: Column
    values: Mapping[str, str]  # each cell as the command line would give it


def read_header(
    columns: Sequence[Column], known: Collection[str]
) -> tuple[list[int], dict[str, Setting]]:
    """Where the hands are, in seat order, and the settings. `known` names all that there can be."""
    hands, owners = _hands(columns)
    chinese = words_in("zh")
    meanings = {column_name(chinese.get(f"option.{name}", name)): name for name in known}
    meanings |= SYNONYMS | {column_name(name): name for name in known}
    settings: dict[str, Setting] = {}
    for column in columns:
        if column in hands or not column.cells or _is_note(column):
            continue
        name = meanings.get(column.name)
        if name is None:
            refuse_misspelt([column.heading], known)
            refuse_misspelt([column.heading], [each for each in known if len(each) > 7], is_near)
            for cell in filter(could_count, column.cells):
                raise unread(column, cell)
        elif name in settings:
            raise _twice(settings[name].column, column)
        else:
            settings[name] = Setting(column, _values(name, column, owners))
    if not hands:
        raise sy.Error(word("sheet.no_hands"))
    return [column.at for column in hands], settings


def unread(column: Column, cell: str) -> sy.Error:
    return sy.Error(word("sheet.unread", column=described(column), cell=repr(cell[:40])))


def described(column: Column) -> str:
    key = "sheet.headed" if column.heading else "sheet.column"
    return word(key, number=column.at + 1, heading=repr(column.heading[:40]))


def _twice(first: Column, second: Column) -> sy.Error:
    return sy.Error(word("sheet.twice", first=described(first), second=described(second)))


def _is_note(column: Column) -> bool:
    is_index = not column.at and not column.name and all(map(str.isdigit, column.cells))
    return is_index or bool(NOTE.fullmatch(column.name))


def _hands(columns: Sequence[Column]) -> tuple[list[Column], Sequence[int | str]]:
    """The columns of the hands, and whose each is, or else the one of the whole position."""
    numbered: dict[int, Column] = {}
    by_role, roles = [], []
    # 先手 is who moves first, but beside 后手 it is that player's hand.
    first_mover = "先手" if any(column.name == "后手" for column in columns) else None
    for column in columns:
        whose = "me" if column.name == first_mover else owner(column.name)
        if isinstance(whose, str):
            by_role.append(column)
            roles.append(whose)
        elif whose is not None and numbered.setdefault(whose, column) != column:
            raise _twice(numbered[whose], column)
    if len(numbered) > 1:
        return [numbered[number] for number in sorted(numbered)], sorted(numbered)
    if len(roles) > 1:
        # Players list the roles in any order, but the columns are read as seats.
        if any(PLACES.get(role, at) % len(roles) != at for at, role in enumerate(roles)):
            raise sy.Error(word("sheet.out_of_order"))
        return by_role, roles
    whole = [column for column in columns if POSITION.fullmatch(column.name)] + by_role
    return [column for column in whole if any(";" in cell for cell in column.cells)][:1], ()


def _values(name: str, column: Column, owners: Sequence[int | str]) -> dict[str, str]:
    if name in _SEAT_SETTINGS:
        return _seats(column, owners)
    nothing = _NOTHING if name in _CARD_SETTINGS else ()
    return {cell: cell for cell in column.cells if cell.lower() not in nothing}


def _seats(column: Column, owners: Sequence[int | str]) -> dict[str, str]:
    """A seat is its number, or what the header calls its hand."""
    cells = {*column.cells} - {NO_CARDS}
    seats: dict[int | str | None, str] = {"landlord": "0"}
    seats |= {whose: str(seat) for seat, whose in enumerate(owners) if owners.count(whose) == 1}
    named = {cell: seats[whose] for cell in cells if (whose := owner(column_name(cell))) in seats}
    numbers = {each for cell in cells - named.keys() for each in words(cell) if each.isdigit()}
    renumbered = {}
    if numbers and owners and isinstance(owners[0], int) and owners[0] and "0" not in numbers:
        # The header counts the seats from 1, and only its last number shows that the cells do too.
        if str(owners[-1]) not in numbers:
            raise sy.Error(word("sheet.which_count", column=described(column)))
        renumbered = {str(number): seats[number] for number in owners}
    listed = {cell: [renumbered.get(each, each) for each in words(cell)] for cell in cells}
    return {cell: ",".join(each) for cell, each in listed.items()} | named


def hand_columns(
    columns: Sequence[Sequence[str]], delimiter: str, players: int | None
) -> list[int]:
    """In a table with no header. `columns` has the cells that are not empty."""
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
