"""`shangyou train`."""

from typing import Any

import click

import shangyou as sy
from shangyou._app.cli import arguments, output
from shangyou._app.cli.games import GameChoice, game_flags
from shangyou._app.cli.study import write_study


@click.command()
@click.argument("game")
@click.argument("path", metavar="FILE", type=click.Path(dir_okay=False))
@arguments.count_flag("-n", "--deals", default=arguments.default_of(sy.train, "deals"))
@click.option("--seed", default=0, metavar="N", help="Fixes the whole run.")
@click.option("--afresh", is_flag=True, help="Start from nothing, on a mix of house rules.")
@click.option("--mixed", is_flag=True, help="Go on with a mix of house rules, in full steps.")
@click.option(
    "--only", type=click.Choice(["play", "belief"]), help="Train only these of the networks."
)
@click.option("--checkpoint", metavar="FILE", help="Keep the run here, and resume from it.")
@game_flags
@output.json_flag
def train(choice: GameChoice, as_json: bool, **run: Any) -> None:
    """Train networks for your house rules, for the policies expert:FILE and search:FILE.

    \b
    shangyou train zhengshangyou ours.net --players 4 -o allow=trio
    shangyou simulate zhengshangyou --players 4 -o allow=trio --policy expert:ours.net
    """
    output.check_distinct({"FILE": run["path"], "--checkpoint": run["checkpoint"]})
    rules = choice.build()
    with output.progress("training", run["deals"]) as update:
        curve = sy.train(rules, progress=update, **run)
    write_study(curve, as_json)
