"""`shangyou rules`."""

from collections.abc import Sequence

import click

import shangyou as sy
from shangyou._app.cli import arguments, output
from shangyou._app.cli.families import family_of
from shangyou._app.cli.games import GameChoice, game_json, option_text
from shangyou._app.cli.moves import by_pattern


@click.command()
@click.argument("game", required=False)
@arguments.game_flags
@output.json_flag
def rules(
    game: str | None, players: int | None, settings: Sequence[tuple[str, str]], as_json: bool
) -> None:
    """List the games, or one game's options and patterns.

    \b
    shangyou rules
    shangyou rules zhengshangyou -o allow=trio,trio_pair
    """
    if game is None and players is None and not settings:
        _list_games(as_json)
    else:
        _describe(GameChoice(game, players, settings).build(), as_json)


def _list_games(as_json: bool) -> None:
    names = sy.game_names()
    if as_json:
        output.write_json({"games": names})
        return
    takes = ([name, sy.game(name).players, ", ".join(sy.game(name).options)] for name in names)
    output.write_table(["game", "players", "options"], takes)


def _describe(game: sy.Game, as_json: bool) -> None:
    takes, patterns = game.option_help, by_pattern(family_of(game).every_pattern(game))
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
