"""`shangyou study` and its experiments."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

import shangyou as sy
from shangyou._app.cli import arguments, cluster, output
from shangyou._app.cli.deals import build_deals, deal_flags, opening_flag, take_deal_flags
from shangyou._app.cli.games import GameChoice, game_flags, game_json
from shangyou._app.cli.positions import position_fields
from shangyou._app.cli.report import write_hands
from shangyou._app.cli.simulate import estimate_fields, estimate_text
from shangyou._errors import needing
from shangyou._stored.files import PICTURES, check_writable, replacing, results

_Settings = Sequence[tuple[str, str]]


@click.group(no_args_is_help=False)
def study() -> None:
    """Run an experiment: patterns, fewest, tournament, edge or puzzles.

    \b
    shangyou study patterns doudizhu
    shangyou study fewest doudizhu 3334567899TJQKA2B
    shangyou study tournament tractor greedy random
    shangyou study edge zhengshangyou allow=trio pass_locks=true
    shangyou study puzzles doudizhu --players 2 --cards 6
    """


def _run_flags(deals: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    file = click.Path(dir_okay=False, writable=True, path_type=Path)
    return arguments.together(
        arguments.count_flag("-n", "--deals", default=deals),
        click.option("--seed", default=0, metavar="N", help="Fixes every deal."),
        click.option("--threads", type=int, metavar="N", help="[default: every core]"),
        click.option("--save", type=file, help="Also write a file for sy.load()."),
        click.option("--plot", type=file, help="Also draw the result, as .svg, .png or .pdf."),
        cluster.scheduler_flag,
        game_flags,
        deal_flags,
        output.json_flag,
    )


def _run(
    experiment: Callable[..., sy.Study | sy.Puzzles],
    save: Path | None,
    plot: Path | None,
    scheduler: str | None,
    as_json: bool,
    kind: str = "study",
    **run: Any,
) -> None:
    """Refuses the files that cannot be written before any time goes on the experiment."""
    output.check_distinct({"--save": save, "--plot": plot})
    if save:
        check_writable(save, results(kind))
    if plot:
        if (form := plot.suffix.lower().removeprefix(".")) not in PICTURES:
            raise sy.Error(f"--plot writes .svg, .png or .pdf, not {plot.name!r}")
        check_writable(plot, PICTURES[form])
        with needing("plot"):
            from matplotlib.figure import Figure
    with cluster.connected(scheduler) as client, output.progress("playing"):
        result = experiment(**run, executor=client)
    if save:
        result.save(save)
    if plot:
        figure = Figure(layout="constrained")
        result.plot(ax=figure.subplots())
        with replacing(plot, PICTURES[form]) as file:
            figure.savefig(file, format=form)
    if isinstance(result, sy.Study):
        write_study(result, as_json)
    else:
        _write_puzzles(result, as_json)


def _dealt(choice: GameChoice, run: dict[str, Any]) -> sy.Game | sy.Deals:
    """Takes the flags that it uses out of `run`."""
    return build_deals(choice.build(), take_deal_flags(run))


def write_study(result: sy.Study, as_json: bool) -> None:
    rows = result.rows
    if as_json:
        cells = {
            label: {name: estimate_fields(row[name]) for name in row} for label, row in rows.items()
        }
        output.write_json({"settings": result.settings, "rows": cells})
        return
    output.write(f"{result.title}, seed {result.settings['seed']}, with 95% intervals")
    for note in result.notes:
        output.write(note)
    output.write_table(
        ["", *(name.replace("_", " ") for name in next(iter(rows.values())))],
        (
            [output.printable(label)]
            + [estimate_text(name if "payoff" in name else "share", row[name]) for name in row]
            for label, row in rows.items()
        ),
    )


def _write_puzzles(found: sy.Puzzles, as_json: bool) -> None:
    for state, move, deal in found:
        if as_json:
            output.write_json({**position_fields(state), "move": str(move), "index": deal})
            continue
        write_hands(state)
        output.write(f"Only {move} wins (deal {deal}).\n")
    if not as_json:
        output.write(repr(found))
    elif found.undecided:
        click.echo(repr(found), err=True)


@study.command()
@click.argument("game")
@_run_flags("1M")
def patterns(choice: GameChoice, **run: Any) -> None:
    """How often a deal holds each pattern."""
    source = _dealt(choice, run)
    _run(partial(sy.pattern_frequencies, source), **run)


@study.command()
@click.argument("game")
@click.argument("hand", nargs=-1, required=True)
@game_flags
@output.json_flag
def fewest(choice: GameChoice, hand: Sequence[str], as_json: bool) -> None:
    """The fewest plays that empty a hand."""
    rules = choice.build()
    plays = sy.fewest_plays(rules, " ".join(hand))
    if as_json:
        output.write_json({**game_json(rules), "plays": [str(play) for play in plays]})
        return
    output.write_table(["play", "pattern"], ([play, play.pattern] for play in plays))
    output.write(f"Fewest plays: {len(plays)}")


@study.command()
@click.argument("game")
@click.argument("policies", nargs=-1, required=True)
@opening_flag
@_run_flags("10k")
def tournament(choice: GameChoice, policies: Sequence[str], **run: Any) -> None:
    """Policies against each other on the same deals."""
    source = _dealt(choice, run)
    _run(partial(sy.tournament, source, arguments.words(" ".join(policies))), **run)


@study.command()
@click.argument("game")
@click.argument("rules", nargs=-1, type=arguments.setting, metavar="[NAME=VALUE]...")
@click.option("--policy", default="greedy", help="Plays every seat.")
@opening_flag
@_run_flags("100k")
def edge(choice: GameChoice, rules: _Settings, **run: Any) -> None:
    """How each house rule changes the first player's edge."""
    games = {choice.usual().name: choice.build()}
    for name, value in rules:
        seats = None if name == "players" else choice.players
        varied = replace(choice, players=seats, settings=[*choice.settings, (name, value)])
        games[f"{name}={value}"] = varied.build()
    flags = take_deal_flags(run)
    sources = {label: build_deals(each, flags) for label, each in games.items()}
    _run(partial(sy.first_player_edge, sources), **run)


@study.command()
@click.argument("game")
@click.option("--cards", type=int, required=True, metavar="N", help="In each hand.")
@arguments.count_flag(
    "--node-limit",
    default=arguments.default_of(sy.find_puzzles, "node_limit"),
    help="For each endgame.",
)
@_run_flags("1k")
def puzzles(choice: GameChoice, **run: Any) -> None:
    """Endgames with exactly one winning first move."""
    source = _dealt(choice, run)
    _run(partial(sy.find_puzzles, source), kind="puzzles", **run)
