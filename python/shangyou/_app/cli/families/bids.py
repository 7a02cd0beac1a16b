"""The flags of a view before the first lead."""

from collections.abc import Mapping
from typing import Any

import shangyou as sy
from shangyou._app.cli.arguments import flag_name


def view_before_play(
    game: sy.Game, hand: str, flags: Mapping[str, Any], known: set[str]
) -> sy.OpeningView:
    """`known` are what `game.opening_view` takes beside the seat and the bids."""
    if foreign := _of_the_play(flags, known):
        raise sy.Error(f"{flag_name(min(foreign))} does not apply before the first lead")
    return game.opening_view(hand, **{name: flags[name] for name in flags.keys() - {"naming"}})


def view_while_bidding(
    game: sy.Game, hand: str, flags: Mapping[str, Any], known: set[str]
) -> sy.OpeningView | None:
    """None unless there are bids, and neither they nor the other flags show that play has begun."""
    if "bids" not in flags or _of_the_play(flags, known):
        return None
    try:
        return view_before_play(game, hand, flags, known)
    except sy.Error as error:
        if error.code in ("auction_over", "naming_over"):
            return None
        raise


def _of_the_play(flags: Mapping[str, Any], known: set[str]) -> set[str]:
    return flags.keys() - known - {"seat", "bids", "naming"}
