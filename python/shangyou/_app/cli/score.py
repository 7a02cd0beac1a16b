"""`shangyou score`."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import accumulate

import click

import shangyou as sy
from shangyou._app.cli import arguments, output
from shangyou._app.cli.games import GameChoice, game_flags, game_json
from shangyou._app.cli.report import SIDES
from shangyou._pictures.phrases import standing


def _argument(text: str) -> str:
    """Unknown flags arrive as arguments, so that a negative total needs no `--` before it."""
    if re.match(r"-\D", text):
        flags = [name for flag in score.params for name in flag.opts]
        raise click.NoSuchOption(text, possibilities=get_close_matches(text, flags))
    return text


def _total(text: str) -> int:
    return int(click.INT(_argument(text).replace("−", "-")))


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("game", type=_argument)
@click.argument("points", nargs=-1, type=_total)
@click.option("--dealer", default=0, metavar="SEAT", help="The first dealer.")
@click.option(
    "--levels",
    default="2,2",
    metavar="EVEN,ODD",
    help="The levels of the even and the odd seats at the start.",
)
@game_flags
@output.json_flag
def score(
    choice: GameChoice, points: Sequence[int], dealer: int, levels: str, as_json: bool
) -> None:
    """Score a Sheng Ji match from the attackers' total in each round.

    \b
    shangyou score tractor 35 80 120
    shangyou score shengji --dealer 1 --levels 5,J -10
    """
    rules = choice.build()
    start = sy.Score(rules, dealer, arguments.words(levels))
    scores = list(accumulate(points, sy.Score.after, initial=start))
    end = scores[-1]
    if as_json:
        result = {"dealer": end.dealer, "levels": end.levels, "winner": end.winner}
        output.write_json({**game_json(rules), "points": points, **result})
        return
    if points:
        rounds = enumerate(zip(scores[:-1], points, scores[1:], strict=True), 1)
        output.write_table(
            ["round", "dealer", "points", *SIDES],
            ([number, old.dealer, total, *new.levels] for number, (old, total, new) in rounds),
        )
    output.write(standing(end))
