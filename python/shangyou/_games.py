"""Choosing a game, and the types of its values."""

from typing import TypeAlias

from shangyou import _core

Game: TypeAlias = _core.ClimbingGame | _core.ShengjiGame
State: TypeAlias = _core.ClimbingState | _core.ShengjiState
View: TypeAlias = _core.ClimbingView | _core.ShengjiView
Deals: TypeAlias = _core.ClimbingDeals | _core.ShengjiDeals
Move: TypeAlias = _core.ClimbingMove | _core.ShengjiMove
Hand: TypeAlias = _core.ClimbingHand | _core.ShengjiHand
TrumpOrder: TypeAlias = _core.ShengjiOrder


def game(name: str, **options: object) -> Game:
    """The game with this name, under these house rules."""
    return _core.game(name, options)


def trump_order(level: str | int = "2", trump: str | None = None) -> TrumpOrder:
    """How Sheng Ji cards rank at this level, with this trump suit or none."""
    return _core.trump_order(level, trump)


def require(value: object, kind: object, what: str) -> None:
    """Refuse a value of the wrong type in plain words, before it reaches the core."""
    if not isinstance(value, kind):  # type: ignore[arg-type]
        raise TypeError(f"expected {what}, not {type(value).__name__}")
