"""The moves of `--after`, and of `--moves`, which may name their seats as a log does."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import shangyou as sy
from shangyou._app.cli.arguments import split_plays, words
from shangyou._catalogue import word, worded

_Position = TypeVar("_Position", bound=sy.State | sy.View)

_AFTER_COLON = re.compile(r"(\d)\s*[:：](.*)", re.S)
_AFTER_COMMA = re.compile(r"(\d)\s*[,，]([^,，]*)")


class Logged(NamedTuple):
    seat: int | None
    cards: str


def read_log(texts: Iterable[str]) -> list[Logged]:
    """An empty move is a pass. `0,333` could be four cards, unless the moves are plainly a log."""
    items = split_plays(texts)
    commas = [_AFTER_COMMA.fullmatch(item) for item in items]
    plainly = all(commas) and any(item.startswith("1") for item in items)  # 1 is no card
    log = []
    for item, comma in zip(items, commas, strict=True):
        named = comma if plainly else _AFTER_COLON.fullmatch(item)
        seat, cards = (int(named[1]), named[2].strip()) if named else (None, item)
        log.append(Logged(seat, cards or "pass"))
    return log


def read_seated(
    flag: str, texts: Iterable[str], form: str, *, passes: bool
) -> list[tuple[int, str]]:
    """A log in which every item must name its seat. `form` is the key of the way to write one."""
    seated = []
    for seat, cards in read_log(texts):
        if seat is None or (cards == "pass" and not passes):
            raise sy.Error(word("cli.write_each", flag=flag, form=word(form)))
        seated.append((seat, cards))
    return seated


@contextmanager
def saying_how_to_join(moves: Sequence[str]) -> Iterator[None]:
    """A move such as `4,5,T` is one play. If it is refused, the user may have meant three."""
    try:
        yield
    except sy.Error as error:
        number = error.facts.get("move_number")
        for move in moves[number - 1 : number] if number else moves:
            is_list = re.search("[,，、]", move) or error.code == "no_pattern"
            if is_list and len(words(move)) > 1 and _could_stem_from(move, error):
                joined = ";".join(words(move))[:40]
                raise sy.Error(word("cli.join", problem=worded(error), moves=joined)) from error
        raise


def _could_stem_from(move: str, error: sy.Error) -> bool:
    if isinstance(error, sy.NotationError):
        return error.facts.get("text") == move and error.code != "stray_number"
    return (
        isinstance(error, sy.IllegalMoveError | sy.PositionError) or error.code == "not_your_turn"
    )


def after_typed(
    start: _Position, texts: Iterable[str], seen: Callable[[str], Any] = str
) -> _Position:
    """After the moves of `--after`. An empty one is a pass, and `seen` readies one for `after`."""
    now: Any = start
    for move in split_plays(texts):
        with saying_how_to_join([move]):
            now = now.after(seen(move or "pass"))
    end: _Position = now
    return end


def with_passes(start: sy.View, log: Sequence[Logged], seen: Callable[[str], Any]) -> list[str]:
    """The moves, with a pass for each seat that is skipped. `seen` readies one for `after`."""
    now, moves = start, []
    for number, (seat, cards) in enumerate(log, 1):
        turn = now.turn
        try:
            while seat is not None and now.turn != seat:
                now = now.after("pass")  # refused at a lead, so this ends
                moves.append("pass")
        except sy.Error:
            whose = "the game is over" if turn is None else f"it is seat {turn}'s turn"
            raise sy.IllegalMoveError(f"move {number} is seat {seat}'s, but {whose}") from None
        try:
            now = now.after(seen(cards))
        except sy.Error as error:
            facts = {**error.facts, "move_number": number}
            raise type(error)(f"move {number}: {error}", code=error.code, **facts) from None
        moves.append(cards)
    return moves
