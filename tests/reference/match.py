"""The rules of a Sheng Ji match, card by card and level by level, with no shortcuts."""

from itertools import count
from math import prod

RANKS = "23456789TJQKA"
DECK = [rank + suit for suit in "SHDC" for rank in RANKS] + ["B", "R"]
POINTS = {"5": 5, "T": 10, "K": 10}
WORD = 2**64
STRIDE = 0x9E3779B97F4A7C15


def scramble(word):
    word %= WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
    return word ^ word >> 31


class Stream:
    """The generator behind every deal."""

    def __init__(self, seed, index):
        self.state = scramble(scramble(seed + STRIDE) + index)

    def next(self):
        self.state += STRIDE
        return scramble(self.state)

    def below(self, bound):
        while True:
            drawn, fraction = divmod((self.next() >> 32) * bound, 2**32)
            if fraction >= 2**32 % bound:
                return drawn

    def shuffle(self, cards):
        left = len(cards)
        while left > 1:
            bounds = range(left, max(left - 6, 1), -1)
            fraction = self.next() % 2**56
            for bound in bounds:
                other, fraction = divmod(fraction * bound, 2**56)
                cards[bound - 1], cards[other] = cards[other], cards[bound - 1]
            if fraction >= 2**56 % prod(bounds):
                left -= len(bounds)


def points(cards):
    return sum(POINTS.get(card[0], 0) for card in cards)


def shuffled(options, seed, index, finished_rounds):
    """The cards in the order they are dealt, the kitty, and who wins a first round's draw."""
    stream = Stream(seed, index)
    if finished_rounds:
        stream = Stream(stream.next(), finished_rounds)
    players, low = options["players"], options["redeal_at"]
    while True:
        cards = DECK * options["decks"]
        stream.shuffle(cards)
        end = len(cards) - options["kitty"]
        if low is None or all(points(cards[seat:end:players]) > low for seat in range(players)):
            drawn = stream.below(players) if options["declare"] == "draw" else None
            return cards[:end], cards[end:], drawn


def strength(bid):
    return len(bid), {"B": 1, "R": 2}.get(bid[0], 0)


def bids(hand, seat, level, best, own_bid):
    """What the seat may show, given the best bid so far as (seat, cards)."""
    for face in set(hand):
        for copies in range(1, hand.count(face) + 1):
            if face[0] != level and not (face in ("B", "R") and copies >= 2):
                continue
            if best and strength([face] * copies) <= strength(best[1]):
                continue
            if own_bid == "add" and best and best[0] == seat and face != best[1][0]:
                continue
            yield " ".join([face] * copies)


def name_trump(options, cards, level, dealer, chooser, decide):
    """The hands and the last bid. `decide(seat, hands, moves)` makes each choice."""
    players = options["players"]
    hands = [[] for _ in range(players)]
    best = None

    def offer(seat):
        nonlocal best
        moves = {"pass", *bids(hands[seat], seat, level, best, options["own_bid"])}
        move = decide(seat, hands, moves) if len(moves) > 1 else "pass"
        if move != "pass":
            best = seat, move.split()
        return move != "pass"

    for place, card in enumerate(cards):
        hands[(dealer + place) % players].append(card)
        if options["declare"] == "bid":
            offer((dealer + place) % players)
    if options["declare"] == "draw":
        for seat in [(chooser + step) % players for step in range(players)]:
            if held := {card for card in hands[seat] if card[0] == level}:
                return hands, (seat, [decide(seat, hands, held)])
        return hands, None
    passes = 0
    for turn in count(dealer):
        passes = 0 if offer(turn % players) else passes + 1
        if passes == players:
            return hands, best


def after_round(options, dealer, levels, total):
    """The next dealer, the levels and the winner."""
    step, side = 20 * options["decks"], dealer % 2
    stops = {"A", *options["must_play"]}
    held = total < 2 * step
    if held and levels[side] == "A":
        return dealer, levels, side
    if held:
        rise = 3 if total <= 0 else 2 if total < step else 1
    else:
        side, rise = 1 - side, (total - 2 * step) // step
    level = levels[side]
    for risen in range(rise):
        if level in stops and not (held and risen == 0):
            break
        level = RANKS[RANKS.index(level) + 1]
    levels = (level, levels[1]) if side == 0 else (levels[0], level)
    return (dealer + (2 if held else 1)) % options["players"], levels, None
