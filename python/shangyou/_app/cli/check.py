"""`shangyou check`."""

import json
from typing import BinaryIO

import click

import shangyou as sy
from shangyou._app.cli import output, report
from shangyou._app.cli.games import option_text
from shangyou._catalogue import language, word
from shangyou._errors import too_large

_MOST_BYTES = 1 << 28


@click.command()
@click.argument("file", type=click.File("rb"))
@output.lang_flag
def check(file: BinaryIO) -> None:
    """Verify a strategy against every defence, by the rules alone.

    \b
    shangyou solve doudizhu KK5543 225543 --strategy --json > plan.json
    shangyou check plan.json
    """
    text = file.read(_MOST_BYTES + 1)
    if len(text) > _MOST_BYTES:
        raise too_large(f"a strategy has at most {_MOST_BYTES:,} bytes", "file", _MOST_BYTES)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise sy.Error(f"{file.name!r} is not JSON: {error}", code="damaged") from None
    if isinstance(data, dict):
        data = data.get("strategy", data)
    if not isinstance(data, dict) or data.get("kind") != "strategy":
        raise sy.Error(f"{file.name!r} holds no strategy; `solve --strategy --json` writes one")
    with output.progress(word("cli.checking")):
        strategy = sy.from_dict(data)
    if not strategy.complete:
        raise sy.Error("the strategy is unfinished, so it proves nothing", code="unsolved")
    game = strategy.state.game
    usual = sy.game(game.name).options
    changed = (
        f"{name}={option_text(it)}" for name, it in game.options.items() if it != usual[name]
    )
    output.write(" ".join([game.name, *changed]))
    report.write_hands(strategy.state)
    output.write(strategy.outline(language.get())[0].rstrip(":："))
    output.write(word("strategy.checked", count=strategy.decisions))
