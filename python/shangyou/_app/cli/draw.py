"""`shangyou draw`."""

from collections.abc import Sequence
from typing import Any

import click

import shangyou as sy
from shangyou._app.cli import arguments, output
from shangyou._app.cli.arguments import flag_name, given, split_hands
from shangyou._app.cli.games import GameChoice, game_flags
from shangyou._app.cli.positions import build_position, foreign_flags
from shangyou._catalogue import language


@click.command()
@click.argument("game")
@click.argument("hands", nargs=-1)
@click.option("--svg", "path", required=True, metavar="FILE", help="The picture to write.")
@click.option("--seat", type=int, metavar="SEAT", help="Show only what this seat knows.")
@click.option("--name", "names", multiple=True, metavar="NAME", help="Repeat it for each seat.")
@game_flags
@arguments.position_flags
@output.lang_flag
def draw(
    choice: GameChoice,
    hands: Sequence[str],
    path: str,
    seat: int | None,
    names: Sequence[str],
    **flags: Any,
) -> None:
    """Draw a hand, a position or one seat's view of it.

    \b
    shangyou draw doudizhu KK5543 225543 --svg endgame.svg
    shangyou draw tractor --deal 1 --seat 2 --svg view.svg
    """
    output.check_distinct({"--svg": path})
    cards = split_hands(hands)
    if len(cards) == 1:
        hand = _hand(choice.build(), cards[0], given({**flags, "seat": seat, "name": names}))
        sy.to_svg(hand, path)
    else:
        state = build_position(choice, cards, flags)
        sy.to_svg(
            state if seat is None else state.view(seat), path, names=names, lang=language.get()
        )


def _hand(game: sy.Game, cards: str, flags: dict[str, Any]) -> sy.Hand:
    foreign = foreign_flags(flags, game.hand)
    if stray := [name for name in flags if name in foreign]:
        raise sy.Error(f"{flag_name(stray[0])} does not apply to one {game.name} hand")
    return game.hand(cards, **flags)
