"""Checking a record's names and moves, whether a program or a file gives them."""

from collections.abc import Iterable

from shangyou import _core
from shangyou._errors import Error, IllegalMoveError, placed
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
            raise Error(
                f"a name has at most {LONGEST_NAME} characters, not {len(name)}",
                code="too_large",
                argument="name",
                most=LONGEST_NAME,
            )
        found.append(str(name))
        if len(found) > players:
            break
    if found and len(found) != players:
        raise Error(
            f"give a name for each of the {players} seats, or no names",
            code="one_for_each_seat",
            argument="names",
            players=players,
            given=len(found),
        )
    return tuple(found)


def steps(
    now: State | Match, seat: int | None, given: Cards, revoke: bool
) -> tuple[list[Move], State | Match]:
    """The moves up to this seat's, and where they lead. Seats that are skipped have passed."""
    first, made = now, list[Move]()
    while seat is not None and _implies_pass(now, seat, given):
        move, now = step(now, "pass", False)
        made.append(move)
    if seat is None or first.turn is None or (first.turn == seat and now.turn != seat):
        made, now = [], first  # for the move's own fault
    elif now.turn != seat:
        raise _wrong_seat(seat, first.turn)
    try:
        move, now = step(now, given, revoke)
    except IllegalMoveError as error:
        if seat is None or first.turn in (None, seat):
            raise
        raise placed(error, f"{_wrong_seat(seat, first.turn)}; if those between passed, ") from None
    return [*made, move], now


def _implies_pass(now: State | Match, seat: int, given: Cards) -> bool:
    if now.turn is None or seat not in range(now.game.players):
        return False
    if isinstance(now, Match):
        return now._now.implies_pass(seat, given)
    return now.turn != seat and now.is_legal("pass")


def _wrong_seat(seat: int, turn: int) -> IllegalMoveError:
    return IllegalMoveError(
        f"it is seat {turn}'s turn, not seat {seat}'s", code="not_your_turn", seat=seat, turn=turn
    )


def step(now: State | Match, given: Cards, revoke: bool) -> tuple[Move, State | Match]:
    """The move that these cards make here, and where it leads."""
    if isinstance(now, Match):
        later = now.after_revoke(given) if revoke else now.after(given)
        return later._last_move(), later
    if not revoke:
        move = now._read(given)
        return move, now.after(move)
    if not isinstance(now, _core.ShengjiState):
        raise IllegalMoveError("only a follow in Sheng Ji can be a revoke", code="cannot_revoke")
    cards = _core.shengji_move(now.order, given)
    return cards, now.after_revoke(cards)
