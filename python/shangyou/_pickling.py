"""Pickles of every release. They name `load` in this module, so both stay where they are."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

from shangyou import _core
from shangyou._errors import Error

_VERSION = 1


def view_from(game: Any, arguments: Mapping[str, Any], unwound: Any = None) -> Any:
    """`unwound` is an earlier view and the moves since, which are the history."""
    view = game.view(**arguments)
    return view if unwound is None else view._with_history_of(unwound[0].after(*unwound[1]))


_BUILDERS: dict[str, Callable[..., object]] = {
    "game": _core.game,
    "state": lambda game, arguments: game.position(**arguments),
    "view": view_from,
    "opening view": lambda game, arguments: game.opening_view(**arguments),
    "deals": lambda game, arguments: game.deals(**arguments),
    "climbing hand": _core.climbing_hand,
    "climbing move": _core.climbing_move,
    "bid": _core.bid,
    "trump order": _core.trump_order,
    "shengji hand": _core.shengji_hand,
    "shengji move": _core.shengji_move,
}

# The modules in which release 0.1.0 defined the public classes and functions.
_FORMER_MODULES = [
    *("_advice", "_batch", "_experiments", "_fewest", "_match", "_puzzles", "_record", "_review"),
    *("_simulate", "_solve", "_storage", "_study", "_summary"),
]


def register(kind: str, builder: Callable[..., object]) -> None:
    """Say how `load` rebuilds a kind of value, which must be through a checked constructor."""
    _BUILDERS[kind] = builder


def reduced(kind: str, *arguments: object) -> tuple[Any, ...]:
    """What `__reduce__` returns."""
    return load, (_VERSION, kind, *arguments)


def load(version: int, kind: str, *arguments: Any) -> object:
    try:
        if version != _VERSION:
            raise Error(
                f"this pickle has version {version!r:.20}; only {_VERSION} can be read here",
                code="unknown_version",
                readable=_VERSION,
            )
        return _BUILDERS[kind](*arguments)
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
    pictures = import_module("shangyou._pictures")
    vars(pictures).update(to_html=public["to_html"], to_svg=public["to_svg"])
