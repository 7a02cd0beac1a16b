"""Cards in the order in which a player would hold them."""

from collections.abc import Iterable
from itertools import pairwise, permutations
from typing import NamedTuple

import shangyou as sy

BACK = ""  # the face of a hidden card
RED_SUITS = ("H", "D")


class Card(NamedTuple):
    face: str
    trump: bool = False


def order_of(at: sy.State | sy.View | sy.OpeningView | None) -> sy.TrumpOrder | None:
    """In a game that has trumps. Before the first lead, with the suit that is named so far."""
    if isinstance(at, sy.ShengjiOpeningView):
        return sy.trump_order(at.level, at.trump)
    return getattr(at, "order", None)


def arranged(faces: Iterable[str], order: sy.TrumpOrder | None = None) -> tuple[Card, ...]:
    """With an order, suits alternate in colour as far as they can, and trumps come last."""
    if order is None:
        return tuple(map(Card, faces))
    suits: dict[str, list[str]] = {}
    for face in order.sort(list(faces)):
        suits.setdefault(order.suit(face), []).append(face)
    trumps = suits.pop("trump", [])

    def clashes(plain: tuple[str, ...]) -> int:
        row = [*plain, *(face[1:] for face in trumps[:1])]
        return sum((one in RED_SUITS) == (other in RED_SUITS) for one, other in pairwise(row))

    row = [Card(face) for suit in min(permutations(suits), key=clashes) for face in suits[suit]]
    return (*row, *(Card(face, True) for face in trumps))
