"""`shangyou simulate`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import pairwise
from typing import Any

import click

import shangyou as sy
from shangyou._app.cli import arguments, cluster, output, screen
from shangyou._app.cli.deals import ROUND_FLAGS, build_deals, given_flag, opening_flag
from shangyou._app.cli.games import GameChoice, game_flags, game_json
from shangyou._app.cli.positions import position_fields
from shangyou._app.cli.report import SIDES, write_hands, write_line
from shangyou._app.cli.views import build_start, view_flags
from shangyou._app.fields import finite
from shangyou._errors import needing
from shangyou._pictures.phrases import standing, winning_side
from shangyou._stored.files import check_writable, parquet, results

_USUAL_DEALS = 100_000


@click.command()
@click.argument("game")
@click.argument("hands", nargs=-1)
@arguments.count_flag("-n", "--deals", help="How many deals to play.  [default: 100k]")
@arguments.count_flag("--matches", help="Play whole matches instead.")
@click.option("--deals-each", type=int, metavar="N", help="In a climbing match.  [default: 1]")
@click.option(
    "--policies",
    "--policy",
    default="random",
    metavar="NAMES",
    help="One policy for all, or one a seat, such as greedy,random.",
)
@click.option("--seed", default=0, metavar="N", help="Fixes every deal.")
@click.option(
    "--threads", type=int, metavar="N", help="[default: every core, or 1 a task on a cluster]"
)
@click.option("--replay", type=int, metavar="INDEX", help="Show this one deal or match.")
@arguments.file_flag(
    "--save",
    help="Write each deal's results, for sy.load() or as .parquet; with --replay, the record.",
)
@click.option(
    "--log",
    type=click.Path(),
    help="Write every move to a Parquet file; with a checkpoint or a cluster, to a folder of them.",
)
@cluster.checkpoint_flag
@cluster.scheduler_flag
@game_flags
@given_flag
@opening_flag
@view_flags
@arguments.table_flags
@output.json_flag
def simulate(
    choice: GameChoice,
    hands: Sequence[str],
    deals: int | None,
    matches: int | None,
    deals_each: int | None,
    policies: str,
    seed: int,
    threads: int | None,
    replay: int | None,
    save: str | None,
    log: str | None,
    checkpoint: str | None,
    scheduler: str | None,
    opening: str,
    no_belief: bool,
    as_json: bool,
    **flags: Any,
) -> None:
    """Play many deals, and report how each seat did.

    Given your hand, and any moves so far, it deals the other cards as the play makes likely. Given
    every hand, it plays that position. Without hands, a Sheng Ji trump and dealer are by default
    those that are named.

    \b
    shangyou simulate doudizhu --deals 10M
    shangyou simulate zhengshangyou --policies greedy,random
    shangyou simulate tractor --matches 10k
    shangyou simulate tractor --policy expert --level 7 --opening policy
    shangyou simulate doudizhu --policy expert --given 0:holds=BR
    shangyou simulate puke --policy expert --log moves.parquet --save deals.parquet
    """
    if deals is not None and matches is not None:
        raise sy.Error("give --deals or --matches, not both")
    if deals_each is not None and matches is None:
        raise sy.Error("--deals-each goes with --matches")
    output.check_distinct({"--checkpoint": checkpoint, "--save": save, "--log": log})
    names = arguments.words(policies)
    flags = arguments.given(flags)
    if matches is not None and (hands or flags):
        other = "hands" if hands else arguments.flag_name(min(flags))
        raise sy.Error(f"a match starts afresh, so --matches cannot go with {other}")
    source = _source(choice, arguments.split_hands(hands), flags, names)
    if no_belief and not isinstance(source, sy.View):
        raise sy.Error("--no-belief goes with one hand, once the play has begun")
    rules = source if isinstance(source, sy.Game) else source.game
    if len(names) == 1:
        names *= rules.players
    belief = not no_belief
    run: dict[str, Any] = {"policies": names, "seed": seed}
    if isinstance(source, sy.View):
        run["belief"] = belief
    if deals_each is not None:
        run["deals_each"] = deals_each
    if replay is not None:
        if (checkpoint, scheduler, log) != (None, None, None):
            raise sy.Error("--replay takes no --checkpoint or --scheduler, and no --log")
        record: sy.Record = (
            sy.replay(source, replay, names, seed, opening=opening, belief=belief)
            if matches is None
            else sy.Record(_played_match(rules, deals_each, names, seed, replay))
        )
        if save is not None:
            replace(record, names=tuple(names)).save(save)
        _show_replay(record, {**run, "index": replay}, as_json)
        return
    unit = "deals" if matches is None else "matches"
    play_deals = partial(sy.simulate, source, opening=opening, belief=belief)
    play_matches = partial(sy.simulate_matches, rules, deals=deals_each)
    total = next(count for count in (matches, deals, _USUAL_DEALS) if count is not None)
    as_parquet = save is not None and save.lower().endswith(".parquet")
    if save is not None and as_parquet:
        with needing("arrow"):
            import_module("pyarrow")
        check_writable(save, parquet(unit))
    elif save is not None:
        check_writable(save, results("simulation" if matches is None else "match simulation"))
    with cluster.connected(scheduler) as client, output.progress("playing", total) as update:
        result = (play_deals if matches is None else play_matches)(
            total,
            names,
            seed,
            threads,
            arrays=save is not None,
            executor=client,
            checkpoint=checkpoint,
            progress=update,
            log=False if log is None else log,
        )
    if save is not None and as_parquet:
        result.to_parquet(save)
    elif save is not None:
        result.save(save)
    summary = result.summary
    if as_json:
        facts = {name: getattr(result, name, None) for name in ("opening", "weights")}
        given = {name: fact for name, fact in facts.items() if fact}
        output.write_json(
            {**game_json(rules), **run, unit: total, **given, **_summary_fields(summary)}
        )
        return
    output.write(f"{summary.title}, seed {seed}, with 95% intervals")
    _write_summary(summary)


def _source(
    choice: GameChoice, hands: list[str], flags: dict[str, Any], names: Sequence[str]
) -> sy.Game | sy.Deals | sy.State | sy.View | sy.OpeningView:
    if hands:
        if "given" in flags:
            raise sy.Error("--given is for fresh deals, so it cannot go with hands")
        return build_start(choice, hands, flags)
    if stray := flags.keys() - {"given", *ROUND_FLAGS}:
        raise sy.Error(f"{arguments.flag_name(min(stray))} needs a hand or a position to go with")
    return build_deals(choice.build(len(names) if len(names) > 1 else None), flags)


def _summary_fields(summary: sy.Summary) -> dict[str, Any]:
    return {
        "seats": {
            name: [estimate_fields(each) for each in row] for name, row in summary.rows.items()
        },
        "overall": {name: estimate_fields(each) for name, each in summary.overall.items()},
        **({"distributions": summary.distributions} if summary.distributions else {}),
    }


def _write_summary(summary: sy.Summary) -> None:
    for note in summary.notes:
        output.write(note)
    output.write_table(
        ["seat", "policy", *(name.replace("_", " ") for name in summary.rows)],
        (
            [seat, policy, *(estimate_text(name, row[seat]) for name, row in summary.rows.items())]
            for seat, policy in enumerate(summary.policies)
        ),
    )
    for name, estimate in summary.overall.items():
        output.write(f"Mean {name.replace('_', ' ')}: {estimate_text(name, estimate)}")
    for header, *rows in summary.distribution_tables():
        output.write()
        output.write_table(header, rows)


def estimate_fields(estimate: sy.Estimate) -> dict[str, float | None]:
    return {name: finite(getattr(estimate, name)) for name in ("mean", "low", "high")}


def estimate_text(name: str, estimate: sy.Estimate) -> str:
    style = ".2%" if name.endswith("share") else ".3f"
    # The interval of a share is lopsided near 0 and 1, so show its longer side.
    margin = max(estimate.high - estimate.mean, estimate.mean - estimate.low)
    return f"{estimate.mean:{style}} ± {margin:{style}}"


def _played_match(
    game: sy.Game, deals: int | None, policies: Sequence[str], seed: int, index: int
) -> sy.Match:
    match = sy.Match(game, seed, index, open_bidding=False, deals=deals)
    seats = sy.simulate_matches(game, 0, policies).policies  # checked, with their weights read
    while match.turn is not None:
        match = match.after(match.choice(seats[match.turn]))
    return match


def _show_replay(record: sy.Record, run: dict[str, Any], as_json: bool) -> None:
    *_, end = stages = list(record.iter_matches())
    start, last = record.start, end.last_round
    result: dict[str, Any]
    if end.rounds > 1 and not end.levels:
        fields, result = game_json(end.game), {}
    elif isinstance(start, sy.Match):
        first_out = (event.seat for now in stages for event in now.events if event.kind == "out")
        winner = winning_side(end) if end.levels else next(first_out)
        fields, result = game_json(end.game), {"winner": winner}
    else:
        name = "points" if isinstance(last, sy.ShengjiState) else "finish_order"
        fields, result = position_fields(start), {name: getattr(last, name)}
    if as_json:
        moves = [*map(str, record.moves)]
        output.write_json({**fields, **run, "moves": moves, **result, "payoffs": end.payoffs})
    elif end.levels:
        _write_rounds(stages)
    elif end.rounds > 1:
        totals = {now.rounds: now.totals for now in stages if now.rounds}
        seats = (f"seat {seat}" for seat in range(end.game.players))
        output.write_table(["after deal", *seats], ([at, *each] for at, each in totals.items()))
    else:
        _write_deal(stages)


def _write_rounds(stages: Sequence[sy.Match]) -> None:
    rows = []
    for before, now in pairwise(stages):
        if now.rounds > before.rounds:
            facts = _round_facts(before, now)
            rows.append([now.rounds, *facts.values(), *now.levels])
    output.write_table(["round", *facts, *SIDES], rows)
    output.write(standing(stages[-1]))


def _round_facts(before: sy.Match, after: sy.Match) -> dict[str, object]:
    """Of the round that a move ended."""
    end = after.last_round
    if isinstance(end, sy.GuandanState):
        return {"level": end.level, "finishing order": " ".join(map(str, end.finish_order))}
    points = after.events[-1].number
    return {"dealer": before.dealer, "trump": before.trump or "none", "points": points}


def _write_deal(stages: Sequence[sy.Match]) -> None:
    bids = next(at for at, now in enumerate(stages) if now.state or now.is_over)
    first, end = stages[bids], stages[-1]
    start, last = first.state or first.last_round, end.last_round
    for now in stages[1 : bids + 1]:
        screen.tell_events(now, 0)
    if bids:
        for seat, hand in enumerate(first.hands):
            output.write(f"Seat {seat}: {hand}")
    else:
        write_hands(start)
    output.write()
    write_line(start, end.moves[bids:], end.seats)
    output.write()
    if isinstance(last, sy.ShengjiState):
        output.write(f"The attackers' points: {last.points}")
    elif not bids:
        output.write(f"Finishing order: {', '.join(map(str, last.finish_order))}")
    output.write(f"Payoffs by seat: {', '.join(f'{payoff:+}' for payoff in end.payoffs)}")
