"""Rebuilds pickled values through the checked constructors. Pickles name `load`, so it stays."""

from collections.abc import Callable
from typing import Any

import shangyou as sy
from shangyou import _core

_VERSION = 1
_BUILDERS: dict[str, Callable[..., object]] = {
    "game": _core.game,
    "state": lambda game, arguments: game.position(**arguments),
    "view": lambda game, arguments: game.view(**arguments),
    "deals": lambda game, arguments: game.deals(**arguments),
    "climbing hand": _core.climbing_hand,
    "climbing move": _core.climbing_move,
    "trump order": _core.trump_order,
    "shengji hand": _core.shengji_hand,
    "shengji move": _core.shengji_move,
    "match": lambda game, seed, index, moves, revokes: sy.Record(
        sy.Match(game, seed, index), moves, revokes=revokes
    ).states()[-1],
    "score": lambda game, dealer, levels, points: sy.Score(game, dealer, levels).after(*points),
    "solution": lambda *facts: sy._solve.restored_solution(*facts),
    "run": lambda *stored: sy._storage.build(sy._storage.Stored(*stored)),
    "move values": lambda state, values: sy._solve.MoveValues(state, values),
}


def reduced(kind: str, *arguments: object) -> tuple[Any, ...]:
    """What `__reduce__` returns."""
    return load, (_VERSION, kind, *arguments)


def load(version: int, kind: str, *arguments: Any) -> object:
    try:
        if version != _VERSION:
            raise _core.Error(
                f"this pickle has version {version!r:.20}; only {_VERSION} can be read here"
            )
        return _BUILDERS[kind](*arguments)
    except _core.Error:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        named = f" of a {kind!r:.40}" if isinstance(kind, str) else ""
        raise _core.Error(f"this pickle{named} is damaged") from error
