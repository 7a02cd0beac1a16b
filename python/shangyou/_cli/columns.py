"""Which columns of a table are the hands. Where that is in doubt, a header settles it."""

import re
import string
from collections.abc import Container, Sequence
from itertools import pairwise

import shangyou as sy
from shangyou._cli.cells import is_cards, is_note, is_position

_SEAT = r"(?:hand|seat|player|cards|p|h|手牌|玩家|座位)"
_NUMBERED = re.compile(rf"{_SEAT}_?(\d\d?)(?:_?(?:hand|cards|手牌))?")
_WHOLE = re.compile("position|hands|局面|残局")
_ROLE = re.compile("landlord|peasant|farmer|地主|农民|上家|下家")
_SEAT_ORDER = [re.compile(role) for role in ("down|下家", "up|上家", "^landlord|^地主")]
_OTHER = re.compile(
    r"(?:^|_)(?:id|no|number|index|row|line|name|note|comment|value|result|verdict|win|winner|"
    r"answer|expected|best|move|size|count|node|date)s?(?:_|$)|^#$|^unnamed|"
    "序号|编号|名称|备注|结果|答案|胜负|日期"
)
_FIX = "add a header that calls the hands 'hand 0', 'hand 1' and so on"


def column_name(heading: str) -> str:
    return re.sub(r"[\s_.-]+", "_", heading.casefold()).strip("_")


def named_hands(names: Sequence[str]) -> list[int]:
    """The columns that a header calls the hands, in seat order, or else the whole position."""
    seats = [
        (int(found[1]), at) for at, name in enumerate(names) if (found := _NUMBERED.fullmatch(name))
    ]
    if len(seats) > 1 and not any(map(_is_role, names)):
        return [at for _, at in sorted(seats)]
    return [at for at, name in enumerate(names) if _WHOLE.fullmatch(name)][:1]


def _is_role(name: str) -> bool:
    return bool(_ROLE.search(name)) and not _OTHER.search(name)


def hand_columns(
    names: Sequence[str],
    columns: Sequence[Sequence[str]],
    taken: Container[str],
    delimiter: str,
    players: int | None,
) -> list[int]:
    """`columns` has the cells that are not empty. `taken` are names with another meaning."""
    named = named_hands(names)
    if len(named) > 1 or (named and any(";" in cell for cell in columns[named[0]])):
        for at, (name, cells) in enumerate(zip(names, columns, strict=True)):
            stray = at not in named and (not name or name[-1].isdigit()) and not _OTHER.search(name)
            if stray and not _holds_no_hands(cells) and not _could_be_numbers(cells):
                raise _doubt(at, columns, "head it 'hand' with its seat, or 'note'")
        return named
    found = [
        at
        for at, (name, cells) in enumerate(zip(names, columns, strict=True))
        if _is_role(name) or not (name in taken or _OTHER.search(name) or _holds_no_hands(cells))
    ]
    if whole := [at for at in found if any(";" in cell for cell in columns[at])]:
        for at in found:
            # Commas may stand between cards, but tabs set off columns.
            if at != whole[0] and not (delimiter == "\t" and _could_be_numbers(columns[at])):
                raise _doubt(at, columns, "add a header that calls one column 'position'")
        return whole
    _check_seat_order([names[at] for at in found])
    if len(found) > 2 and len(found) != players:
        for at in (found[0], found[-1]):
            cells = columns[at]
            # Semicolons are how hands are typed, so between them only a verdict is in doubt.
            numbers = _could_be_numbers(cells) or _lone_digits(cells)
            doubtful = {*cells} == {"0"} if delimiter == ";" else numbers
            if doubtful and not _is_role(names[at]):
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


def _lone_digits(cells: Sequence[str]) -> bool:
    return all(len(cell) == 1 and cell.isdigit() for cell in cells)


def _check_seat_order(names: Sequence[str]) -> None:
    """Players list Dou Dizhu's roles in any order, but the columns are read as seats."""
    seats = []
    for at, name in enumerate(names):
        roles = (
            seat for seat, role in zip((1, 2, 0), _SEAT_ORDER, strict=True) if role.search(name)
        )
        seats.append(next(roles, at) if _is_role(name) else at)
    if any(before >= after for before, after in pairwise(seats)):
        raise sy.Error(
            "the columns are not in the order of play, with the landlord first: reorder them, or "
            "call them 'hand 0', 'hand 1' and so on"
        )
