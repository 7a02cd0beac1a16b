"""Cards in the order in which a player would hold them."""

from collections.abc import Iterable
from itertools import pairwise, permutations
from typing import NamedTuple, TypeAlias

import shangyou as sy

BACK = ""  # the face of a hidden card
RED_SUITS = ("H", "D")

# What sets some cards apart: a round's trumps, or a deal's wild faces.
Order: TypeAlias = sy.TrumpOrder | tuple[str, ...]


class Card(NamedTuple):
    face: str
    trump: bool = False  # or wild
    suit: str = ""  # the one that it follows, in a game of tricks


def order_of(at: sy.State | sy.View | sy.OpeningView | None) -> Order:
    """Before Sheng Ji's first lead, with the suit that is named so far."""
    if isinstance(at, sy.ShengjiOpeningView):
        return sy.trump_order(at.level, at.trump)
    if isinstance(at, sy.ShengjiState | sy.ShengjiView):
        return at.order
    if isinstance(at, sy.GuandanState | sy.GuandanView | sy.GuandanOpeningView):
        return (at.wild,)
    return (*at.game.options.get("wild", ()),) if at else ()


def arranged(faces: Iterable[str], order: Order = ()) -> tuple[Card, ...]:
    """With trumps, suits alternate in colour as far as they can, and the trumps come last."""
    if isinstance(order, tuple):
        return tuple(Card(face, face in order) for face in faces)
    suits: dict[str, list[str]] = {}
    for face in order.sort(list(faces)):
        suits.setdefault(order.suit(face), []).append(face)
    trumps = suits.pop("trump", [])

    def clashes(plain: tuple[str, ...]) -> int:
        row = [*plain, *(face[1:] for face in trumps[:1])]
        return sum((one in RED_SUITS) == (other in RED_SUITS) for one, other in pairwise(row))

    row = [
        Card(face, False, suit)
        for suit in min(permutations(suits), key=clashes)
        for face in suits[suit]
    ]
    return (*row, *(Card(face, True, "trump") for face in trumps))
