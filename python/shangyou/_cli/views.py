"""One seat's view, from the command line's hand and flags."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import click

import shangyou as sy
from shangyou._cli import arguments
from shangyou._cli.arguments import flag_name, split_plays
from shangyou._cli.cells import is_cards
from shangyou._cli.families import family_of
from shangyou._cli.games import GameChoice, typed_by_user
from shangyou._cli.move_log import Logged, read_log, with_passes
from shangyou._cli.positions import build_position, refuse_foreign

_OWN_HAND_FLAGS = ("seat", "moves", "sizes", "played", "shown", "naming", "bids")

view_flags = arguments.together(
    click.option("--seat", type=int, metavar="SEAT", help="Your seat.  [default: 0]"),
    click.option(
        "--moves",
        multiple=True,
        metavar="PLAYS",
        help="Every seat's moves so far, passes too unless each is SEAT:CARDS; repeat it, or "
        "join them with ';'. A failed throw is TRIED>LED, and a revoke is 'revoke CARDS'.",
    ),
    click.option(
        "--sizes", type=arguments.seats, metavar="COUNTS", help="Climbing: each hand's size."
    ),
    click.option("--played", metavar="CARDS", help="Cards gone before these moves."),
    click.option(
        "--shown",
        metavar="CARDS",
        help="The landlord's three cards; in Sheng Ji, cards for each seat, such as '-;2S;-;-'.",
    ),
    click.option(
        "--naming", is_flag=True, default=None, help="Sheng Ji: trump is still to be named."
    ),
    click.option(
        "--bids",
        multiple=True,
        metavar="SEAT:CARDS",
        help="Sheng Ji: the bids so far, to name trump or bury.",
    ),
)


def build_start(
    choice: GameChoice, hands: list[str], flags: Mapping[str, Any]
) -> sy.State | sy.View | sy.OpeningView:
    """A whole position, or the view of the one hand given."""
    if "deal" in flags or len(hands) > 1:
        if stray := [name for name in _OWN_HAND_FLAGS if name in flags]:
            raise sy.Error(f"{flag_name(stray[0])} goes with one hand, not with a whole position")
        return build_position(choice, hands, flags)
    game = choice.build(len(flags["sizes"]) if "sizes" in flags else None)
    if not hands:
        raise sy.Error("give your hand, with quotes round any spaces")
    if isinstance(game, sy.ShengjiGame) and _is_opening(game, hands[0], flags):
        return _opening_view(game, hands[0], dict(flags))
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


def _is_opening(game: sy.ShengjiGame, hand: str, flags: Mapping[str, Any]) -> bool:
    if {"naming", "bids"} & flags.keys():
        return True
    with_kitty = len(game.deal(0).hands[0]) + game.options["kitty"]
    bare = not {"kitty", "played", "moves", "trick"} & flags.keys()
    return bare and game.options["kitty"] > 0 and len(game.hand(hand)) == with_kitty


def _opening_view(game: sy.ShengjiGame, hand: str, flags: dict[str, Any]) -> sy.OpeningView:
    naming = flags.pop("naming", False)
    if foreign := flags.keys() - {"seat", "level", "trump", "dealer", "bids"}:
        raise sy.Error(f"{flag_name(min(foreign))} does not apply before the first lead")
    bids = read_log(flags.pop("bids", ()))
    if any(seat is None for seat, _ in bids):
        raise sy.Error("write each of --bids as SEAT:CARDS, such as 1:2S")
    view = game.opening_view(hand, bids=[(seat or 0, cards) for seat, cards in bids], **flags)
    if view.phase == "burying" and (naming or not (bids or "trump" in flags)):
        raise sy.Error(
            f"these {len(view.hand)} cards include the kitty, which is taken up once trump is "
            "named: give --trump for what to bury, or the cards as dealt with --naming"
        )
    return view
