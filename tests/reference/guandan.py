"""Guandan, written plainly and slowly. A play is (its sorted cards, its pattern, its top rank)."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

RANKS = "23456789TJQKA"
DECK = [*(rank + suit for rank in RANKS for suit in "SHDC"), "B", "R"] * 2
CHAINS = {"straight": (1, 5), "pair_chain": (2, 3), "trio_chain": (3, 2)}
BOMBS = [4, 5, "straight_flush", 6, 7, 8, 9, 10, "rocket"]
PASS = ((), "pass", None)


def power(rank, level):
    return (RANKS.replace(level, "") + level + "BR").index(rank)


def natural_readings(ranks):
    """What cards of these ranks are, if none is wild and suits are ignored."""
    counts = Counter(ranks)
    if counts == Counter("BBRR"):
        yield "rocket", "R"
    if len(counts) == 1:
        yield {1: "single", 2: "pair", 3: "trio"}.get(len(ranks), "bomb"), ranks[0]
    if sorted(counts.values()) == [2, 3]:
        yield "trio_pair", counts.most_common(1)[0][0]
    for pattern, (width, length) in CHAINS.items():
        for start in range(len(RANKS) + 2 - length):
            run = ("A" + RANKS)[start : start + length]
            if counts == Counter(run * width):
                yield pattern, run[-1]


@cache
def rank_readings(naturals, wilds, level):
    found = set()
    if len(naturals) + wilds > 6 and len(set(naturals)) > 1:  # only a bomb is so long
        return found
    for stand_ins in combinations_with_replacement(RANKS, wilds):
        for pattern, rank in natural_readings(naturals + stand_ins):
            is_the_pair = pattern == "trio_pair" and wilds == 2 and naturals == (rank,) * 3
            if (not naturals or is_the_pair) and set(stand_ins) != {level}:
                continue
            found.add((pattern, rank))
    return found


def readings(cards, level):
    naturals = [card for card in cards if card != level + "H"]
    wilds, suits = len(cards) - len(naturals), {card[1:] for card in naturals}
    for pattern, rank in rank_readings(tuple(card[0] for card in naturals), wilds, level):
        if pattern == "straight" and len(suits) == 1:
            yield "straight_flush", rank
            if not wilds or suits == {"H"}:
                continue
        yield pattern, rank


def tier(play):
    cards, pattern, _ = play
    kind = len(cards) if pattern == "bomb" else pattern
    return BOMBS.index(kind) if kind in BOMBS else -1


def height(play, level):
    _, pattern, rank = play
    return RANKS.index(rank) if pattern in (*CHAINS, "straight_flush") else power(rank, level)


def beats(play, top, level):
    if tier(play) != tier(top):
        return tier(play) > tier(top)
    return play[1] == top[1] and height(play, level) > height(top, level)


@cache
def leads(hand, level):
    parts = {part for size in range(1, 11) for part in combinations(hand, size)}
    return {(part, *reading) for part in parts for reading in readings(part, level)}


def moves(hand, level, top=None):
    plays = leads(tuple(sorted(hand)), level)
    return {play for play in plays if beats(play, top, level)} | {PASS} if top else plays


def unsaid(plays, level):
    """Of the plays with the same cards, the one that the cards alone mean."""
    return max(plays, key=lambda play: (tier(play), height(play, level), play[1] == "pair_chain"))


class Deal:
    def __init__(self, hands, level, turn):
        self.hands, self.level, self.turn = [[*hand] for hand in hands], level, turn
        self.top, self.by, self.waiting, self.order = None, None, [], []

    def holders_after(self, seat):
        return [other % 4 for other in range(seat + 1, seat + 4) if self.hands[other % 4]]

    @property
    def is_over(self):
        return len(self.order) == 4

    def play(self, play):
        seat = self.turn
        if play != PASS:
            for card in play[0]:
                self.hands[seat].remove(card)
            self.top, self.by, self.waiting = play, seat, self.holders_after(seat)
            if not self.hands[seat]:
                self.order.append(seat)
                if (seat + 2) % 4 in self.order:
                    self.order += [other for other in range(4) if self.hands[other]]
                    return
        if self.waiting:
            self.turn = self.waiting.pop(0)
        else:
            self.turn = self.by if self.hands[self.by] else (self.by + 2) % 4
            self.top = self.by = None

    @property
    def stake(self):
        return 4 - self.order.index((self.order[0] + 2) % 4)


def payers(last):
    return sorted(last.order[2:]) if last.stake == 3 else last.order[3:]


def payable(hand, level):
    cards = {card for card in hand if card != level + "H"}
    highest = max(power(card[0], level) for card in cards)
    return {card for card in cards if power(card[0], level) == highest}


def returnable(hand, level):
    lowest = min(power(card[0], level) for card in hand)
    low = {card for card in hand if card[0] in "23456789T" and card[0] != level}
    return low or {card for card in hand if power(card[0], level) == lowest}


def receivers(paid, winner, level):
    """For each payer in the dict of the cards paid, who takes its card."""
    first = max(paid, key=lambda seat: (power(paid[seat][0], level), seat == (winner + 1) % 4))
    return {seat: winner if seat == first else (winner + 2) % 4 for seat in paid}
