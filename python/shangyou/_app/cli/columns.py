"""The columns under a header. Each is read, is a note, or holds nothing that could count."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import shangyou as sy
from shangyou._app.cli.arguments import NO_CARDS, words
from shangyou._app.cli.cells import could_count
from shangyou._app.cli.headings import NOTE, PLACES, POSITION, SYNONYMS, column_name, owner
from shangyou._app.cli.spelling import is_near, refuse_misspelt
from shangyou._catalogue import word, words_in

_SEAT_SETTINGS = ("seat", "turn", "by", "dealer", "passed", "finish_order")
_CARD_SETTINGS = ("to_beat", "trick", "kitty")
_NOTHING = (NO_CARDS, "none", "无")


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
