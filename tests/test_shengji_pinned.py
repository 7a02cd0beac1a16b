"""Deals and move order are promised never to change: a failure here is not fixed by repinning."""

import zlib

import pytest

import hooks
import shangyou as sy
from generators import texts

# The dealer, the trump suit, and a checksum of the hands and the kitty.
DEALS = [
    ("tractor", {}, 1, 0, (2, "C", 0x9812EA7E)),
    ("tractor", {}, 2**64 - 1, 2**40, (1, "C", 0xC5125E91)),
    ("shengji", {}, 1, 0, (1, "C", 0x2434144C)),
    ("shengji", {}, 2**64 - 1, 2**40, (3, "D", 0x5EB7A490)),
    ("tractor", {"players": 6}, 1, 0, (2, "S", 0xA0BBC941)),
    ("tractor", {"players": 6}, 2**64 - 1, 2**40, (3, "C", 0xE3DC74AC)),
    ("shengji", {"decks": 3}, 1, 0, (1, "D", 0x2C499A25)),
    ("shengji", {"decks": 3}, 2**64 - 1, 2**40, (2, "C", 0x2E97CDD7)),
    ("tractor", {"decks": 1}, 1, 0, (1, "S", 0x6EEEF3AB)),
    ("tractor", {"players": 6, "decks": 2}, 1, 0, (0, "C", 0xD3B365FF)),
]

# Counted by the reference, from depth 1, at level 7 with spades trump.
PERFT = [
    (
        ["6H 6H 8H 8H AH 7D", "9H 9H KH 3S 3S 5C", "AS AS 7C 7C R 4D", "3H 4H 5C TD B 7S"],
        [8, 13, 67, 198, 604, 1054, 2100],
    ),
    (
        ["AH AH AH KH", "QH QH 3H 5C", "3S 3S 3S 4S", "7H 7D B TD", "5H 5H 5H KC", "R R 4D 4C"],
        [7, 10, 19, 85, 85, 289, 642],
    ),
]


@pytest.mark.parametrize(("name", "options", "seed", "index", "pinned"), DEALS)
def test_deals(name, options, seed, index, pinned):
    state = sy.game(name, **options).deal(seed, index)
    cards = ";".join(texts([*state.hands, state.kitty]))
    assert (state.dealer, state.trump, zlib.crc32(cards.encode())) == pinned


@pytest.mark.parametrize(("hands", "counts"), PERFT)
def test_perft(hands, counts):
    state = sy.game("tractor", players=len(hands)).position(hands, level="7", trump="S")
    assert [hooks.perft(state, depth) for depth in range(1, 8)] == counts


@pytest.mark.parametrize(
    ("trump", "printed"),
    [
        ("S", "3C 3D 3H 3S 7C 7D 7H 7S B R"),
        ("D", "3C 3H 3S 3D 7C 7H 7S 7D B R"),
        (None, "3C 3D 3H 3S 7C 7D 7H 7S B R"),
    ],
)
def test_the_order_of_cards(trump, printed):
    assert str(sy.trump_order("7", trump).sort(printed.split()[::-1])) == printed


def test_move_order():
    hands = ["KH KH AH AH B", "3H 3C 4D 4D 5S", "6C 7C 8C 9C TC", "6D 7D 8D 9D TD"]
    state = sy.game("tractor").position(hands, trump="S")
    leads = "KH, KH KH, KH KH AH AH, AH, AH AH, B, KH KH AH, KH AH, KH AH AH"
    assert ", ".join(texts(state.legal_moves())) == leads
    follows = "3C 4D 3H, 3C 3H 5S, 4D 4D 3H, 4D 3H 5S"
    assert ", ".join(texts(state.after("KH KH AH").legal_moves())) == follows
