"""The hands of a finished Sheng Ji round, from its moves.

Going back from the last trick, each hand is its play and what it held afterwards. The core says
who won each trick, and so which hand is which in the next.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from shangyou import _core
from shangyou._errors import Error, IllegalMoveError, placed


class Play(NamedTuple):
    seat: int | None
    revoke: bool
    cards: _core.ShengjiMove


def position_before(
    game: _core.ShengjiGame, plays: Sequence[Play], given: Mapping[str, Any]
) -> _core.ShengjiState:
    """The position in which these plays use up every hand. `given` is the rest of it."""
    if "trick" in given:
        raise Error("a position with a trick on the table needs its hands", code="needs_hands")
    if not plays or len(plays) % game.players:
        raise Error(
            f"{len(plays)} moves are not whole tricks of {game.players}, so give the hands",
            code="needs_hands",
        )
    order = {name: given[name] for name in ("level", "trump") if name in given}
    hands: list[list[str]] = [[] for _ in range(game.players)]  # from the leader on
    for first in reversed(range(0, len(plays), game.players)):
        try:
            hands = _hands_before(game, order, plays[first : first + game.players], hands)
        except Error as error:
            raise placed(
                error, f"moves {first + 1} to {first + game.players}: ", move_number=first + 1
            ) from None

    details, leader = dict(given), plays[0].seat
    if len(hands[0]) == len(game.deal(0).hands[0]):
        # The first lead of a round is the dealer's, and what was never played was buried.
        leader = details.setdefault("dealer", details.get("turn", leader or 0))
        details.setdefault("kitty", game.position(hands, **order).played)
    elif "points" not in given:
        raise Error(
            f"the moves use {len(hands[0])} cards of each hand, which is not a whole round: give "
            "the hands or, if these are the last tricks, the attackers' points before them",
            code="needs_hands",
        )
    turn = details.setdefault("turn", details.get("dealer", 0) if leader is None else leader)
    turn = game.position(hands, turn).turn  # refuses a bad seat
    return game.position(_from_seat(-turn, hands), **details)


def _from_seat(seat: int, hands: list[list[str]]) -> list[list[str]]:
    return hands[seat:] + hands[:seat]


def _hands_before(
    game: _core.ShengjiGame, order: Mapping[str, Any], trick: Sequence[Play], later: list[list[str]]
) -> list[list[str]]:
    tried, size = trick[0].cards, len(trick[1].cards)

    def hands_if(led: _core.ShengjiMove) -> list[list[str]]:
        plays = [trick[0]._replace(cards=led), *trick[1:]]
        kept = _from_seat(-_winner(game, order, plays), later)
        return [[*play.cards, *cards] for play, cards in zip(plays, kept, strict=True)]

    if any(len(play.cards) != size for play in trick[2:]) or len(tried) < size:
        raise IllegalMoveError(
            "the plays of a trick must have as many cards as the lead", code="unequal_plays"
        )
    if len(tried) == size:
        return hands_if(tried)
    fitting = []
    units = game.position(later, **order).order.units(tried)
    for led in dict.fromkeys(unit for unit in units if len(unit) == size):
        with suppress(Error):
            hands = hands_if(led)
            if game.position(hands, **order).after(tried).trick == (led,):
                fitting.append(hands)
    if len(fitting) != 1:
        raise Error(
            f"the follows are shorter than {tried}, but the moves do not show what it led as a "
            "failed throw: give the hands",
            code="needs_hands",
        )
    return fitting[0]


def _winner(game: _core.ShengjiGame, order: Mapping[str, Any], plays: Sequence[Play]) -> int:
    """The index of the winning play. Revokes cannot win, so they are left in their hands."""
    seats = sorted(range(len(plays)), key=lambda at: plays[at].revoke)
    table = game.position([plays[at].cards for at in seats], **order)
    table = table.after(*(play.cards for play in plays if not play.revoke))
    best = table.last_trick.winner if table.last_trick else table.by
    return seats[best or 0]
