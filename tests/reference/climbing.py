"""The climbing games, written for reading and not for speed.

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
TWO_KICKERS = ("single", "pair", "trio_two", "straight", "pair_chain", "plane_twos", "bomb")
SEVERAL_KICKERS = ("plane_singles", "plane_pairs", "four_singles", "four_pairs")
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
    must_answer: bool = False
    teams: bool = False
    wild: frozenset = frozenset()
    cards: int = 16
    short_answers: bool = True
    last_card: bool = False
    bomb_bonus: int = 0

    @property
    def deck(self):
        if self.name != "paodekuai":
            return deck(self.decks)
        return without(deck(), "A222BR" if self.cards == 16 else "KAAA222BR")

    @property
    def has_wild_plays(self):
        return self.name == "zhengshangyou" and (self.decks == 2 or bool(self.wild))

    def side(self, seat):
        if self.teams:
            return set(range(seat % 2, self.players, 2))
        return {1, 2} if self.name == "doudizhu" and seat != 0 else {seat}


def rules(name, allow=(), ban=(), last_only=(), wild=(), **options):
    if name == "paodekuai":
        usual = {"players": 3, "must_answer": True, "last_card": True, "bomb_bonus": 10}
        fixed = {"play_on": False, "decks": 1, "stacks": 3, "min_pair_chain": 2, "kickers": "free"}
        return Rules(name, patterns=frozenset(TWO_KICKERS), **(usual | options | fixed))
    options["wild"] = frozenset(wild)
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
    laid: str = ""  # the cards themselves, if the body is what wild cards stand for

    @property
    def cards(self):
        return self.laid or ordered(self.body + self.kickers)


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
        "trio_two": (PLAIN, 3, 2, 1),
        "plane_twos": (_chains(rules, 2), 3, 2, 1),
        "bomb": (PLAIN, 4, 0, 0),
        "rocket": ([JOKERS], 1, 0, 0),
    }
    for pattern in rules.patterns:
        bodies, copies, kickers_a_rank, width = shapes[pattern]
        for body in bodies:
            if all(hand.count(rank) >= copies for rank in body):
                number = kickers_a_rank * len(body)
                rest = without(hand, body * copies)
                if pattern in ("trio_two", "plane_twos") and len(rest) < number:
                    choices = [] if len(set(hand)) == 1 and rest else [rest]
                elif rules.kickers == "free" and width:
                    choices = _free_kickers(hand, body * copies, number, width)
                elif width == 1:
                    choices = _single_kickers(rules, hand, body, number)
                else:
                    choices = _pair_kickers(hand, body, number)
                yield from (Play(pattern, ordered(body * copies), each) for each in choices)


@cache
def _natural_plays(rules):
    """Every play that cards could be, if the decks had any number of each rank but the jokers."""
    pairs = PLAIN + JOKERS * (rules.decks == 2)
    shapes = {
        "single": [(rank, "") for rank in RANKS],
        "pair": [(rank * 2, "") for rank in pairs],
        "trio": [(rank * 3, "") for rank in PLAIN],
        "trio_single": [(rank * 3, other) for rank in PLAIN for other in RANKS if other != rank],
        "trio_pair": [
            (rank * 3, other * 2)
            for rank in PLAIN
            for other in pairs
            if other != rank or rules.kickers == "free"
        ],
        "straight": [(chain, "") for chain in _chains(rules, rules.min_straight)],
        "pair_chain": [(ordered(chain * 2), "") for chain in _chains(rules, rules.min_pair_chain)],
        "trio_chain": [(ordered(chain * 3), "") for chain in _chains(rules, 2)],
        "bomb": [(rank * n, "") for rank in PLAIN for n in range(4, 4 * rules.decks + 1)],
        "rocket": [(ordered(JOKERS * rules.decks), "")],
    }
    found = [Play(pattern, *each) for pattern in rules.patterns for each in shapes[pattern]]
    return [(play, Counter(play.cards)) for play in found]


def _parts(cards, size):
    return {"".join(part) for part in combinations(cards, size)}


def _wild_plays(rules, hand):
    wilds = "".join(card for card in hand if card in rules.wild)
    naturals, found = Counter(without(hand, wilds)), set()
    for play, needed in _natural_plays(rules):
        if (lacking := (needed - naturals).total()) > len(wilds):
            continue
        held = ordered((needed & naturals).elements())
        for spent in range(lacking, min(len(wilds), len(play.cards)) + 1):
            for own, wild in product(_parts(held, len(play.cards) - spent), _parts(wilds, spent)):
                stood_for = without(play.cards, own)
                cards = ordered(own + wild)
                jokers_are_real = not set(without(stood_for, wild)) & set(JOKERS)
                is_only_a_bomb = len(cards) >= 4 and len(set(cards)) == 1 and play.pattern != "bomb"
                if jokers_are_real and not is_only_a_bomb and (own or set(stood_for) <= set(wild)):
                    found.add(Play(play.pattern, play.body, laid=cards))
    return found


def _by_text(readings):
    """The reading that cards have if nothing is said is written as the cards alone."""

    def precedence(play):
        bomb = (play.pattern == "rocket", play.pattern == "bomb")
        return bomb, len(play.body), RANKS.index(play.body[-1]), -PATTERNS.index(play.pattern)

    unsaid = {play.cards: play for play in sorted(readings, key=precedence)}
    named = [play for play in readings if unsaid[play.cards] != play]
    texts = unsaid | {f"{play.cards}({play.pattern}:{play.body[-1]})": play for play in named}
    return dict(sorted(texts.items()))


def _sets(hand):
    plain = [""] + [rank * n for rank in PLAIN for n in range(1, hand.count(rank) + 1)]
    for cards, small, big in product(plain, range(hand.count("B") + 1), range(hand.count("R") + 1)):
        if cards or small or big:
            yield Play("set", cards + "B" * small + "R" * big)


def _order_of(pattern):
    return PATTERNS.index(
        {"trio_two": "trio_pair", "plane_twos": "plane_pairs"}.get(pattern, pattern)
    )


def _listing_key(play):
    if play.pattern == "set":
        return play.body.count("R"), play.body.count("B"), len(play.body), heights(play.body)
    return _order_of(play.pattern), len(play.body), heights(play.body), heights(play.kickers)


def _precedence(play):
    return len(play.body), heights(play.body), -_order_of(play.pattern)


@lru_cache(maxsize=10_000)
def plays(rules, hand, table=None):
    """Every play of the hand, or each that beats the table, by its text.

    They are in listing order, except under `has_wild_plays`.
    """
    listing = _wild_plays if rules.has_wild_plays else _pattern_plays
    found = [
        play
        for play in (_sets(hand) if rules.name == "puke" else listing(rules, hand))
        if (play.pattern not in rules.last_only or play.cards == hand)
        and (table is None or beats(rules, play, table))
    ]
    if rules.has_wild_plays:
        return _by_text(found)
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
    if mine.pattern == "bomb" and len(mine.body) != len(theirs.body):
        return len(mine.body) > len(theirs.body)
    is_short = mine.pattern in ("trio_two", "plane_twos") and 3 * len(mine.cards) < 5 * len(
        mine.body
    )
    if is_short and not rules.short_answers:
        return False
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
    bonuses: tuple = ()  # the seat of each bomb that has collected one

    @property
    def to_beat(self):
        """As a lead of its cards would be written."""
        if not (self.table and self.rules.wild):
            return self.table and self.table.cards
        rules = self.rules
        if self.hands[self.by]:
            rules = replace(rules, patterns=rules.patterns - rules.last_only)
        leads = plays(rules, self.table.cards)
        return next(text for text, play in leads.items() if play == self.table)

    def moves(self):
        if self.turn is None:
            return []
        hand = self.hands[self.turn]
        found = [*plays(self.rules, hand, self.table)] if self.table else leads(self.rules, hand)
        if self.rules.last_card and len(self.hands[self.holders_after(self.turn)[0]]) == 1:
            found = [cards for cards in found if len(cards) > 1 or cards == hand[-1]]
        must_play = self.table is None or (self.rules.must_answer and found)
        return found if must_play else [*found, PASS]

    def after(self, move):
        seat = self.turn
        if move == PASS:
            return replace(self, passed=self.passed | {seat})._next_answer()
        play = plays(self.rules, self.hands[seat], self.table)[move]
        hands = tuple(without(h, play.cards) if s == seat else h for s, h in enumerate(self.hands))
        made = (self.plays[0] + (seat == 0), self.plays[1] + (seat != 0))
        state = replace(
            self,
            hands=hands,
            table=play,
            plays=made if self.rules.spring else self.plays,
            by=seat,
            passed=self.passed if self.rules.pass_locks else frozenset(),
            bombs=self.bombs
            + (play.pattern in ("bomb", "rocket") and self.rules.name != "paodekuai"),
        )
        return state._next_answer() if hands[seat] else state._go_out()

    def holders_after(self, seat):
        """The other seats that have cards, in order of play."""
        seats = [(seat + step) % self.rules.players for step in range(1, self.rules.players)]
        return [other for other in seats if self.hands[other]]

    def _lead(self, seat):
        collects = self.rules.bomb_bonus and self.table.pattern == "bomb"
        bonuses = (*self.bonuses, self.by) if collects else self.bonuses
        return replace(self, turn=seat, table=None, by=None, passed=frozenset(), bonuses=bonuses)

    def _next_answer(self):
        for seat in self.holders_after(self.turn):
            if seat != self.by and seat not in self.passed:
                return replace(self, turn=seat)
        heirs = self.holders_after(self.by)
        if self.rules.after_out == "partner_leads":
            heirs = [seat for seat in heirs if seat in self.rules.side(self.by)]
        return self._lead(self.by if self.hands[self.by] else heirs[0])

    def _go_out(self):
        state = replace(self, finish_order=(*self.finish_order, self.turn))
        left = self.holders_after(self.turn)
        if not self.rules.play_on:
            return state._lead(None)
        if set(left) <= self.rules.side(left[0]):
            return replace(state, finish_order=(*state.finish_order, *sorted(left)))._lead(None)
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
        if self.rules.name == "paodekuai":
            return self._payoffs_by_cards()
        if self.rules.teams:
            winners, stake = self.rules.side(order[0]), 1
            if self.rules.name == "zhengshangyou" and self.rules.play_on:
                stake += len(order) - 1 - max(map(order.index, winners))
            return tuple(stake if seat in winners else -stake for seat in seats)
        if self.rules.name == "puke":
            return tuple(others if seat == order[0] else -1 for seat in seats)
        places = [order.index(seat) if seat in order else len(order) for seat in seats]
        return tuple(sum((mine < p) - (mine > p) for p in places) for mine in places)

    def _payoffs_by_cards(self):
        payoffs = [0] * self.rules.players
        for seat, hand in enumerate(self.hands):
            owed = {1: 0, self.rules.cards: 2 * self.rules.cards}.get(len(hand), len(hand))
            debts = [(self.finish_order[0], owed)]
            debts += [(bomber, self.rules.bomb_bonus) for bomber in self.bonuses]
            for creditor, amount in debts:
                payoffs[creditor] += amount
                payoffs[seat] -= amount
        return tuple(payoffs)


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
    cards = [(rank, suit) for rank, suit in cards if suit < rules.deck.count(rank)] * rules.decks
    rng.shuffle(cards)
    if rules.name == "puke":
        return _deal_puke(rules, [rank for rank, _ in cards], rng.choice(cards)[0])
    if rules.name == "doudizhu":
        piles, leader = [cards[:20], cards[20:37], cards[37:]][: rules.players], 0
    else:
        piles = [cards[seat :: rules.stacks] for seat in range(rules.players)]
        lowest = [min((RANKS.index(rank), suit) for rank, suit in pile) for pile in piles]
        rank, suit = min(lowest)
        places = (at for at, card in enumerate(cards) if card == (RANKS[rank], suit))
        leader = next(at % rules.stacks for at in places if at % rules.stacks < rules.players)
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
