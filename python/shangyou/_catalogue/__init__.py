"""What the product says to players, in English and Simplified Chinese.

`words.json` gives each key both wordings. A key with `.one` after it is used when `count` is 1.
The engine words its errors in English, so `errors.json` has only the Chinese, by code.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Any

from shangyou._errors import Error, not_a_choice

LANGUAGES = {"en": "en", "zh": "zh-Hans"}  # each with its tag in HTML

language = ContextVar("language", default="en")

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


def template(key: str, facts: Mapping[str, object]) -> str:
    words = words_in(language.get())
    return words.get(f"{key}.one", words[key]) if facts.get("count") == 1 else words[key]


def word(key: str, /, **facts: object) -> str:
    """A whole number that is a `count` is written with its thousands apart."""
    shown = {**facts, "count": f"{facts['count']:,}"} if "count" in facts else facts
    return template(key, facts).format_map(shown)


def name_of(kind: str, name: object) -> str:
    """The wording of one of the engine's names, or the name itself if there is none."""
    return words_in(language.get()).get(f"{kind}.{name}", str(name))


def cards_text(cards: object) -> str:
    """A move or a hand, or its text."""
    return name_of("move", cards)


def worded(error: Error) -> str:
    """An error's message. It stays as it is if the catalogue cannot do better."""
    if language.get() == "zh":
        errors = _read("errors.json")
        facts = {name: _fact(name, value) for name, value in error.facts.items()}
        with suppress(KeyError):
            message: str = errors[error.code].format_map(facts)
            for place in _PLACES:
                if place in facts and f"{{{place}}}" not in errors[error.code]:
                    message = errors[f"at.{place}"].format_map(facts) + message
            return message
    return str(error)


def _fact(name: str, value: object) -> str:
    if isinstance(value, list | tuple):
        return word("list.comma").join(map(str, value))
    return name_of(_NAMED_FACTS[name], value) if name in _NAMED_FACTS else str(value)
