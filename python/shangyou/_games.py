"""Choosing a game, and the types of its values."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Any, Literal, TypeAlias, TypeVar, overload

from shangyou import _core
from shangyou._errors import Error, too_large

Game: TypeAlias = _core.ClimbingGame | _core.ShengjiGame | _core.GuandanGame
State: TypeAlias = _core.ClimbingState | _core.ShengjiState | _core.GuandanState
View: TypeAlias = _core.ClimbingView | _core.ShengjiView | _core.GuandanView
OpeningView: TypeAlias = (
    _core.ClimbingOpeningView | _core.ShengjiOpeningView | _core.GuandanOpeningView
)
Deals: TypeAlias = _core.ClimbingDeals | _core.ShengjiDeals | _core.GuandanDeals
Move: TypeAlias = _core.ClimbingMove | _core.ShengjiMove | _core.GuandanMove | _core.Bid
Hand: TypeAlias = _core.ClimbingHand | _core.ShengjiHand | _core.GuandanHand
TrumpOrder: TypeAlias = _core.ShengjiOrder
Cards: TypeAlias = str | Iterable[str | int]  # text, a hand, a move or a list of cards
# Typeshed's way to say "or None" without having every caller check for it.
MaybeNone: TypeAlias = Any

_Texts = TypeVar("_Texts")
_LONGEST_NAME = 100

# A game's deck, seats, phases, objectives and options. What differs between games comes from here.
description_of = lru_cache(_core.description)
checked_seat = _core.checked_seat
example_leads = _core.example_leads
readings = _core.readings


# The names are for type checkers alone: the core knows the games, and a test holds these to it.
@overload
def game(
    name: Literal[
        "zhengshangyou", "doudizhu", "puke", "paodekuai", "争上游", "斗地主", "扑克", "跑得快"
    ],
    **options: object,
) -> _core.ClimbingGame: ...
@overload
def game(
    name: Literal["shengji", "tractor", "升级", "拖拉机"], **options: object
) -> _core.ShengjiGame: ...
@overload
def game(name: Literal["guandan", "掼蛋"], **options: object) -> _core.GuandanGame: ...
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


def settle_jokers(texts: _Texts) -> _Texts:
    """The same texts with B and R for the jokers, if together they say which joker BJ is.

    They may be nested in lists, tuples and dicts. This is for texts that go to different calls.
    """
    settled: _Texts = _core.settle_jokers(texts)
    return settled


def keywords_of(method: Any) -> list[str]:
    """The arguments of a game's `position`, `view`, `opening_view`, `hand` or `deals`, in order."""
    game: Game = method.__self__
    return [*game._keywords[method.__name__]]


def checked_names(names: Iterable[str], players: int) -> tuple[str, ...]:
    if isinstance(names, str):
        raise TypeError("expected a list of names, not one text")
    found = tuple(islice(names, players + 1))
    for name in found:
        require(name, str, "a name as text")
        if len(name) > _LONGEST_NAME:
            message = f"a name has at most {_LONGEST_NAME} characters, not {len(name)}"
            raise too_large(message, "name", _LONGEST_NAME)
    if found and len(found) != players:
        message = f"give a name for each of the {players} seats, or no names"
        facts = {"argument": "names", "players": players, "given": len(found)}
        raise Error(message, code="one_for_each_seat", **facts)
    return tuple(map(str, found))


def require(value: object, kind: object, what: str) -> None:
    """Refuse a value of the wrong type in plain words, before it reaches the core."""
    if not isinstance(value, kind):  # type: ignore[arg-type]
        raise TypeError(f"expected {what}, not {type(value).__name__}")
