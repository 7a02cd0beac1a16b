"""`shangyou advise`."""

from collections.abc import Sequence
from typing import Any

import click

import shangyou as sy
from shangyou._app.cli import arguments, output, report
from shangyou._app.cli.arguments import given, split_hands, split_plays
from shangyou._app.cli.games import GameChoice, game_flags, game_json
from shangyou._app.cli.move_log import saying_how_to_join
from shangyou._app.cli.views import build_start, view_flags
from shangyou._app.fields import advice_fields
from shangyou._catalogue import word

_ADVICE_FLAGS = ("samples", "seed", "objective", "node_limit", "time_limit", "threads", "weights")


@click.command()
@click.argument("game")
@click.argument("hands", nargs=-1)
@view_flags
@game_flags
@arguments.position_flags
@arguments.count_flag("-n", "--samples", help="Worlds to weigh.")
@click.option("--seed", type=int, metavar="N", help="Fixes the worlds.  [default: 0]")
@click.option(
    "--objective", metavar="NAME", help="win, place or payoff; in Sheng Ji, points or win."
)
@arguments.count_flag("--node-limit", help="Limits the solver.")
@click.option("-t", "--time-limit", type=float, metavar="SECONDS", help="Think for this long.")
@click.option("--threads", type=int, metavar="N", help="[default: every core]")
@click.option(
    "--weights",
    type=click.Path(exists=True, dir_okay=False),
    metavar="FILE",
    help="Use these networks, from `shangyou train`.",
)
@output.lang_flag
@output.json_flag
def advise(
    choice: GameChoice, hands: Sequence[str], no_belief: bool, as_json: bool, **flags: Any
) -> None:
    """Weigh your moves without seeing the other hands.

    Give your hand and the moves so far. Given a whole position, it advises the seat to move from
    what that seat knows. In Sheng Ji, a hand that includes the kitty asks what to bury, and
    --naming which suit to name. In Dou Dizhu, --bidding asks what to bid.

    \b
    shangyou advise doudizhu 3355678899TJQKA22 --seat 1 --moves 44 --shown 4KR
    shangyou advise doudizhu 3355678899TJQKA22 --seat 1 --moves 44 --bids 0:3 --lacks 2:BR
    shangyou advise doudizhu 3355678899TJQKA22 --bidding
    shangyou advise tractor --deal 1 --objective win
    shangyou advise tractor "2S 2H 5S 9S KS KS AS 4D R" --naming
    """
    request = given({name: flags.pop(name) for name in _ADVICE_FLAGS})
    start = build_start(choice, split_hands(hands), given(flags))
    view = start.view(start.turn or 0) if isinstance(start, sy.State) else start
    with output.progress(word("cli.weighing")), saying_how_to_join(split_plays(flags["moves"])):
        advice = sy.advise(view, belief=not no_belief, **request)
    if as_json:
        output.write_json({**game_json(view.game), "seat": view.seat, **advice_fields(advice)})
    else:
        report.write_advice(advice)
