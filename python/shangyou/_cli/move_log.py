"""The moves of `--moves`, which may name their seats as a log does."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import shangyou as sy
from shangyou._cli.arguments import split_plays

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
