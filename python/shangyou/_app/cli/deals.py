"""Constrained deals from the command line's flags."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

import click

import shangyou as sy
from shangyou._app.cli import arguments
from shangyou._app.cli.positions import foreign_flags, refuse_foreign

ROUND_FLAGS = ("level", "trump", "dealer")
_CONSTRAINT = re.compile(
    r"\s*(\d{1,3})\s*:\s*(holds|lacks|bombs|trumps|points)\s*=(.+)", re.IGNORECASE
)
_AMOUNT = re.compile(r"\s*(\d{1,9})\s*(?:[-–~]\s*(\d{1,9})\s*)?")


def _constraint(text: str) -> tuple[str, int, object]:
    found = _CONSTRAINT.fullmatch(unicodedata.normalize("NFKC", text))
    if not found:
        raise click.BadParameter(
            f"write {text!r} as SEAT:NAME=VALUE, with the name holds, lacks, bombs, trumps or "
            "points"
        )
    seat, name, value = int(found[1]), found[2].lower(), found[3]
    if name in ("holds", "lacks"):
        return name, seat, value
    if not (amount := _AMOUNT.fullmatch(value)):
        raise click.BadParameter(f"{name} takes a least number, or a range such as 8-10")
    return name, seat, (int(amount[1]), int(amount[2])) if amount[2] else int(amount[1])


given_flag = click.option(
    "--given",
    type=_constraint,
    multiple=True,
    metavar="SEAT:NAME=VALUE",
    help="Only such deals, as in 0:holds=BR, 0:lacks=2, 1:bombs=1 or 2:trumps=8-10; repeatable.",
)
opening_flag = click.option(
    "--opening",
    type=click.Choice(["fixed", "policy"], case_sensitive=False),
    default="fixed",
    help="Sheng Ji: who names trump and buries, a fixed rule or the policies.",
)
deal_flags = arguments.together(
    given_flag,
    click.option("--level", metavar="RANK", help="Sheng Ji and Guandan: the level.  [default: 2]"),
    click.option(
        "--trump", metavar="SUIT", help="Sheng Ji: S, H, D, C or none.  [default: as named]"
    ),
    click.option(
        "--dealer", type=int, metavar="SEAT", help="Sheng Ji.  [default: who names trump]"
    ),
)


def take_deal_flags(flags: dict[str, Any]) -> dict[str, Any]:
    """Those that are set, out of a command's flags."""
    return arguments.given({name: flags.pop(name) for name in ("given", *ROUND_FLAGS)})


def build_deals(game: sy.Game, flags: Mapping[str, Any]) -> sy.Game | sy.Deals:
    keywords = {name: flags[name] for name in ROUND_FLAGS if name in flags}
    if "level" in keywords.keys() & game.options.keys():
        game = sy.game(game.name, **game.options | {"level": keywords.pop("level")})
    refuse_foreign(game, keywords, game.deals)
    for name, seat, value in flags.get("given", ()):
        if foreign_flags([name], game.deals):
            raise sy.Error(f"--given {name} does not apply to {game.name}")
        if seat in keywords.setdefault(name, {}):
            raise sy.Error(f"--given sets {name} twice for seat {seat}")
        keywords[name][seat] = value
    return game.deals(**keywords) if keywords else game
