"""What bad input raises."""

import operator
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

_Kind = TypeVar("_Kind", bound="Error")


class Error(ValueError):
    """Bad input. `code` names the cause, and `facts` holds what a message about it needs."""

    def __init__(self, *args: object, code: str = "bad_input", **facts: Any) -> None:
        super().__init__(*args)
        self.code = code
        self.facts = facts


class RulesError(Error):
    """An unknown game or a bad option."""


class NotationError(Error):
    """Unreadable or ambiguous text."""


class PositionError(Error):
    """An impossible position."""


class IllegalMoveError(Error):
    """A move that breaks a rule."""


def placed(error: _Kind, place: str, **facts: Any) -> _Kind:
    """The same error, after words that say where it arose."""
    return type(error)(f"{place}{error}", code=error.code, **facts | error.facts)


def in_range(argument: str, value: int, low: int, high: int) -> int:
    """Any integer, NumPy's too, as an int. Raises Error unless it is from `low` to `high`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{argument} must be an integer, not {type(value).__name__}")
    if not low <= (number := operator.index(value)) <= high:
        raise Error(
            f"{argument} must be from {low} to {high}, not {number}",
            code="out_of_range",
            argument=argument,
            low=low,
            high=high,
            value=number,
        )
    return number


def bad_argument(message: str, argument: str, kind: type[Error] = Error) -> Error:
    return kind(message, code="bad_argument", argument=argument)


def too_large(message: str, argument: str, most: int, kind: type[Error] = Error) -> Error:
    return kind(message, code="too_large", argument=argument, most=most)


def not_a_choice(message: str, argument: str, value: object, choices: Iterable[str]) -> Error:
    facts = {"value": str(value)[:40], "choices": [*choices]}
    return Error(message, code="not_a_choice", argument=argument, **facts)


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Around the import of what only one of the package's extras installs, says how to get it."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"this needs {error.name}: pip install 'shangyou[{extra}]'"
        raise ModuleNotFoundError(message, name=error.name) from None
