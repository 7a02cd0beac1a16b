"""Choosing a game, and the types of its values."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, overload

from shangyou import _core

Game: TypeAlias = _core.ClimbingGame | _core.ShengjiGame
State: TypeAlias = _core.ClimbingState | _core.ShengjiState
View: TypeAlias = _core.ClimbingView | _core.ShengjiView
Deals: TypeAlias = _core.ClimbingDeals | _core.ShengjiDeals
Move: TypeAlias = _core.ClimbingMove | _core.ShengjiMove
Hand: TypeAlias = _core.ClimbingHand | _core.ShengjiHand
TrumpOrder: TypeAlias = _core.ShengjiOrder
Cards: TypeAlias = str | Iterable[str]  # text, a hand, a move or a list of cards


# For type checkers alone: the core knows the games, and a test holds these lists to it.
ClimbingName: TypeAlias = Literal["zhengshangyou", "doudizhu", "puke"]
ShengjiName: TypeAlias = Literal["shengji", "tractor"]


@overload
def game(name: ClimbingName, **options: object) -> _core.ClimbingGame: ...
@overload
def game(name: ShengjiName, **options: object) -> _core.ShengjiGame: ...
@overload
def game(name: str, **options: object) -> Game: ...
def game(name: str, **options: object) -> Game:
    """The game with this name, under these house rules.

    Raises RulesError for an unknown name or a bad option.
    """
    return _core.game(name, options)


def game_names() -> list[str]:
    """The names that `game` takes."""
    return _core.game_names()


def trump_order(level: str | int = "2", trump: str | None = None) -> TrumpOrder:
    """How Sheng Ji cards rank at this level, with this trump suit or none."""
    return _core.trump_order(level, trump)


def require(value: object, kind: object, what: str) -> None:
    """Refuse a value of the wrong type in plain words, before it reaches the core."""
    if not isinstance(value, kind):  # type: ignore[arg-type]
        raise TypeError(f"expected {what}, not {type(value).__name__}")
