"""Zheng Shang You, Dou Dizhu and Puke, written for reading and not for speed.

Cards are strings in rising order, such as "3444". Nothing here imports the engine.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

RANKS = "3456789TJQKA2BR"
PLAIN, JOKERS = RANKS[:13], RANKS[13:]
PASS = "pass"
PATTERNS = (
    "single",
    "pair",
    "trio",
    "trio_single",
    "trio_pair",
    "straight",
    "pair_chain",
    "trio_chain",
    "plane_singles",
    "plane_pairs",
    "four_singles",
    "four_pairs",
    "bomb",
    "rocket",
)
FAMILY_PATTERNS = ("single", "pair", "trio_single", "straight", "pair_chain", "bomb")


def ordered(cards):
    return "".join(sorted(cards, key=RANKS.index))


def without(hand, cards):
    return ordered((Counter(hand) - Counter(cards)).elements())


def heights(cards):
    return [RANKS.index(card) for card in cards]


def deck(decks=1):
    return ordered((PLAIN * 4 + JOKERS) * decks)


@dataclass(frozen=True)
class Rules:
    name: str
    players: int
    patterns: frozenset
    play_on: bool
    decks: int
    stacks: int
    pass_locks: bool = False
    after_out: str = "next_leads"
    chain_top: str = "A"
    min_straight: int = 5
    min_pair_chain: int = 3
    announce_below: int = 3
    jokers: str = "ranked"
    spare_threes: bool = True
    kickers: str = "strict"
    last_only: frozenset = frozenset()
    stake: str = "double"
    spring: bool = False

    def side(self, seat):
        return {1, 2} if self.name == "doudizhu" and seat != 0 else {seat}


def rules(name, allow=(), ban=(), last_only=(), **options):
    players = options.setdefault("players", 5 if name == "puke" else 3)
    options.setdefault("play_on", name != "doudizhu")
    options.setdefault("decks", 1 if name != "puke" else 2 if players <= 6 else 3)
    options.setdefault("stacks", max(players, 3))
    options["last_only"] = frozenset(last_only)
    patterns = set(PATTERNS if name == "doudizhu" else FAMILY_PATTERNS)
    return Rules(name, patterns=frozenset((patterns | set(allow)) - set(ban)), **options)


class Play(NamedTuple):
    pattern: str
    body: str
    kickers: str = ""

    @property
    def cards(self):
        return ordered(self.body + self.kickers)


def _chain_ranks(rules):
    return RANKS[: RANKS.index(rules.chain_top) + 1]


def _chains(rules, shortest, longest=13):
    ranks = _chain_ranks(rules)
    lengths = range(shortest, longest + 1)
    return [ranks[low : low + n] for n in lengths for low in range(len(ranks) - n + 1)]


def _single_kickers(rules, hand, body, number):
    others = [rank for rank in RANKS if rank in hand and rank not in body]
    for kickers in combinations_with_replacement(others, number):
        if "B" in kickers and "R" in kickers:
            continue
        if rules.kickers == "distinct" and len(set(kickers)) < number:
            continue
        if any(kickers.count(rank) > min(3, hand.count(rank)) for rank in kickers):
            continue
        trios = [rank for rank in kickers if kickers.count(rank) == 3]
        if not any(ordered(body + rank) in _chain_ranks(rules) for rank in trios):
            yield "".join(kickers)


def _pair_kickers(hand, body, number):
    others = [rank for rank in PLAIN if hand.count(rank) >= 2 and rank not in body]
    return [ordered(ranks * 2) for ranks in combinations(others, number)]


def _free_kickers(hand, body, number, width):
    rest = without(hand, body)
    groups = "".join(rank * (rest.count(rank) // width) for rank in RANKS)
    choices = {ordered(ranks * width) for ranks in combinations(groups, number)}
    return [kickers for kickers in choices if not (kickers and len(set(body + kickers)) == 1)]


def _pattern_plays(rules, hand):
    # pattern: (the ranks a body may have, copies of each, kickers a rank, cards a kicker)
    shapes = {
        "single": (RANKS, 1, 0, 0),
        "pair": (PLAIN, 2, 0, 0),
        "trio": (PLAIN, 3, 0, 0),
        "trio_single": (PLAIN, 3, 1, 1),
        "trio_pair": (PLAIN, 3, 1, 2),
        "straight": (_chains(rules, rules.min_straight), 1, 0, 0),
        "pair_chain": (_chains(rules, rules.min_pair_chain), 2, 0, 0),
        "trio_chain": (_chains(rules, 2), 3, 0, 0),
        "plane_singles": (_chains(rules, 2, 5), 3, 1, 1),
        "plane_pairs": (_chains(rules, 2, 4), 3, 1, 2),
        "four_singles": (PLAIN, 4, 2, 1),
        "four_pairs": (PLAIN, 4, 2, 2),
        "bomb": (PLAIN, 4, 0, 0),
        "rocket": ([JOKERS], 1, 0, 0),
    }
    for pattern in rules.patterns:
        bodies, copies, kickers_a_rank, width = shapes[pattern]
        for body in bodies:
            if all(hand.count(rank) >= copies for rank in body):
                number = kickers_a_rank * len(body)
                if rules.kickers == "free" and width:
                    choices = _free_kickers(hand, body * copies, number, width)
                elif width == 1:
                    choices = _single_kickers(rules, hand, body, number)
                else:
                    choices = _pair_kickers(hand, body, number)
                yield from (Play(pattern, ordered(body * copies), each) for each in choices)


def _sets(hand):
    plain = [""] + [rank * n for rank in PLAIN for n in range(1, hand.count(rank) + 1)]
    for cards, small, big in product(plain, range(hand.count("B") + 1), range(hand.count("R") + 1)):
        if cards or small or big:
            yield Play("set", cards + "B" * small + "R" * big)


def _listing_key(play):
    if play.pattern == "set":
        return play.body.count("R"), play.body.count("B"), len(play.body), heights(play.body)
    return PATTERNS.index(play.pattern), len(play.body), heights(play.body), heights(play.kickers)


def _precedence(play):
    return len(play.body), heights(play.body), -PATTERNS.index(play.pattern)


@lru_cache(maxsize=10_000)
def plays(rules, hand, table=None):
    """Every play of the hand, or each that beats the table, by its cards, in listing order."""
    found = [
        play
        for play in (_sets(hand) if rules.name == "puke" else _pattern_plays(rules, hand))
        if (play.pattern not in rules.last_only or play.cards == hand)
        and (table is None or beats(rules, play, table))
    ]
    if rules.kickers == "free":
        found = {play.cards: play for play in sorted(found, key=_precedence)}.values()
    by_cards = {play.cards: play for play in sorted(found, key=_listing_key)}
    assert len(by_cards) == len(found), "some cards have two readings"
    return by_cards


def leads(rules, hand):
    def keeps_a_three(cards):
        rest = without(hand, cards)
        return "3" not in cards or not rest or (rules.spare_threes and "3" in rest)

    return [cards for cards in plays(rules, hand) if rules.name != "puke" or keeps_a_three(cards)]


def _set_beats(rules, mine, theirs):
    if len(mine) != len(theirs) or "3" in mine:
        return False
    higher = [a > b for a, b in zip(heights(mine), heights(theirs), strict=True)]
    if rules.jokers == "ranked":
        return all(higher)
    if rules.jokers == "wild":
        return higher[0]
    return theirs[-1] not in JOKERS and (mine[-1] in JOKERS or higher[0])


def beats(rules, mine, theirs):
    if rules.name == "puke":
        return _set_beats(rules, mine.body, theirs.body)
    if "rocket" in (mine.pattern, theirs.pattern):
        return mine.pattern == "rocket"
    if mine.pattern != theirs.pattern:
        return mine.pattern == "bomb"
    return len(mine.body) == len(theirs.body) and heights(mine.body) > heights(theirs.body)


@dataclass(frozen=True)
class State:
    rules: Rules
    hands: tuple
    turn: int | None = 0
    table: Play | None = None
    by: int | None = None
    passed: frozenset = frozenset()  # since the last play; with locks, since the lead
    finish_order: tuple = ()
    bombs: int = 0
    plays: tuple = (0, 0)  # the landlord's and the peasants', counted only for a spring

    @property
    def to_beat(self):
        return self.table and self.table.cards

    def moves(self):
        if self.turn is None:
            return []
        hand = self.hands[self.turn]
        if self.to_beat is None:
            return leads(self.rules, hand)
        return [*plays(self.rules, hand, self.table), PASS]

    def after(self, move):
        seat = self.turn
        if move == PASS:
            return replace(self, passed=self.passed | {seat})._next_answer()
        hands = tuple(without(h, move) if s == seat else h for s, h in enumerate(self.hands))
        play = plays(self.rules, self.hands[seat], self.table)[move]
        made = (self.plays[0] + (seat == 0), self.plays[1] + (seat != 0))
        state = replace(
            self,
            hands=hands,
            table=play,
            plays=made if self.rules.spring else self.plays,
            by=seat,
            passed=self.passed if self.rules.pass_locks else frozenset(),
            bombs=self.bombs + (play.pattern in ("bomb", "rocket")),
        )
        return state._next_answer() if hands[seat] else state._go_out()

    def holders_after(self, seat):
        """The other seats that have cards, in order of play."""
        seats = [(seat + step) % self.rules.players for step in range(1, self.rules.players)]
        return [other for other in seats if self.hands[other]]

    def _lead(self, seat):
        return replace(self, turn=seat, table=None, by=None, passed=frozenset())

    def _next_answer(self):
        for seat in self.holders_after(self.turn):
            if seat != self.by and seat not in self.passed:
                return replace(self, turn=seat)
        return self._lead(self.by if self.hands[self.by] else self.holders_after(self.by)[0])

    def _go_out(self):
        state = replace(self, finish_order=(*self.finish_order, self.turn))
        left = self.holders_after(self.turn)
        if not self.rules.play_on:
            return state._lead(None)
        if len(left) == 1:
            return replace(state, finish_order=(*state.finish_order, *left))._lead(None)
        if self.rules.after_out == "next_leads":
            return state._lead(left[0])
        return state._next_answer()

    def payoffs(self):
        if self.turn is not None:
            return None
        seats, order = range(self.rules.players), self.finish_order
        others = len(seats) - 1
        if self.rules.name == "doudizhu":
            spring = self.plays[1] == 0 if order[0] == 0 else self.plays[0] <= 1
            bombs = self.bombs + (self.rules.spring and spring)
            stake = 2**bombs if self.rules.stake == "double" else 1 + bombs
            stake *= 1 if order[0] == 0 else -1
            return (stake * others, *[-stake] * others)
        if self.rules.name == "puke":
            return tuple(others if seat == order[0] else -1 for seat in seats)
        places = [order.index(seat) if seat in order else len(order) for seat in seats]
        return tuple(sum((mine < p) - (mine > p) for p in places) for mine in places)


def perft(state, depth):
    if depth == 0:
        return 1
    return sum(perft(state.after(move), depth - 1) for move in state.moves())


def outcome(state, seat, objective):
    """The objective's value once play has decided it, else None."""
    order = state.finish_order
    if objective == "win":
        return int(order[0] in state.rules.side(seat)) if order else None
    return order.index(seat) + 1 if seat in order else None


def minimax(seat, objective):
    """A memoised function from a state to its value for the seat."""
    ours, theirs = (max, min) if objective == "win" else (min, max)

    @cache
    def value(state):
        decided = outcome(state, seat, objective)
        if decided is not None:
            return decided
        choose = ours if state.turn in state.rules.side(seat) else theirs
        return choose(value(state.after(move)) for move in state.moves())

    return value


def deal(rules, rng):
    """A deal made card by card, as at a table."""
    cards = [(rank, suit) for rank in PLAIN for suit in range(4)] + [("B", 0), ("R", 0)]
    cards *= rules.decks
    rng.shuffle(cards)
    if rules.name == "puke":
        return _deal_puke(rules, [rank for rank, _ in cards], rng.choice(cards)[0])
    if rules.name == "doudizhu":
        piles, leader = [cards[:20], cards[20:37], cards[37:]][: rules.players], 0
    else:
        piles = [cards[seat :: rules.stacks] for seat in range(rules.players)]
        lowest = [min((RANKS.index(rank), suit) for rank, suit in pile) for pile in piles]
        leader = lowest.index(min(lowest))
    return State(rules, tuple(ordered(rank for rank, _ in pile) for pile in piles), leader)


def _deal_puke(rules, cards, cut):
    first = 0 if cut in JOKERS else "A23456789TJQK".index(cut) + 1
    seats = range(rules.players)
    hands = [ordered(cards[(seat - first) % rules.players :: rules.players]) for seat in seats]
    for seat in seats:
        if "3" not in hands[seat]:
            richest = max(seats, key=lambda other: hands[other].count("3"))
            lowest = hands[seat][0]
            hands[seat] = ordered(without(hands[seat], lowest) + "3")
            hands[richest] = ordered(without(hands[richest], "3") + lowest)
    return State(rules, tuple(hands))
