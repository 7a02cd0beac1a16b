"""`shangyou rules`."""

from collections.abc import Sequence

import click

import shangyou as sy
from shangyou._app.cli import output
from shangyou._app.cli.games import GameChoice, game_flags, game_json, option_text
from shangyou._app.cli.moves import by_pattern
from shangyou._games import description_of, example_leads


@click.command()
@click.argument("game", required=False)
@game_flags
@output.json_flag
def rules(choice: GameChoice, as_json: bool) -> None:
    """List the games, or one game's options and patterns.

    \b
    shangyou rules
    shangyou rules zhengshangyou -o allow=trio,trio_pair
    """
    if choice == GameChoice(None, None, ()):
        _list_games(as_json)
    else:
        _describe(choice.build(), as_json)


def _list_games(as_json: bool) -> None:
    names = sy.game_names()
    if as_json:
        output.write_json({"games": names})
        return
    takes = ([name, sy.game(name).players, ", ".join(sy.game(name).options)] for name in names)
    output.write_table(["game", "players", "options"], takes)


def _every_pattern(game: sy.Game) -> Sequence[sy.Move]:
    """The leads of a hand that holds whatever the rules let one play."""
    if not isinstance(game, sy.ShengjiGame):
        return example_leads(game)
    hands = ["KH AH", *(f"{rank}S {rank}C" for rank in "34567")][: game.players]
    return game.position(
        [hand.split() * description_of(game).decks for hand in hands]
    ).legal_moves()


def _describe(game: sy.Game, as_json: bool) -> None:
    takes, patterns = game.option_help, by_pattern(_every_pattern(game))
    examples = {name: str(leads[0]) for name, leads in patterns.items()}
    if as_json:
        output.write_json({**game_json(game), "takes": takes, "patterns": examples})
        return
    output.write_table(
        ["option", "value", "takes"],
        ([name, option_text(game.options[name]), text] for name, text in takes.items()),
    )
    output.write()
    output.write_table(["pattern", "example"], examples.items())
