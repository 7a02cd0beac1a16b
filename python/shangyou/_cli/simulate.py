"""`shangyou simulate`."""

import math
from collections.abc import Sequence
from typing import Any

import click

import shangyou as sy
from shangyou._cli import arguments, output
from shangyou._cli.games import GameChoice, game_fields
from shangyou._cli.positions import position_fields
from shangyou._cli.report import write_hands, write_line


@click.command()
@click.argument("game")
@click.option(
    "-n",
    "--deals",
    type=arguments.count,
    default="100k",
    show_default=True,
    metavar="N",
    help="How many deals to play.",
)
@click.option(
    "--policies",
    "--policy",
    default="random",
    show_default=True,
    metavar="NAMES",
    help="One policy for all, or one a seat, such as greedy,random.",
)
@click.option("--seed", default=0, show_default=True, metavar="N", help="Fixes every deal.")
@click.option("--threads", type=int, metavar="N", help="[default: every core]")
@click.option("--replay", type=int, metavar="INDEX", help="Show this one deal, move by move.")
@arguments.game_flags
@output.json_flag
def simulate(
    game: str,
    deals: int,
    policies: str,
    seed: int,
    threads: int | None,
    replay: int | None,
    players: int | None,
    settings: Sequence[tuple[str, str]],
    as_json: bool,
) -> None:
    """Play many deals, and report how each seat did.

    \b
    shangyou simulate doudizhu --deals 10M
    shangyou simulate zhengshangyou --policies greedy,random
    """
    names = arguments.words(policies)
    rules = GameChoice(game, players, settings).build(len(names) if len(names) > 1 else None)
    if len(names) == 1:
        names *= rules.players
    run = {"policies": names, "seed": seed}
    if replay is not None:
        _show_deal(sy.replay(rules, replay, names, seed), {**run, "index": replay}, as_json)
        return
    with output.progress(counted=True) as display:
        task = display.add_task("playing", total=deals)
        summary = sy.simulate(
            rules,
            deals,
            names,
            seed,
            threads,
            arrays=False,
            progress=lambda done: display.update(task, completed=done),
        ).summary
    if as_json:
        by_seat = {name: [_fields(each) for each in row] for name, row in summary.rows.items()}
        overall = {name: _fields(each) for name, each in summary.overall.items()}
        output.write_json(
            {**game_fields(rules), **run, "deals": deals, "seats": by_seat, "overall": overall}
        )
        return
    output.write(f"{deals:,} deals of {rules.name}, seed {seed}, with 95% intervals")
    output.write_table(
        ["seat", "policy", *(name.replace("_", " ") for name in summary.rows)],
        (
            [seat, policy, *(_text(name, row[seat]) for name, row in summary.rows.items())]
            for seat, policy in enumerate(names)
        ),
    )
    for name, estimate in summary.overall.items():
        output.write(f"Mean {name.replace('_', ' ')}: {_text(name, estimate)}")


def _fields(estimate: sy.Estimate) -> dict[str, float | None]:
    # Too few deals leave an interval unbounded, and JSON has no infinity.
    numbers = {"mean": estimate.mean, "low": estimate.low, "high": estimate.high}
    return {name: number if math.isfinite(number) else None for name, number in numbers.items()}


def _text(name: str, estimate: sy.Estimate) -> str:
    style = ".2%" if name.endswith("share") else ".3f"
    # The interval of a share is lopsided near 0 and 1, so show its longer side.
    margin = max(estimate.high - estimate.mean, estimate.mean - estimate.low)
    return f"{estimate.mean:{style}} ± {margin:{style}}"


def _show_deal(record: sy.Record, run: dict[str, Any], as_json: bool) -> None:
    end = record.start.after(*record.moves)
    assert end.payoffs is not None
    if as_json:
        result = {"finish_order": end.finish_order, "payoffs": end.payoffs}
        played = [str(move) for move in record.moves]
        output.write_json({**position_fields(record.start), **run, "moves": played, **result})
        return
    write_hands(record.start)
    output.write()
    write_line(record.start, record.moves)
    output.write()
    output.write(f"Finishing order: {', '.join(map(str, end.finish_order))}")
    output.write(f"Payoffs by seat: {', '.join(f'{payoff:+}' for payoff in end.payoffs)}")
