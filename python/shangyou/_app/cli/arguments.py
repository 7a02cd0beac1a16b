"""The flags that commands share. They turn text into values; the library judges the values.

A type raises BadParameter, since Click 8.2 and 8.3 drop the message of a ValueError.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import partial
from typing import Any, TypeVar

import click

import shangyou as sy

_Command = TypeVar("_Command", bound=Callable[..., None])

NO_CARDS = "-"
_COUNT = re.compile(r"(-?(?:\d{1,3}(?:,\d{3})+|\d+(?:_\d+)*)(?:\.\d+)?(?:e\d\d?)?)([km]?)")
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}


def count(text: str | int) -> int:
    """A whole number as people write large ones: 2000000, 2,000,000, 2e6 or 2M."""
    match = _COUNT.fullmatch(str(text).strip().lower())
    if match:
        number = Decimal(match[1].replace(",", "")) * _SCALES[match[2]]
        if number == int(number):
            return int(number)
    raise click.BadParameter(f"{text!r} is not a whole number, such as 50000, 50k or 2M")


def words(text: str) -> list[str]:
    return re.findall(r"[^\s,，、]+", text)


def seats(text: str) -> list[int]:
    try:
        return [int(word) for word in words(text)]
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a list of seats, such as 0,2") from None


def split_plays(texts: Iterable[str]) -> list[str]:
    return [part.strip() for text in texts for part in text.replace("；", ";").split(";")]


def split_hands(texts: Iterable[str]) -> list[str]:
    """Hands given one by one, or joined by semicolons."""
    hands = split_plays(texts)
    if "" in hands:
        # A stray semicolon must not quietly add a seat that has already won.
        raise sy.NotationError(
            f"the hand of seat {hands.index('')} is blank: "
            f"write {NO_CARDS} for a seat with no cards, or remove the extra ';'"
        )
    return ["" if hand == NO_CARDS else hand for hand in hands]


def given(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that the user set, so that the library's defaults apply to the rest."""
    return {name: value for name, value in flags.items() if value not in (None, ())}


def flag_name(argument: str) -> str:
    return "--" + argument.replace("_", "-")


def default_of(function: Callable[..., object], argument: str) -> Any:
    """The library's default, for a flag's help to show."""
    return inspect.signature(function).parameters[argument].default


def setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise click.BadParameter(
            f"write {text!r} as NAME=VALUE; `shangyou rules GAME` lists the options"
        )
    return name.strip().replace("-", "_"), value.strip()


def together(*flags: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    def decorate(command: _Command) -> _Command:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return decorate


count_flag = partial(click.option, type=count, metavar="N")
file_flag = partial(click.option, type=click.Path(dir_okay=False), metavar="FILE")

# Past `after`, each flag is the argument of `Game.position` with the same name.
table_flags = together(
    click.option(
        "--after",
        multiple=True,
        metavar="MOVES",
        help="Play these first; repeat it, or join them with ';'.",
    ),
    click.option("--turn", type=int, metavar="SEAT", help="The seat to move.  [default: 0]"),
    click.option("--to-beat", metavar="CARDS", help="Climbing: the play on the table."),
    click.option("--by", type=int, metavar="SEAT", help="Climbing: who made that play."),
    click.option("--passed", type=seats, metavar="SEATS", help="Climbing: seats locked out."),
    click.option(
        "--finish-order", type=seats, metavar="SEATS", help="Climbing: seats out, in order."
    ),
    click.option("--bombs", type=int, metavar="N", help="Climbing: bombs played so far."),
    click.option("--pattern", metavar="NAME", help="Free kickers: what --to-beat was played as."),
    click.option(
        "--plays", type=seats, metavar="COUNTS", help="Spring: the landlord's, the peasants'."
    ),
    click.option(
        "--bonuses", type=seats, metavar="COUNTS", help="Pao De Kuai: each seat's bombs so far."
    ),
    click.option("--level", metavar="RANK", help="Sheng Ji and Guandan: the level.  [default: 2]"),
    click.option("--trump", metavar="SUIT", help="Sheng Ji: S, H, D, C or none.  [default: none]"),
    click.option("--dealer", type=int, metavar="SEAT", help="Sheng Ji: the dealer.  [default: 0]"),
    click.option("--kitty", metavar="CARDS", help="Sheng Ji: buried cards, all or some."),
    click.option("--points", type=int, metavar="N", help="Sheng Ji: the attackers' total so far."),
    click.option(
        "--trick",
        multiple=True,
        metavar="PLAYS",
        help="Sheng Ji: the plays on the table, lead first; repeat it, or join them with ';'.",
    ),
)

position_flags = together(
    click.option("--deal", type=int, metavar="SEED", help="Take a fresh deal instead of hands."),
    table_flags,
)
