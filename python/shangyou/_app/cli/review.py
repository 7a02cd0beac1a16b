"""`shangyou review`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import click

import shangyou as sy
from shangyou._app.cli import output
from shangyou._app.cli.arguments import default_of
from shangyou._app.cli.games import game_json
from shangyou._app.cli.report import moves_text
from shangyou._app.fields import row_fields
from shangyou._catalogue import cards_text, language, sit_at, word
from shangyou._pictures import comments
from shangyou._pictures.phrases import outcome, person_in, seat_names

_MOST_SHOWN = 5  # of the better moves


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(exists=True, dir_okay=False))
@click.option(
    "-t",
    "--time-limit",
    default=default_of(sy.review, "time_limit"),
    metavar="SECONDS",
    help="For the whole review.",
)
@click.option(
    "--objective",
    metavar="NAME",
    help="What to solve for, as in `solve`; by default the place, with more than two sides.",
)
@click.option("--seed", default=0, metavar="N", help="Fixes the estimates.")
@click.option(
    "--mistakes", "only_mistakes", is_flag=True, help="List the mistakes and costly moves alone."
)
@click.option(
    "--memory-mb",
    default=default_of(sy.review, "memory_mb"),
    metavar="MB",
    help="Limits the solver's tables.",
)
@click.option("--threads", default=1, metavar="N")
@output.html_flag
@output.lang_flag
@output.json_flag
def review(path: str, only_mistakes: bool, html: str | None, as_json: bool, **search: Any) -> None:
    """Judge each move of a saved game from the mover's view, and solve its ending.

    \b
    shangyou simulate doudizhu --policy greedy --replay 0 --save game.yaml
    shangyou review game.yaml
    """
    output.check_distinct({"the record": path, "--html": html})
    record = sy.load_record(path)
    sit_at(person_in(record.names), record.start.game.sides)
    with output.progress(word("cli.reviewing")):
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
    return {
        **game_json(result.record.start.game),
        "names": result.record.names,
        "objective": result.objective,
        "exact_from": result.exact_from,
        "rows": [*map(row_fields, _listed(result, only_mistakes))],
    }


def _rounds(result: sy.Review) -> list[list[sy.ReviewRow]]:
    """Without the passes that only open bidding asks for, which would fill the table."""
    rounds = defaultdict(list)
    for row, before in zip(result.rows, result.record.iter_matches(), strict=False):
        if not before.is_idle:
            rounds[before.rounds].append(row)
    return list(rounds.values())


def _write(result: sy.Review, only_mistakes: bool) -> None:
    rounds, listed = _rounds(result), {row.index for row in _listed(result, only_mistakes)}
    if not rounds:
        output.write(word("cli.review.no_moves"))
        return
    for line in comments.legend(result):
        output.write(line)
    if any(map(comments.has_verdict, result.rows)):
        output.write(word(f"cli.review.values.{result.objective}"))
    measure = "place" if "place" in comments.measures_in(result) else "chance"
    columns = "move", "player", "play", measure, "cost", "before", "after", "better"
    for number, rows in enumerate(rounds, start=1):
        start = result.record.start
        if isinstance(start, sy.Match) and (start.levels or start.deals > 1):
            output.write("\n" + word("log.round", number=number))
        output.write(_reach(rows))
        if shown := [row for row in rows if row.index in listed]:
            output.write_table(
                (word(f"cli.review.column.{name}") for name in columns),
                (_cells(result, row) for row in shown),
            )
    output.write()
    for line in filter(None, _conclusions(result)):
        output.write(line)


def _conclusions(result: sy.Review) -> Iterator[str]:
    for row in (row for row in result.mistakes if row.refutation):
        yield word(
            "cli.review.refutation", number=row.index + 1, line=comments.refutation(row, cards_text)
        )
    if result.costly:
        yield word("cli.review.costly", tally=_tally(result.record, result.costly))
    if result.mistakes:
        yield word("cli.review.mistakes", tally=_tally(result.record, result.mistakes))
    elif any(map(comments.has_verdict, result.rows)):
        yield word("cli.review.no_mistake")
    yield comments.withheld(result)
    yield comments.shortfall(result)


def _reach(rows: Sequence[sy.ReviewRow]) -> str:
    exact = [row for row in rows if row.exact]
    if not exact:
        return word("review.nothing_exact")
    if len(exact) == len(rows):
        return word("cli.review.all_exact")
    return word("cli.review.exact_from", first=exact[0].index + 1)


def _player(record: sy.Record, seat: int) -> str:
    name = output.printable(record.names[seat]) if record.names else ""
    if language.get() == "zh":  # a record's own names for bots and for the person are English
        return output.printable(seat_names(record.start.game.players, record.names)[seat])
    return word("cli.review.player" if name else "seat.lower", name=name, seat=seat)


def _cells(result: sy.Review, row: sy.ReviewRow) -> list[object]:
    record, cost, is_told = result.record, comments.least_cost(row), comments.has_verdict(row)
    moves = row.better or (() if row.advised is None or cost is None else (row.advised,))
    better = moves_text(record.start.game, moves[:_MOST_SHOWN])
    if len(moves) > _MOST_SHOWN:
        better = word("cli.review.more", moves=better, count=len(moves) - _MOST_SHOWN)
    revoke = word("play.notes", notes=word("log.revoke")) * (row.index in record.revokes)
    play = cards_text(row.move) + revoke + " ?" * row.mistake
    judged = comments.estimate_text(row), cost[1] if cost else ""
    values = (outcome(result.objective, at) * is_told for at in (row.before, row.after))
    return [row.index + 1, _player(record, row.seat), play, *judged, *values, better]


def _tally(record: sy.Record, rows: Sequence[sy.ReviewRow]) -> str:
    counts = Counter(row.seat for row in rows)
    return word("list.comma").join(
        word("cli.review.by", count=counts[seat], who=_player(record, seat))
        for seat in sorted(counts)
    )
