"""Sheng Ji's card play, written for reading and not for speed: it tries every subset and cut.

Cards are sorted tuples of faces, such as ("5H", "5H", "B"). Nothing here imports the engine.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple

RANKS, SUITS, JOKERS = "23456789TJQKA", "SHDC", ("B", "R")
FACES = (*(rank + suit for suit in SUITS for rank in RANKS), *JOKERS)
TRUMP = "trump"
REVOKE_PENALTY = 10


def cards(faces):
    return tuple(sorted(faces.split() if isinstance(faces, str) else faces))


def without(hand, gone):
    return cards((Counter(hand) - Counter(gone)).elements())


def subsets(hand, size):
    return set(combinations(hand, size))


def points(faces):
    return sum({"5": 5, "T": 10, "K": 10}.get(face[0], 0) for face in faces)


@dataclass(frozen=True)
class Rules:
    players: int
    decks: int
    kitty: int
    kitty_multiplier: str
    tractor_follow: str
    throws: bool = True
    failed_throw_penalty: int = 0
    throw_compare: str = "largest_unit"
    protect_triples: bool | str = False


def rules(name, players=4, **options):
    decks = options.get("decks", 2 if players == 4 else 3)
    if name == "shengji":
        kitty = 6 if 54 * decks % players else 0
        preset = {"kitty_multiplier": "flat", "tractor_follow": "pairs_only"}
    else:
        kitty = 8 if (players, decks) == (4, 2) else 6
        preset = {"kitty_multiplier": "cards", "tractor_follow": "partial"}
    return Rules(**{"players": players, "decks": decks, "kitty": kitty, **preset, **options})


class Order(NamedTuple):
    level: str
    trump: str | None

    def suit(self, face):
        if face in JOKERS or face[0] == self.level or face[1] == self.trump:
            return TRUMP
        return face[1]

    def step(self, face):
        if face in JOKERS:
            return 14 + JOKERS.index(face)
        if face[0] == self.level:
            return 13 if self.trump in (None, face[1]) else 12
        return RANKS.replace(self.level, "").index(face[0])

    def in_suit(self, hand, suit):
        return tuple(face for face in hand if self.suit(face) == suit)

    def only_suit(self, play):
        suits = {self.suit(face) for face in play}
        return suits.pop() if len(suits) == 1 else None


class Unit(NamedTuple):
    width: int
    faces: tuple  # from the lowest step up
    top: int

    @property
    def shape(self):
        return self.width, len(self.faces)

    @property
    def cards(self):
        return cards(self.faces * self.width)

    @property
    def printed_suits(self):
        """Lowest for spades and highest for clubs. It tells apart units on equal faces."""
        return [SUITS.index(face[1]) for face in self.faces if face not in JOKERS]


@lru_cache(maxsize=100_000)
def units(order, hand):
    """Every unit that can be cut from these cards."""
    copies = Counter(hand)
    found = [
        Unit(w, (face,), order.step(face)) for face, n in copies.items() for w in range(1, n + 1)
    ]
    for unit in found:  # grows as it goes
        found += [
            Unit(unit.width, (*unit.faces, face), unit.top + 1)
            for face, n in copies.items()
            if 2 <= unit.width <= n
            and order.suit(face) == order.suit(unit.faces[0])
            and order.step(face) == unit.top + 1
        ]
    return found


def read(order, lead):
    """The units of a lead, in the order in which they are removed."""
    if not lead:
        return []
    first = min(
        units(order, lead), key=lambda u: (-len(u.cards), -u.width, -u.top, u.printed_suits)
    )
    return [first, *read(order, without(lead, first.cards))]


def really_led(order, lead, others):
    """The lead itself if it is one unit or a throw that stands, else the unit that must go."""
    parts, suit = read(order, lead), order.only_suit(lead)
    rivals = [unit for hand in others for unit in units(order, order.in_suit(hand, suit))]
    beaten = [u for u in parts if any(r.shape == u.shape and r.top > u.top for r in rivals)]
    if len(parts) == 1 or not beaten:
        return lead
    return min(beaten, key=lambda u: (len(u.cards), u.top, [-s for s in u.printed_suits])).cards


@lru_cache(maxsize=100_000)
def best_filling(order, tractor_follow, slots, hand, barred=frozenset()):
    """(faces placed as triples, faces placed, tractor pieces downwards) of the best filling.

    The `barred` faces stay out of the slots for pairs.
    """

    def fillings(slots, room, pieces):
        """`room` is what is left of the first slot, and `pieces` use none of the placed faces."""
        yield from fillings(slots[1:], slots[1][1], pieces) if slots[1:] else [[]]
        width, length = slots[0]
        for piece in pieces:
            v, j = piece.shape
            if v <= width and j <= room and (width == 3 or barred.isdisjoint(piece.faces)):
                counts = j >= 2 and {"partial": True, "full": j == length}.get(
                    tractor_follow, False
                )
                rest = [other for other in pieces if not set(other.faces) & set(piece.faces)]
                yield from ([(v, j, counts), *more] for more in fillings(slots, room - j, rest))

    def worth(filling):
        return (
            sum(j for v, j, _ in filling if v == 3),
            sum(j for _, j, _ in filling),
            sorted(((v, j) for v, j, counts in filling if counts), reverse=True),
        )

    pieces = [unit for unit in units(order, hand) if unit.width >= 2]
    return max(map(worth, fillings(slots, slots[0][1], pieces) if slots else [[]]))


def follows_duly(rules, order, lead, hand, play):
    suit = order.only_suit(lead)
    held, given = order.in_suit(hand, suit), order.in_suit(play, suit)
    if len(given) != min(len(held), len(lead)):
        return False
    if len(held) <= len(lead):
        return True
    slots = tuple(unit.shape for unit in read(order, lead) if unit.width >= 2)
    duty = (order, rules.tractor_follow, slots)
    barred = frozenset(face for face in held if rules.protect_triples and held.count(face) == 3)
    if rules.protect_triples == "loose":
        return best_filling(*duty, play) >= best_filling(*duty, held, barred)
    return any(
        best_filling(*duty, play, faces) == best_filling(*duty, held, faces)
        for faces in (frozenset(), barred)
    )


@lru_cache(maxsize=100_000)
def cuts(order, shapes, play):
    """For each cut of the play into these shapes: (the first part's top, the highest top)."""
    if not shapes:
        return {(-1, -1)}
    return {
        (unit.top, max(unit.top, highest))
        for unit in units(order, play)
        if unit.shape == shapes[0]
        for _, highest in cuts(order, shapes[1:], without(play, unit.cards))
    }


def winning_play(rules, order, plays, revoked=()):
    """The index of the best play. `revoked` lists the indices of those that cannot win."""
    suit, shapes = order.only_suit(plays[0]), tuple(u.shape for u in read(order, plays[0]))
    strengths = {}
    for index, play in enumerate(plays):
        own, ways = order.only_suit(play), cuts(order, shapes, play)
        under_a_throw = index > 0 and own == suit and len(shapes) > 1
        if own in (suit, TRUMP) and ways and not under_a_throw and index not in revoked:
            tops = [
                first if rules.throw_compare == "largest_unit" else high for first, high in ways
            ]
            strengths[index] = (own == TRUMP, max(tops))
    return max(strengths, key=strengths.get)  # the earliest of equals


def kitty_multiplier(rules, order, lead):
    first = len(read(order, lead)[0].cards)
    times = {"flat": 2, "cards": 2 * len(lead), "unit": 2 * first, "power": 2**first}
    return times[rules.kitty_multiplier]


def defenders_gain(decks, total):
    """The levels that the defenders rise, or minus one more than those the attackers rise."""
    s = 20 * decks
    if total <= 0:
        return 3
    if total < s:
        return 2
    if total < 2 * s:
        return 1
    return -(1 + (total - 2 * s) // s)


@dataclass(frozen=True)
class State:
    rules: Rules
    order: Order
    hands: tuple
    turn: int | None = 0
    dealer: int = 0
    kitty: tuple = ()
    points: int = 0
    trick: tuple = ()
    revoked: tuple = ()

    def attacks(self, seat):
        return seat % 2 != self.dealer % 2

    def really_led(self, lead):
        return really_led(self.order, lead, self.hands[: self.turn] + self.hands[self.turn + 1 :])

    def accepts(self, play):
        """A throw that fails is accepted too."""
        if self.turn is None or not play or without(play, self.hands[self.turn]):
            return False
        if self.trick:
            lead, hand = self.trick[0], self.hands[self.turn]
            return len(play) == len(lead) and follows_duly(self.rules, self.order, lead, hand, play)
        if self.order.only_suit(play) is None:
            return False
        return self.rules.throws or len(read(self.order, play)) == 1

    def moves(self):
        if self.turn is None:
            return []
        hand = self.hands[self.turn]
        if self.trick:
            return sorted(filter(self.accepts, subsets(hand, len(self.trick[0]))))
        leads = [
            cards(Counter(dict(zip(copies, taken, strict=True))).elements())
            for copies in (Counter(self.order.in_suit(hand, suit)) for suit in (*SUITS, TRUMP))
            for taken in product(*(range(n + 1) for n in copies.values()))
        ]
        return sorted(x for x in leads if self.accepts(x) and self.really_led(x) == x)

    def after(self, play):
        """A follow that is not accepted is recorded as a revoke."""
        penalty, revoked = 0, self.revoked
        if not self.trick and self.really_led(play) != play:
            play, penalty = self.really_led(play), self.rules.failed_throw_penalty
        elif not self.accepts(play):
            penalty, revoked = REVOKE_PENALTY, (*revoked, len(self.trick))
        hands = list(self.hands)
        hands[self.turn] = without(hands[self.turn], play)
        state = replace(
            self,
            hands=tuple(hands),
            turn=(self.turn + 1) % self.rules.players,
            points=self.points + (-penalty if self.attacks(self.turn) else penalty),
            trick=(*self.trick, play),
            revoked=revoked,
        )
        return state._gather() if len(state.trick) == self.rules.players else state

    def _gather(self):
        """The turn has come back to the leader."""
        best = winning_play(self.rules, self.order, self.trick, self.revoked)
        winner, last = (self.turn + best) % self.rules.players, not any(self.hands)
        won = sum(map(points, self.trick))
        if last:
            won += points(self.kitty) * kitty_multiplier(self.rules, self.order, self.trick[0])
        total = self.points + (won if self.attacks(winner) else 0)
        return replace(self, turn=None if last else winner, points=total, trick=(), revoked=())

    def payoffs(self):
        if self.turn is not None:
            return None
        gain = defenders_gain(self.rules.decks, self.points)
        return tuple(-gain if self.attacks(seat) else gain for seat in range(self.rules.players))


def perft(state, depth):
    return 1 if depth == 0 else sum(perft(state.after(move), depth - 1) for move in state.moves())


def minimax():
    """A function from a state to the attackers' final points, which remembers its answers."""

    @cache
    def value(state):
        if state.turn is None:
            return state.points
        best = max if state.attacks(state.turn) else min
        return best(value(state.after(move)) for move in state.moves())

    return value
