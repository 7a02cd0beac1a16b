"""Follows, tricks and throws that are easy to get wrong, in the engine and in the reference.

The answers are model-labelled from the rules. The level is 7, and spades are trumps.
"""

from itertools import islice

import pytest

import shangyou as sy
from reference import shengji as ref
from shengji_generators import faces

THREE_DECKS = {"decks": 3}
FULL, PAIRS_ONLY = {"tractor_follow": "full"}, {"tractor_follow": "pairs_only"}

# (why, options, the lead, the follower's hand, a legal follow, an illegal one)
FOLLOWS = [
    ("a level card is no heart", {}, "AH", "7H 3H", "3H", "7H"),
    ("a level card is a trump", {}, "3S", "7C 3C", "7C", "3C"),
    ("a joker is a trump", {}, "7H", "B 3H", "B", "3H"),
    ("a pair is due", {}, "AH AH", "5H 5H 3H 4H", "5H 5H", "3H 4H"),
    ("equal level cards are no pair", {}, "AS AS", "7H 7C KS KS", "KS KS", "7H 7C"),
    ("the two jokers are no pair", {}, "AS AS", "B R 3S 3S", "3S 3S", "B R"),
    ("the last heart is due", {}, "AH AH", "3H 4C 4C", "3H 4C", "4C 4C"),
    (
        "a tractor skips the level",
        {},
        "KH KH AH AH",
        "6H 6H 8H 8H JH JH",
        "6H 6H 8H 8H",
        "8H 8H JH JH",
    ),
    (
        "the trump ace joins a level pair",
        {},
        "3S 3S 4S 4S",
        "AS AS 7C 7C 9S 9S",
        "AS AS 7C 7C",
        "9S 9S AS AS",
    ),
    (
        "the trump level pair joins the jokers",
        {},
        "3S 3S 4S 4S",
        "7S 7S B B 9S 9S",
        "7S 7S B B",
        "9S 9S B B",
    ),
    (
        "equal level pairs are no tractor",
        {},
        "3S 3S 4S 4S",
        "7H 7H 7C 7C 9S 9S 5S",
        "9S 9S 7C 7C",
        "5S 9S 7C 7C",
    ),
    (
        "a shorter tractor is due",
        {},
        "QH QH KH KH AH AH",
        "3H 3H 4H 4H 6H 6H TH TH",
        "3H 3H 4H 4H TH TH",
        "4H 4H 6H 6H TH TH",
    ),
    (
        "only a whole tractor is due",
        FULL,
        "QH QH KH KH AH AH",
        "3H 3H 4H 4H 6H 6H TH TH 2H",
        "4H 4H 6H 6H TH TH",
        "2H 4H 6H 6H TH TH",
    ),
    (
        "only pairs are due",
        PAIRS_ONLY,
        "KH KH AH AH",
        "3H 3H 4H 4H JH JH",
        "3H 3H JH JH",
        "3H 4H JH JH",
    ),
    ("a throw's pair is matched", {}, "AH KH KH", "3H 3H 4H 5H", "3H 3H 5H", "3H 4H 5H"),
    ("a triple gives up a pair", THREE_DECKS, "AH AH", "4H 4H 4H 9H", "4H 4H", "4H 9H"),
    (
        "a triple is due before a pair",
        THREE_DECKS,
        "AH AH AH",
        "4H 4H 4H 9H 9H",
        "4H 4H 4H",
        "4H 9H 9H",
    ),
    (
        "a pair stands in for a triple",
        THREE_DECKS,
        "AH AH AH",
        "4H 4H 5H 9H",
        "4H 4H 9H",
        "4H 5H 9H",
    ),
]

# (why, options, the plays from seat 0, the seat that wins)
TRICKS = [
    ("the first of equal cards", {}, "9H, KH, KH, 3H", 1),
    ("the first of equal level cards", {}, "AS, 7C, 7H, KS", 1),
    ("the trump level card is above the others", {}, "7H, 7S, 7C, AS", 1),
    ("a discard", {}, "3H, AC, 4H, KC", 2),
    ("two trumps do not ruff a pair", {}, "3H 3H, B R, 4H 5H, 4C 4C", 0),
    ("a higher ruff", {}, "AH AH, 3S 3S, 7C 7C, AS AS", 2),
    (
        "loose pairs do not ruff a tractor",
        {},
        "3H 3H 4H 4H, R R 9S 9S, 3C 4C 5C 6C, 8C 9C TC JC",
        0,
    ),
    ("a tractor ruffs two pairs", {}, "AH AH QH QH, 3S 3S 4S 4S, 3C 4C 5C 6C, 8C 9C TC JC", 1),
    ("a pair ruffs two singles", {}, "AH KH, 3S 3S, 3C 4C, 5C 6C", 1),
    ("a ruff is all trumps", {}, "AH KH, R 3C, 4C 5C, 6C 8C", 0),
    ("the pair decides a ruff", {}, "AH KH KH, R 3S 3S, 4S 4S 5S, 3C 4C 5C", 2),
    (
        "the highest card decides it",
        {"throw_compare": "highest_card"},
        "AH KH KH, R 3S 3S, 4S 4S 5S, 3C 4C 5C",
        1,
    ),
]

# (why, the hands from the thrower's, the throw, the cards that are led)
THROWS = [
    ("an equal card beats nothing", "AH KH KH, AH", "AH KH KH", "AH KH KH"),
    ("ruffs do not count", "AH KH, R R", "AH KH", "AH KH"),
    ("the thrower's own cards do not count", "AH KH QH, 3H", "KH QH", "KH QH"),
    ("a partner counts", "AH QH, 3H, KH", "AH QH", "QH"),
    ("two seats make no pair", "AH QH QH, KH, KH", "AH QH QH", "AH QH QH"),
    ("a single is cut from a pair", "AH AH QH, KH KH", "AH AH QH", "QH"),
    ("the beaten unit, not the least", "AH 9H 9H, JH JH", "AH 9H 9H", "9H 9H"),
    ("the fewest cards, not the lowest", "3H 3H QH, KH KH", "3H 3H QH", "QH"),
    (
        "loose pairs beat no tractor",
        "3H 3H 4H 4H AH, 9H 9H JH JH",
        "3H 3H 4H 4H AH",
        "3H 3H 4H 4H AH",
    ),
]


def table(options, given, trick=()):
    """The engine's state and the reference's, with diamonds and clubs to fill up the hands."""
    given = [*given, *[""] * (4 - len(given))]
    plays = [*trick, *[""] * (4 - len(trick))]
    held = [len(f"{hand} {play}".split()) for hand, play in zip(given, plays, strict=True)]
    spare = iter([rank + suit for suit in "DC" for rank in "AKQJT9865432" for _ in range(2)])
    hands = [
        " ".join([*hand.split(), *islice(spare, max(held) + 1 - count)])
        for hand, count in zip(given, held, strict=True)
    ]
    turn = len(trick)
    state = sy.game("tractor", **options).position(hands, turn, level="7", trump="S", trick=trick)
    rules, order = ref.rules("tractor", **options), ref.Order("7", "S")
    cards = tuple(map(ref.cards, hands))
    return state, ref.State(rules, order, cards, turn, trick=tuple(map(ref.cards, trick)))


def each(cases):
    return pytest.mark.parametrize(
        "case", [case[1:] for case in cases], ids=[case[0] for case in cases]
    )


@each(FOLLOWS)
def test_follows(case):
    options, lead, hand, legal, illegal = case
    state, model = table(options, ["", hand], [lead])
    assert state.is_legal(legal) and model.accepts(ref.cards(legal))
    assert not state.is_legal(illegal) and not model.accepts(ref.cards(illegal))


@each(TRICKS)
def test_tricks(case):
    options, plays, winner = case
    *earlier, last = plays.split(", ")
    state, model = table(options, ["", "", "", last], earlier)
    assert state.after(last).turn == model.after(ref.cards(last)).turn == winner


@each(THROWS)
def test_throws(case):
    hands, tried, led = case
    state, model = table({}, hands.split(", "))
    left = ref.without(model.hands[0], ref.cards(led))
    assert faces(state.after(tried).hands[0]) == model.after(ref.cards(tried)).hands[0] == left
