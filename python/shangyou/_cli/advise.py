"""`shangyou advise`."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import click

import shangyou as sy
from shangyou._cli import arguments, output, report
from shangyou._cli.arguments import flag_name, given, split_hands, split_plays
from shangyou._cli.cells import is_cards
from shangyou._cli.families import family_of
from shangyou._cli.games import GameChoice, game_json, typed_by_user
from shangyou._cli.move_log import Logged, read_log, with_passes
from shangyou._cli.positions import build_position, refuse_foreign

_ADVICE_FLAGS = ("samples", "seed", "objective", "node_limit", "time_limit", "threads")
_OWN_HAND_FLAGS = ("seat", "moves", "sizes", "played", "shown")


@click.command()
@click.argument("game")
@click.argument("hands", nargs=-1)
@click.option("--seat", type=int, metavar="SEAT", help="Your seat.  [default: 0]")
@click.option(
    "--moves",
    multiple=True,
    metavar="PLAYS",
    help="Every seat's moves so far, passes too unless each is SEAT:CARDS; repeat it, or join them "
    "with ';'. A failed throw is TRIED>LED, and a revoke is 'revoke CARDS'.",
)
@click.option("--sizes", type=arguments.seats, metavar="COUNTS", help="Climbing: each hand's size.")
@click.option("--played", metavar="CARDS", help="Cards gone before these moves.")
@click.option(
    "--shown",
    metavar="CARDS",
    help="The landlord's three cards; in Sheng Ji, cards for each seat, such as '-;2S;-;-'.",
)
@arguments.game_flags
@arguments.position_flags
@click.option("-n", "--samples", type=arguments.count, metavar="N", help="Worlds to weigh.")
@click.option("--seed", type=int, metavar="N", help="Fixes the worlds.  [default: 0]")
@click.option("--objective", metavar="NAME", help="win or place; in Sheng Ji, points.")
@click.option("--node-limit", type=arguments.count, metavar="N", help="Limits the solver.")
@click.option("-t", "--time-limit", type=float, metavar="SECONDS", help="Think for this long.")
@click.option("--threads", type=int, metavar="N", help="[default: every core]")
@output.json_flag
def advise(
    game: str,
    hands: Sequence[str],
    players: int | None,
    settings: Sequence[tuple[str, str]],
    as_json: bool,
    **flags: Any,
) -> None:
    """Weigh your moves without seeing the other hands.

    Give your hand and the moves so far. Given a whole position, it advises the seat to move from
    what that seat knows.

    \b
    shangyou advise doudizhu 3355678899TJQKA22 --seat 1 --moves 44 --shown 4KR
    shangyou advise tractor --deal 1
    """
    request = given({name: flags.pop(name) for name in _ADVICE_FLAGS})
    view = _build_view(GameChoice(game, players, settings), split_hands(hands), given(flags))
    with output.progress(counted=False) as display:
        display.add_task("weighing", total=None)
        advice = sy.advise(view, **request)
    if not as_json:
        report.write_advice(advice)
        return
    facts = {name: value for name, value in vars(advice).items() if name != "rows"}
    moves = [
        # One sample leaves the error unbounded, and JSON has no infinity.
        {"move": str(move), "estimate": estimate, "error": error if math.isfinite(error) else None}
        for move, estimate, error in advice
    ]
    output.write_json({**game_json(view.game), "seat": view.seat, **facts, "moves": moves})


def _build_view(choice: GameChoice, hands: list[str], flags: Mapping[str, Any]) -> sy.View:
    if "deal" in flags or len(hands) > 1:
        if stray := [name for name in _OWN_HAND_FLAGS if name in flags]:
            raise sy.Error(f"{flag_name(stray[0])} goes with one hand, not with a whole position")
        state = build_position(choice, hands, flags)
        return state.view(state.turn or 0)
    game = choice.build(len(flags["sizes"]) if "sizes" in flags else None)
    if not hands:
        raise sy.Error("give your hand, with quotes round any spaces")
    details = dict(flags)
    later = details.pop("after", ())
    refuse_foreign(game, details, game.view)
    if "trick" in details:
        details["trick"] = split_plays(details["trick"])
    family, log = family_of(game), read_log(details.pop("moves", ()))
    keywords, moves = family.view_keywords(details), [cards for _, cards in log]
    with typed_by_user():
        if any(seat is not None for seat, _ in log):
            moves = with_passes(_first_view(game, hands[0], log, keywords), log, family.seen)
        return game.view(hands[0], moves=[*map(family.seen, moves)], **keywords).after(*later)


def _first_view(game: sy.Game, hand: str, log: Sequence[Logged], keywords: Any) -> sy.View:
    """The view before the moves, from the hand as it is now or as it was then."""
    mine = (cards for seat, cards in log if seat == keywords.get("seat", 0))
    played = [cards.rpartition(">")[2].removeprefix("revoke") for cards in mine]
    with suppress(sy.Error):
        return game.view(" ".join([hand, *filter(is_cards, played)]), **keywords)
    return game.view(hand, **keywords)
