"""Choosing a game, and the types of its values."""

from typing import TypeAlias

from shangyou import _core

Game: TypeAlias = _core.ClimbingGame
State: TypeAlias = _core.ClimbingState
Move: TypeAlias = _core.ClimbingMove
Hand: TypeAlias = _core.ClimbingHand


def game(name: str, **options: object) -> Game:
    """The game with this name, under these house rules."""
    return _core.game(name, options)


def require(value: object, kind: object, what: str) -> None:
    """Refuse a value of the wrong type in plain words, before it reaches the core."""
    if not isinstance(value, kind):  # type: ignore[arg-type]
        raise TypeError(f"expected {what}, not {type(value).__name__}")
