"""`shangyou review`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import click

import shangyou as sy
from shangyou._cli import arguments, output
from shangyou._cli.arguments import default_of
from shangyou._cli.games import game_json
from shangyou._cli.positions import moves_text
from shangyou._phrases import outcome

_MOST_SHOWN = 5  # of the better moves
_VALUES = {
    "win": "say whether the mover's side can force a win",
    "place": "are the place that the mover can force",
    "payoff": "are the mover's payoff under perfect play",
    "points": "are the attackers' final points under perfect play",
}


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(exists=True, dir_okay=False))
@click.option(
    "-t",
    "--time-limit",
    default=default_of(sy.review, "time_limit"),
    show_default=True,
    metavar="SECONDS",
    help="For the whole review.",
)
@arguments.objective_flag
@click.option(
    "--mistakes", "only_mistakes", is_flag=True, help="List the mistakes and costly moves alone."
)
@click.option(
    "--memory-mb",
    default=default_of(sy.review, "memory_mb"),
    metavar="MB",
    help="Limits the solver's tables.",
)
@click.option("--threads", default=1, show_default=True, metavar="N")
@output.html_flag
@output.json_flag
def review(path: str, only_mistakes: bool, html: str | None, as_json: bool, **search: Any) -> None:
    """Judge each move of a saved game from the mover's view, and solve its ending.

    \b
    shangyou simulate doudizhu --policy greedy --replay 0 --save game.yaml
    shangyou review game.yaml
    """
    output.check_distinct({"the record": path, "--html": html})
    record = sy.load_record(path)
    with output.progress(counted=False) as display:
        display.add_task("reviewing", total=None)
        result = sy.review(record, **search)
    if as_json:
        output.write_json(_fields(result, only_mistakes))
    else:
        _write(result, only_mistakes)
    if html is not None:
        sy.to_html(result, html)


def _listed(result: sy.Review, only_mistakes: bool) -> list[sy.ReviewRow]:
    poor = {row.index for row in result.mistakes + result.costly}
    return [row for row in result.rows if row.index in poor or not only_mistakes]


def _fields(result: sy.Review, only_mistakes: bool) -> dict[str, Any]:
    rows = [
        {
            **vars(row),
            "move": str(row.move),
            "better": [str(move) for move in row.better],
            "advised": None if row.advised is None else str(row.advised),
        }
        for row in _listed(result, only_mistakes)
    ]
    return {
        **game_json(result.record.start.game),
        "names": result.record.names,
        "objective": result.objective,
        "exact_from": result.exact_from,
        "rows": rows,
    }


def _rounds(result: sy.Review) -> list[list[sy.ReviewRow]]:
    rounds = defaultdict(list)
    for row, before in zip(result.rows, result.record.iter_states(), strict=False):
        rounds[before.rounds if isinstance(before, sy.Match) else 0].append(row)
    return list(rounds.values())


def _write(result: sy.Review, only_mistakes: bool) -> None:
    rounds, listed = _rounds(result), {row.index for row in _listed(result, only_mistakes)}
    if not rounds:
        output.write("No move has been made, so there is nothing to review.")
        return
    output.write("Chance and cost are estimates of winning, from what the mover could see.")
    if any(row.payoff is not None for row in result.rows):
        output.write("For a bid they are the expected payoff, and what was lost of it.")
    output.write(f"Before and after {_VALUES[result.objective]}, with every hand open.")
    for number, rows in enumerate(rounds, start=1):
        if isinstance(result.record.start, sy.Match) and result.record.start.score:
            output.write(f"\nRound {number}")
        output.write(_reach(rows))
        if shown := [row for row in rows if row.index in listed]:
            output.write_table(
                ["move", "player", "play", "chance", "cost", "before", "after", "better"],
                (_cells(result, row) for row in shown),
            )
    output.write()
    if result.costly:
        output.write(f"Costly moves: {_tally(result.record, result.costly)}.")
    if result.mistakes:
        output.write(f"Mistakes: {_tally(result.record, result.mistakes)}.")
    elif result.exact_from is not None:
        output.write("No mistake among the moves solved.")


def _reach(rows: Sequence[sy.ReviewRow]) -> str:
    exact = [row for row in rows if row.exact]
    if not exact:
        return "No move is analysed exactly."
    if len(exact) == len(rows):
        return "Every move is analysed exactly."
    return f"Exact analysis begins at move {exact[0].index + 1}."


def _player(record: sy.Record, seat: int) -> str:
    name = output.printable(record.names[seat]) if record.names else ""
    return f"{name} (seat {seat})" if name else f"seat {seat}"


def _cells(result: sy.Review, row: sy.ReviewRow) -> list[object]:
    record = result.record
    moves = row.better or (() if row.advised is None else (row.advised,))
    better = moves_text(record.start.game, moves[:_MOST_SHOWN])
    if len(moves) > _MOST_SHOWN:
        better += f" and {len(moves) - _MOST_SHOWN} more"
    play = f"{row.move}{' (revoke)' * (row.index in record.revokes)}{' ?' * row.mistake}"
    chance = "" if row.chance is None else f"{row.chance:.0%}"
    cost = f"{row.cost:.1%}" if row.cost else ""
    if row.payoff is not None:
        chance, cost = f"{row.payoff:+.2f}", f"{row.payoff_cost:.2f}" * bool(row.payoff_cost)
    values = (outcome(result.objective, value) * row.exact for value in (row.before, row.after))
    return [row.index + 1, _player(record, row.seat), play, chance, cost, *values, better]


def _tally(record: sy.Record, rows: Sequence[sy.ReviewRow]) -> str:
    seats = [row.seat for row in rows]
    return ", ".join(f"{seats.count(at)} by {_player(record, at)}" for at in sorted(set(seats)))
