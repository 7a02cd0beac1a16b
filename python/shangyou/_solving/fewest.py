"""The fewest plays that empty a hand of a climbing game."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from shangyou import _core
from shangyou._errors import Error, bad_argument
from shangyou._games import Game, Hand, require
from shangyou._system.machine import threads_for

Hands: TypeAlias = NDArray[Any] | Iterable[str | Iterable[str]]

_RANKS = "3456789TJQKA2BR"
_FACES = 54, "the 54 faces"


def climbing_game(game: Game, what: str) -> _core.ClimbingGame:
    require(game, Game, "a game from sy.game()")
    if not isinstance(game, _core.ClimbingGame):
        message = f"{what} are for climbing games without suits, and not for {game.name}"
        raise Error(message, code="not_for_this_game", game=game.name)
    return game


def are_counted(game: Game, hands: Hands, singular: str) -> bool:
    """Whether they are an array of counts by face. `singular` is the call for one hand."""
    if isinstance(hands, str | Hand):
        raise TypeError(f"expected several hands; {singular} takes one")
    if not isinstance(hands, np.ndarray) or hands.dtype.kind in "UOT":
        return False
    columns, faces = (len(_RANKS), _RANKS) if isinstance(game, _core.ClimbingGame) else _FACES
    if hands.dtype.kind not in "iu" or hands.shape[1:] != (columns,):
        raise bad_argument(
            f"an array of hands holds integers, with a column for each of {faces}, "
            f"not {hands.dtype} in the shape {hands.shape}",
            "hands",
        )
    return True


def fewest_plays(game: Game, hand: str | Iterable[str]) -> list[_core.ClimbingMove]:
    """A shortest list of leads that empties the hand, in an order in which they may be played."""
    return _core.fewest_plays(climbing_game(game, "the fewest plays"), hand)


def fewest_plays_many(game: Game, hands: Hands, *, threads: int | None = None) -> NDArray[np.int32]:
    """How many plays `fewest_plays` gives for each hand, on every core.

    `hands` is an iterable of hands, or an integer array with a row a hand and a column for each of
    the ranks 3456789TJQKA2BR.
    """
    counted = are_counted(game, hands, "fewest_plays()")
    threads = threads_for(threads)
    return _core.count_fewest_plays(
        climbing_game(game, "the fewest plays"), hands, counted, threads
    )
