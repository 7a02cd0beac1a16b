"""Checking a record's names and moves, whether a program or a file gives them."""

from collections.abc import Iterable

from shangyou import _core
from shangyou._games import Cards, Move, State, require
from shangyou._records.match import Match

LONGEST_NAME = 100


def checked_names(names: Iterable[str], players: int) -> tuple[str, ...]:
    if isinstance(names, str):
        raise TypeError("expected a list of names, not one text")
    found: list[str] = []
    for name in names:
        require(name, str, "a name as text")
        if len(name) > LONGEST_NAME:
            raise _core.Error(f"a name has at most {LONGEST_NAME} characters, not {len(name)}")
        found.append(str(name))
        if len(found) > players:
            break
    if found and len(found) != players:
        raise _core.Error(f"give a name for each of the {players} seats, or no names")
    return tuple(found)


def steps(
    now: State | Match, seat: int | None, given: Cards, revoke: bool
) -> tuple[list[Move], State | Match]:
    """The moves up to this seat's, and where they lead. Seats that are skipped have passed."""
    made: list[Move] = []
    if seat is None or now.turn in (None, seat):
        move, later = step(now, given, revoke)
        return [move], later
    wrong_seat = f"it is seat {now.turn}'s turn, not seat {seat}'s"
    # A match's bidding would not show how long a seat had waited.
    while now.turn != seat and not isinstance(now, Match) and now.is_legal("pass"):
        move, now = step(now, "pass", False)
        made.append(move)
    if now.turn != seat:
        raise _core.IllegalMoveError(wrong_seat)
    try:
        move, now = step(now, given, revoke)
    except _core.IllegalMoveError as error:
        raise _core.IllegalMoveError(f"{wrong_seat}; if those between passed, {error}") from None
    return [*made, move], now


def step(now: State | Match, given: Cards, revoke: bool) -> tuple[Move, State | Match]:
    """The move that these cards make here, and where it leads."""
    if isinstance(now, Match):
        later = now.after_revoke(given) if revoke else now.after(given)
        return later._last_move(), later
    if not revoke:
        move = now._read(given)
        return move, now.after(move)
    if not isinstance(now, _core.ShengjiState):
        raise _core.IllegalMoveError("only a follow in Sheng Ji can be a revoke")
    cards = _core.shengji_move(now.order, given)
    return cards, now.after_revoke(cards)
