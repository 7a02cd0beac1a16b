"""Versions 1 and 2 of stored data, which differ only in what `protect_triples=True` means.

Up to release 0.2 it meant the rule that is now called "loose". A game that this bears on is stored
as version 2, and any other still as version 1.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from shangyou import _core
from shangyou._errors import Error
from shangyou._games import Game

LATEST = 2

_Value = TypeVar("_Value")


def check_version(version: object, what: str, latest: int = LATEST) -> None:
    if version not in range(1, latest + 1):
        message = f"{what} has version {version!r:.20}, and this release reads up to {latest}"
        remedy = ": upgrade shangyou" if isinstance(version, int) and version > latest else ""
        raise Error(message + remedy, code="unknown_version", readable=latest)


def version_of(game: Game) -> int:
    """The version that this game's data is written in."""
    if not isinstance(game, _core.ShengjiGame):
        return 1
    options = game.options
    return LATEST if options["protect_triples"] is True and options["decks"] == 3 else 1


def as_played(version: int, game: Game) -> Game:
    """The rules that data of this version meant by the game's options."""
    if version >= version_of(game):
        return game
    return _core.game(game.name, game.options | {"protect_triples": "loose"})


def migrated(version: int, game: Game, read: Callable[[Game], _Value]) -> _Value:
    """What `read` makes of stored moves: under this game if it allows them, or else as played."""
    try:
        return read(game)
    except Error:
        if (former := as_played(version, game)) == game:
            raise
    return read(former)


def under(game: Any, at: Any) -> Any:
    """This state or view, without its history, in a game that differs at most in how to follow."""
    if at.game == game:
        return at
    if isinstance(at, _core.ShengjiView):
        return game.view(**at._arguments())
    return game.position(**at.arguments())
