"""`shangyou simulate`."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import click

import shangyou as sy
from shangyou._app.cli import arguments, cluster, output
from shangyou._app.cli.deals import ROUND_FLAGS, build_deals, given_flag, opening_flag
from shangyou._app.cli.families import family_of
from shangyou._app.cli.games import GameChoice, game_json
from shangyou._app.cli.positions import position_fields
from shangyou._app.cli.report import write_hands, write_line
from shangyou._app.cli.views import build_start, view_flags
from shangyou._stored.files import check_writable
from shangyou._stored.kinds import results

_USUAL_DEALS = 100_000


@click.command()
@click.argument("game")
@click.argument("hands", nargs=-1)
@click.option(
    "-n",
    "--deals",
    type=arguments.count,
    metavar="N",
    help="How many deals to play.  [default: 100k]",
)
@click.option("--matches", type=arguments.count, metavar="N", help="Play whole matches instead.")
@click.option(
    "--policies",
    "--policy",
    default="random",
    show_default=True,
    metavar="NAMES",
    help="One policy for all, or one a seat, such as greedy,random.",
)
@click.option("--seed", default=0, show_default=True, metavar="N", help="Fixes every deal.")
@click.option(
    "--threads", type=int, metavar="N", help="[default: every core, or 1 a task on a cluster]"
)
@click.option("--replay", type=int, metavar="INDEX", help="Show this one deal or match.")
@click.option(
    "--save",
    type=click.Path(dir_okay=False),
    metavar="FILE",
    help="Write each deal's results, for sy.load(); with --replay, the game's record.",
)
@cluster.checkpoint_flag
@cluster.scheduler_flag
@arguments.game_flags
@given_flag
@opening_flag
@view_flags
@arguments.table_flags
@output.json_flag
def simulate(
    game: str,
    hands: Sequence[str],
    deals: int | None,
    matches: int | None,
    policies: str,
    seed: int,
    threads: int | None,
    replay: int | None,
    save: str | None,
    checkpoint: str | None,
    scheduler: str | None,
    players: int | None,
    settings: Sequence[tuple[str, str]],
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
    """
    if deals is not None and matches is not None:
        raise sy.Error("give --deals or --matches, not both")
    output.check_distinct({"--checkpoint": checkpoint, "--save": save})
    names = arguments.words(policies)
    choice, flags = GameChoice(game, players, settings), arguments.given(flags)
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
    if replay is not None:
        if (checkpoint, scheduler) != (None, None):
            raise sy.Error("--replay takes no --checkpoint or --scheduler")
        end = None if matches is None else _played_match(rules, names, seed, replay)
        record = (
            sy.Record(end)
            if end
            else sy.replay(source, replay, names, seed, opening=opening, belief=belief)
        )
        _show_replay(record, end, {**run, "index": replay}, save, as_json)
        return
    unit = "deals" if matches is None else "matches"
    play_deals = partial(sy.simulate, source, opening=opening, belief=belief)
    play_matches = partial(sy.simulate_matches, rules)
    total = next(count for count in (matches, deals, _USUAL_DEALS) if count is not None)
    if save is not None:
        check_writable(save, results("simulation" if matches is None else "match simulation"))
    with cluster.connected(scheduler) as client, output.progress(counted=True) as display:
        task = display.add_task("playing", total=total)
        result = (play_deals if matches is None else play_matches)(
            total,
            names,
            seed,
            threads,
            arrays=save is not None,
            executor=client,
            checkpoint=checkpoint,
            progress=lambda done: display.update(task, completed=done),
        )
    if save is not None:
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
    # Too few deals leave an interval unbounded, and JSON has no infinity.
    numbers = {"mean": estimate.mean, "low": estimate.low, "high": estimate.high}
    return {name: number if math.isfinite(number) else None for name, number in numbers.items()}


def estimate_text(name: str, estimate: sy.Estimate) -> str:
    style = ".2%" if name.endswith("share") else ".3f"
    # The interval of a share is lopsided near 0 and 1, so show its longer side.
    margin = max(estimate.high - estimate.mean, estimate.mean - estimate.low)
    return f"{estimate.mean:{style}} ± {margin:{style}}"


def _show_replay(
    record: sy.Record, end: sy.Match | None, run: dict[str, Any], save: str | None, as_json: bool
) -> None:
    if save is not None:
        replace(record, names=run["policies"]).save(save)
    if end is None:
        _show_deal(record, run, as_json)
    else:
        _show_match(end, run, as_json)


def _played_match(game: sy.Game, policies: Sequence[str], seed: int, index: int) -> sy.Match:
    match = sy.Match(game, seed, index, open_bidding=False)
    seats = sy.simulate_matches(game, 0, policies).policies  # checked, with their weights read
    while match.turn is not None:
        match = match.after(match.choice(seats[match.turn]))
    return match


def _show_deal(record: sy.Record, run: dict[str, Any], as_json: bool) -> None:
    assert not isinstance(record.start, sy.Match)
    end = record.start.after(*record.moves)
    result, ending = family_of(end.game).ending(end)
    if as_json:
        result["payoffs"] = end.payoffs
        played = [str(move) for move in record.moves]
        output.write_json({**position_fields(record.start), **run, "moves": played, **result})
        return
    write_hands(record.start)
    output.write()
    write_line(record.start, record.moves)
    output.write()
    output.write(ending)
    output.write(f"Payoffs by seat: {', '.join(f'{payoff:+}' for payoff in end.payoffs)}")


def _show_match(end: sy.Match, run: dict[str, Any], as_json: bool) -> None:
    family = family_of(end.game)
    if not as_json:
        family.write_match(end)
        return
    result = {"winner": family.winner(end), "payoffs": end.payoffs}
    output.write_json({**game_json(end.game), **run, "moves": [*map(str, end.moves)], **result})
