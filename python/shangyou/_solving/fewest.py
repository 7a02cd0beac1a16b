"""The fewest plays that empty a hand of a climbing game."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shangyou import _core
from shangyou._games import Game, require
from shangyou._machine import all_cores

_RANKS = "3456789TJQKA2BR"


def _climbing(game: Game) -> _core.ClimbingGame:
    require(game, Game, "a game from sy.game()")
    if not isinstance(game, _core.ClimbingGame):
        raise _core.Error(
            f"the fewest plays are for climbing games; in {game.name}, what can go as one play "
            "depends on the other hands"
        )
    return game


def fewest_plays(game: Game, hand: str | Iterable[str]) -> list[_core.ClimbingMove]:
    """A shortest list of leads that empties the hand, in an order in which they may be played."""
    return _core.fewest_plays(_climbing(game), hand)


def fewest_plays_many(
    game: Game, hands: NDArray[Any] | Iterable[str | Iterable[str]], *, threads: int | None = None
) -> NDArray[np.int32]:
    """How many plays `fewest_plays` gives for each hand, on every core.

    `hands` is an iterable of hands, or an integer array with a row a hand and a column for each of
    the ranks 3456789TJQKA2BR.
    """
    if isinstance(hands, str | _core.ClimbingHand):
        raise TypeError("expected several hands; fewest_plays() takes one")
    counted = False
    if isinstance(hands, np.ndarray) and hands.dtype.kind not in "UOT":
        counted = True
        if hands.dtype.kind not in "iu" or hands.shape[1:] != (len(_RANKS),):
            raise _core.Error(
                f"an array of hands holds integers, with a column for each of {_RANKS}, "
                f"not {hands.dtype} in the shape {hands.shape}"
            )
    threads = all_cores() if threads is None else threads
    return _core.count_fewest_plays(_climbing(game), hands, counted, threads)
