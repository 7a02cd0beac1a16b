"""One seat's view, from the command line's hand and flags."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import click

import shangyou as sy
from shangyou._app.cli import arguments
from shangyou._app.cli.arguments import flag_name, split_hands, split_plays
from shangyou._app.cli.cells import is_cards
from shangyou._app.cli.games import GameChoice, typed_by_user
from shangyou._app.cli.move_log import (
    Logged,
    after_typed,
    read_log,
    read_seated,
    saying_how_to_join,
    with_passes,
)
from shangyou._app.cli.positions import build_position, refuse_foreign
from shangyou._app.session import seen_move
from shangyou._catalogue import word
from shangyou._games import description_of, keywords_of

_FACTS = ("holds", "lacks")
_OWN_HAND_FLAGS = ("seat", "moves", "sizes", "played", "unseen", "shown", "naming", "bids", *_FACTS)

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
        "--unseen", metavar="CARDS", help="In place of --played: the cards that were still hidden."
    ),
    click.option(
        "--shown",
        metavar="CARDS",
        help="The landlord's three cards; in Sheng Ji, cards for each seat, such as '-;2S;-;-'.",
    ),
    click.option(
        "--naming",
        "--bidding",
        "naming",
        is_flag=True,
        default=None,
        help="Trump is still to be named, or the landlord chosen.",
    ),
    click.option(
        "--bids",
        multiple=True,
        metavar="SEAT:BID",
        help="The bids so far, or those that came before the play, such as 1:2S, or in Dou Dizhu "
        "0:pass or 1:2.",
    ),
    click.option(
        "--holds", multiple=True, metavar="SEAT:CARDS", help="Cards that a seat holds; repeatable."
    ),
    click.option(
        "--lacks", multiple=True, metavar="SEAT:CARDS", help="Cards that a seat lacks; repeatable."
    ),
    click.option(
        "--no-belief",
        is_flag=True,
        help="Shuffle the unseen cards fairly, whatever the play hints.",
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
        raise sy.Error(word("cli.give_hand"))
    names_trump = isinstance(game, sy.ShengjiGame)
    bid_form = "cli.form.naming" if names_trump else "cli.form.bid"
    forms = {"bids": bid_form} | dict.fromkeys(_FACTS, "cli.form.cards")
    seated = {
        name: read_seated(flag_name(name), flags[name], form, passes=name == "bids")
        for name, form in forms.items()
        if name in flags
    }
    hands, details = sy.settle_jokers((hands, {**flags, **seated}))
    if opening := _opening_view(game, hands[0], details):
        return opening
    later = details.pop("after", ())
    facts = [(seat, {name: cards}) for name in _FACTS for seat, cards in details.pop(name, ())]
    refuse_foreign(game, details, game.view)
    if "trick" in details:
        details["trick"] = split_plays(details["trick"])
    log = read_log(details.pop("moves", ()))
    if names_trump and "shown" in details:  # by seat
        details["shown"] = split_hands([details["shown"]])
    moves, seen = [cards for _, cards in log], seen_move if names_trump else str
    with typed_by_user():
        if any(seat is not None for seat, _ in log):
            with saying_how_to_join(moves):
                moves = with_passes(_first_view(game, hands[0], log, details), log, seen)
        with saying_how_to_join(moves):
            view = game.view(hands[0], moves=[*map(seen, moves)], **details)
        view = after_typed(view, later, seen)
        for seat, fact in facts:
            view = view.knowing(seat, **fact)
    return view


def _opening_view(game: sy.Game, hand: str, flags: Mapping[str, Any]) -> sy.OpeningView | None:
    """The view, if the hand and the flags are of a time before the first lead."""
    facts = description_of(game)
    of_the_play = flags.keys() - ({*keywords_of(game.opening_view), "naming"} - {"turn"})

    def holds(cards: int) -> bool:
        return len(game.hand(hand)) == cards

    is_bare = not {"kitty", "played", "unseen", "moves", "trick"} & flags.keys()
    size = facts.hand_sizes[0]
    is_sure = "naming" in flags or (facts.buries_kitty and is_bare and holds(size + facts.kitty))
    if not is_sure and ("bids" not in flags or of_the_play or (facts.has_landlord and holds(size))):
        return None
    if of_the_play:
        raise sy.Error(f"{flag_name(min(of_the_play))} does not apply before the first lead")
    try:
        view = game.opening_view(hand, **{name: flags[name] for name in flags.keys() - {"naming"}})
    except sy.Error as error:
        if not is_sure and error.code in ("auction_over", "naming_over"):
            return None
        raise
    if view.phase == "burying" and ("naming" in flags or not {"bids", "trump"} & flags.keys()):
        raise sy.Error(
            f"these {len(view.hand)} cards include the kitty, which is taken up once trump is "
            "named: give --trump for what to bury, or the cards as dealt with --naming"
        )
    return view


def _first_view(game: sy.Game, hand: str, log: Sequence[Logged], keywords: Any) -> sy.View:
    """The view before the moves, from the hand as it is now or as it was then."""
    mine = (cards for seat, cards in log if seat == keywords.get("seat", 0))
    played = [cards.rpartition(">")[2].removeprefix("revoke") for cards in mine]
    with suppress(sy.Error):
        return game.view(" ".join([hand, *filter(is_cards, played)]), **keywords)
    return game.view(hand, **keywords)
