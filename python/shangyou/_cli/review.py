"""`shangyou review`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import click

import shangyou as sy
from shangyou._cli import output
from shangyou._cli.arguments import default_of
from shangyou._cli.games import game_json
from shangyou._cli.positions import moves_text
from shangyou._cli.report import outcome

_MOST_SHOWN = 5  # of the better moves
_VALUES = {
    "win": "Values say whether the mover's side can force a win, with every hand open.",
    "place": "Values are the place that the mover can force, with every hand open.",
    "points": "Values are the attackers' final points under perfect play, with every hand open.",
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
@click.option(
    "--objective", metavar="NAME", help="win (the default) or place; in Sheng Ji, points."
)
@click.option("--mistakes", "only_mistakes", is_flag=True, help="List the mistakes alone.")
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
    """Find the mistakes in a saved game, solving backwards from its end.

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


def _fields(result: sy.Review, only_mistakes: bool) -> dict[str, Any]:
    rows = [
        {**vars(row), "move": str(row.move), "better": [str(move) for move in row.better]}
        for row in (result.mistakes if only_mistakes else result.rows)
    ]
    return {
        **game_json(result.record.start.game),
        "names": result.record.names,
        "objective": result.objective,
        "exact_from": result.exact_from,
        "rows": rows,
    }


def _rounds(result: sy.Review) -> list[list[sy.ReviewRow]]:
    """The rows of each round's tricks, without its bids and burial."""
    rounds = defaultdict(list)
    for row, before in zip(result.rows, result.record.states(), strict=False):
        if not isinstance(before, sy.Match):
            rounds[0].append(row)
        elif before.phase == "playing":
            rounds[before.rounds].append(row)
    return list(rounds.values())


def _write(result: sy.Review, only_mistakes: bool) -> None:
    rounds = _rounds(result)
    if not rounds:
        output.write("No card has been played, so there is nothing to review.")
        return
    output.write(_VALUES[result.objective])
    for number, rows in enumerate(rounds, start=1):
        if isinstance(result.record.start, sy.Match):
            output.write(f"\nRound {number}")
        output.write(_reach(rows))
        if shown := [row for row in rows if (row.mistake if only_mistakes else row.exact)]:
            output.write_table(
                ["move", "player", "play", "before", "after", "better"],
                (_cells(result, row) for row in shown),
            )
    if result.exact_from is not None:
        output.write()
        output.write(_tally(result))


def _reach(rows: Sequence[sy.ReviewRow]) -> str:
    exact = [row for row in rows if row.exact]
    if not exact:
        return "The time ran out before any move was analysed."
    if len(exact) == len(rows):
        return "Every move is analysed exactly."
    return (
        f"Exact analysis begins at move {exact[0].index + 1}; "
        f"the time ran out with {len(rows) - len(exact)} to go."
    )


def _player(record: sy.Record, seat: int) -> str:
    name = output.printable(record.names[seat]) if record.names else ""
    return f"{name} (seat {seat})" if name else f"seat {seat}"


def _cells(result: sy.Review, row: sy.ReviewRow) -> list[object]:
    record = result.record
    better = moves_text(record.start.game, row.better[:_MOST_SHOWN])
    if len(row.better) > _MOST_SHOWN:
        better += f" and {len(row.better) - _MOST_SHOWN} more"
    play = f"{row.move}{' (revoke)' * (row.index in record.revokes)}{' ?' * row.mistake}"
    values = (outcome(result.objective, value) for value in (row.before, row.after))
    return [row.index + 1, _player(record, row.seat), play, *values, better]


def _tally(result: sy.Review) -> str:
    seats = [row.seat for row in result.mistakes]
    if not seats:
        return "No mistake among the moves analysed."
    counts = (f"{seats.count(at)} by {_player(result.record, at)}" for at in sorted(set(seats)))
    return f"Mistakes: {', '.join(counts)}."
