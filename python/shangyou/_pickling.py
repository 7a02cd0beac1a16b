"""Pickles of every release. They name `load` in this module, so both stay where they are."""

import sys
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from shangyou import _core
from shangyou._errors import Error
from shangyou._stored.migration import as_played, check_version, migrated, under, version_of

_PLAYED = ("state", "view", "match")  # kinds whose first argument is their game
_PROVED = ("solution", "move values")  # it is a state, or a tuple that starts with one


def view_from(game: Any, arguments: Mapping[str, Any], unwound: Any = None) -> Any:
    """`unwound` is an earlier view and the moves since, which are the history."""
    view = game.view(**arguments)
    if unwound is None:
        return view
    first, moves = unwound
    return view._with_history_of(under(game, first).after(*moves))


_BUILDERS: dict[str, Callable[..., object]] = {
    "game": _core.game,
    "state": lambda game, arguments: game.position(**arguments),
    "view": view_from,
    "opening view": lambda game, arguments: game.opening_view(**arguments),
    "deals": lambda game, arguments: game.deals(**arguments),
    "climbing hand": _core.climbing_hand,
    "climbing move": _core.climbing_move,
    "guandan hand": _core.guandan_hand,
    "guandan move": _core.guandan_move,
    "bid": _core.bid,
    "trump order": _core.trump_order,
    "shengji hand": _core.shengji_hand,
    "shengji move": _core.shengji_move,
}

# Pickles of release 0.1.0 name the classes of results in the modules that then defined them.
_FORMER_MODULES = ["_advice", "_puzzles", "_record", "_review", "_study", "_summary", "_tables"]


def register(kind: str, builder: Callable[..., object]) -> None:
    """Say how `load` rebuilds a kind of value, which must be through a checked constructor."""
    _BUILDERS[kind] = builder


def reduced(kind: str, *arguments: Any) -> tuple[Any, ...]:
    """What `__reduce__` returns."""
    version = version_of(_game_in(arguments[0])) if kind in _PLAYED + _PROVED else 1
    return load, (version, kind, *arguments)


def _game_in(first: Any) -> Any:
    return _game_in(first[0]) if isinstance(first, tuple) else getattr(first, "game", first)


def _as_proved(version: int, first: Any) -> Any:
    """A value may rest on any follow that was legal then, so its state keeps those rules."""
    if isinstance(first, tuple):
        return _as_proved(version, first[0]), *first[1:]
    return under(as_played(version, first.game), first)


def load(version: int, kind: str, *arguments: Any) -> object:
    try:
        check_version(version, "this pickle")
        build, (first, *rest) = _BUILDERS[kind], arguments
        if kind in _PLAYED:
            return migrated(version, first, lambda game: build(game, *rest))
        return build(_as_proved(version, first) if kind in _PROVED else first, *rest)
    except Error:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        named = f" of a {kind!r:.40}" if isinstance(kind, str) else ""
        raise Error(f"this pickle{named} is damaged", code="damaged") from error


def publish(public: Mapping[str, Any]) -> None:
    """Have new pickles name these classes and functions publicly, and old pickles find them."""
    for name, value in public.items():
        if getattr(value, "__name__", None) == name:
            value.__module__ = "shangyou"
    former = ModuleType("shangyou._former")
    vars(former).update(public, Row=public["AdviceRow"])
    sys.modules.update({f"shangyou.{name}": former for name in _FORMER_MODULES})
