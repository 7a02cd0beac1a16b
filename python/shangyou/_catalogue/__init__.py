"""What the product says to players, in English and Simplified Chinese.

`words.json` gives each key both wordings. A key with `.one` after it is used when `count` is 1.
The engine words its errors in English, so `errors.json` has only the Chinese, by code.

Chinese players name a seat by where it is from their own. So a wording's `{seat}号位` becomes 我,
上家 or the like, once the reader has a seat.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from shangyou import _core
from shangyou._errors import Error, not_a_choice

LANGUAGES = {"en": "en", "zh": "zh-Hans"}  # each with its tag in HTML

SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
JOKERS = {"B": "小王", "R": "大王"}


class Reader(NamedTuple):
    seat: int
    sides: Sequence[int]  # of every seat


language = ContextVar("language", default="en")
reader = ContextVar[Reader | None]("reader", default=None)

_NUMBERED_SEAT = re.compile(r"\{(\w+)\}号位")
_CARD = re.compile(r"([2-9TJQKABR])([SHDC]?)")
_CARDS = re.compile(r"((?:[2-9TJQKABR][SHDC]? ?)+)(?:\((\w+):(\w)\))?")  # with any reading

# The facts of an error that are names in the catalogue, and the start of their keys.
_NAMED_FACTS = {
    "game": "game",
    "option": "option",
    "pattern": "pattern",
    "expected": "pattern",
    "suit": "suit",
    "other_suit": "suit",
    "argument": "field",
}
_CARD_FACTS = {
    *[
        "bid",
        "card",
        "cards",
        "kickers",
        "left",
        "level",
        "rank",
        "shown",
        "to_beat",
        "tractors",
        "tried",
    ]
}
_PLACES = ("move_number", "line", "text")  # from the inside out


@cache
def _read(name: str) -> Any:
    return json.loads(files(__name__).joinpath(name).read_bytes())


@cache
def words_in(code: str) -> dict[str, str]:
    return {key: both[code] for key, both in _read("words.json").items() if code in both}


@contextmanager
def speaking(code: str) -> Iterator[None]:
    if code not in [*LANGUAGES]:
        message = f"lang must be {' or '.join(LANGUAGES)}, not {str(code)[:40]!r}"
        raise not_a_choice(message, "lang", code, LANGUAGES)
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


def sit_at(seat: int, sides: Sequence[int]) -> None:
    """For the rest of a command or a request, seats are named as that one's player would."""
    reader.set(Reader(seat, sides))


@contextmanager
def seated(seat: int, sides: Sequence[int]) -> Iterator[None]:
    token = reader.set(Reader(seat, sides))
    try:
        yield
    finally:
        reader.reset(token)


def template(key: str, facts: Mapping[str, object]) -> str:
    words = words_in(language.get())
    text = words.get(f"{key}.one", words[key]) if facts.get("count") == 1 else words[key]
    return _with_seats(text, facts)


def _with_seats(text: str, facts: Mapping[str, object]) -> str:
    if (me := reader.get()) is None:
        return text

    def named(found: re.Match[str]) -> str:
        seat, players = facts[found[1]], len(me.sides)
        is_seat = isinstance(seat, int) and 0 <= seat < players
        return seat_ahead(int(str(seat)) - me.seat, players) if is_seat else found[0]

    return _NUMBERED_SEAT.sub(named, text)


def seat_ahead(steps: int, players: int) -> str:
    """The seat that is so many turns after the reader's."""
    ahead, behind = steps % players, -steps % players
    if ahead == behind:
        return word("seat.own" if not ahead else "seat.rival" if players == 2 else "seat.opposite")
    key, count = ("seat.ahead", ahead) if ahead < behind else ("seat.behind", behind)
    return words_in(language.get()).get(f"{key}.{count}") or word(key, count=count)


def side_name(side: int) -> str:
    if (me := reader.get()) is None or language.get() != "zh":
        return word(f"side.{side}")
    return word("side.own" if side == me.sides[me.seat] else "side.other")


def word(key: str, /, **facts: object) -> str:
    """A whole number that is a `count` is written with its thousands apart."""
    shown = {**facts, "count": f"{facts['count']:,}"} if "count" in facts else facts
    return template(key, facts).format_map(shown)


def name_of(kind: str, name: object) -> str:
    """The wording of one of the engine's names, or the name itself if there is none."""
    return words_in(language.get()).get(f"{kind}.{name}", str(name))


def rank_text(rank: str) -> str:
    return JOKERS.get(rank) or rank.replace("T", "10")


def cards_text(cards: object) -> str:
    """A move, a hand or a card, or its text. What it gives can be typed back in.

    English keeps the notation of the manual. Chinese has the cards as they are printed.
    """
    text = str(cards)
    if isinstance(cards, _core.Bid):
        return name_of("bid", text)
    if isinstance(cards, _core.ShengjiMove) and not len(cards):  # nobody passes in a trick
        return word("bid.no_trump")
    if language.get() != "zh" or not (found := _CARDS.fullmatch(text)):
        return name_of("move", text)
    faces = [SUITS.get(suit, "") + rank_text(rank) for rank, suit in _CARD.findall(found[1])]
    shown = (" " * any(len(face) > 1 for face in faces)).join(faces)
    if found[2]:
        shown += f"（{name_of('pattern', found[2])}：{rank_text(found[3])}）"
    return shown


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def worded(error: Error) -> str:
    """An error's message. It stays as it is if the catalogue cannot do better."""
    if language.get() == "zh":
        errors = _read("errors.json")
        facts = {name: _fact(name, value) for name, value in error.facts.items()}
        with suppress(KeyError):
            message: str = _with_seats(errors[error.code], error.facts).format_map(facts)
            for place in _PLACES:
                if place in facts and f"{{{place}}}" not in errors[error.code]:
                    message = errors[f"at.{place}"].format_map(facts) + message
            return message
    return str(error)


def _fact(name: str, value: object) -> str:
    if isinstance(value, list | tuple):
        return word("list.comma").join(_fact(name, each) for each in value)
    if name in _CARD_FACTS:
        return cards_text(value)
    return name_of(_NAMED_FACTS[name], value) if name in _NAMED_FACTS else str(value)
