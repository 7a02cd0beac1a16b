"""The fewest plays that empty a hand, against a search of every order of leads."""

import random
from collections import Counter
from functools import cache

import numpy as np
import pytest

import shangyou as sy
from generators import wild_options

RANKS = "3456789TJQKA2BR"
DECK = "".join(rank * 4 for rank in RANKS[:13]) + "BR"
DOUDIZHU = sy.game("doudizhu")
PATTERNS = sorted({move.pattern for move in DOUDIZHU.leads(DECK)} - {"single"})


def less(hand, play):
    return "".join(sorted((Counter(hand) - Counter(play)).elements(), key=RANKS.index))


def brute_force(game, hand):
    @cache
    def fewest(rest):
        return 1 + min(fewest(less(rest, play)) for play in game.leads(rest)) if rest else 0

    return fewest(hand)


def checked_plays(game, hand):
    plays = sy.fewest_plays(game, hand)
    for play in plays:
        assert (play, play.pattern) in [(lead, lead.pattern) for lead in game.leads(hand)]
        hand = less(hand, play)
    assert not hand
    return plays


def random_rules(rng):
    patterns, banned = rng.sample(PATTERNS, len(PATTERNS)), rng.randrange(9)
    return sy.game(
        "doudizhu",
        ban=patterns[:banned],
        last_only=patterns[banned : banned + rng.choice([0, 0, 1, 4])],
        kickers=rng.choice(["strict", "distinct", "free"]),
        chain_top=rng.choice("A2"),
        min_straight=rng.randint(3, 5),
        min_pair_chain=rng.randint(2, 3),
    )


def test_patterns_match_brute_force():
    rng = random.Random(1)
    for _ in range(300):
        # A few neighbouring ranks and the jokers give planes, fours and awkward kickers.
        low = 4 * rng.randrange(9)
        hand = "".join(rng.sample(DECK[low : low + 20] + "BR", rng.randint(1, 13)))
        game = random_rules(rng)
        assert len(checked_plays(game, hand)) == brute_force(game, hand), (game, hand)


def test_wild_cards_and_short_trios_match_brute_force():
    rng = random.Random(3)
    for _ in range(200):
        low = 4 * rng.randrange(7)
        ranks = DECK[low : low + 20]
        if rng.random() < 0.4:
            game = sy.game("paodekuai")
        else:
            options = {"allow": rng.sample(PATTERNS, 6), "min_straight": rng.randint(3, 5)}
            game = sy.game("zhengshangyou", **options | wild_options(rng, options))
            ranks = (ranks + "22BR") * game.options["decks"]
        hand = "".join(rng.sample(ranks, rng.randint(1, 10)))
        assert len(checked_plays(game, hand)) == brute_force(game, hand), (game, hand)


def test_puke_matches_brute_force():
    rng = random.Random(2)
    for _ in range(60):
        game = sy.game("puke", spare_threes=rng.random() < 0.5)
        hand = "3" + "".join(rng.sample("3334445552BBRR", rng.randrange(8)))
        assert len(checked_plays(game, hand)) == brute_force(game, hand), (game, hand)


@pytest.mark.parametrize(
    ("hand", "plays"),
    [("", 0), ("333444BR", 2), ("3333BR", 2), ("33334444", 2), ("333444555777", 1), ("3333", 1)],
)
def test_awkward_kickers(hand, plays):
    game = sy.game("doudizhu", ban=["four_pairs"])
    assert len(checked_plays(game, hand)) == brute_force(game, hand) == plays


def test_whole_decks():
    assert len(checked_plays(DOUDIZHU, DECK)) == 4
    assert len(checked_plays(sy.game("zhengshangyou"), DECK)) == 5
    assert len(checked_plays(sy.game("puke", decks=3), DECK * 3)) == 13
    rng = random.Random(3)
    for _ in range(10):
        checked_plays(random_rules(rng), DECK)


def test_arrays_and_lists_agree_with_single_hands():
    hands = [DOUDIZHU.deal(0, index).hands[0] for index in range(600)]
    counts = np.array([[str(hand).count(rank) for rank in RANKS] for hand in hands])
    expected = [len(sy.fewest_plays(DOUDIZHU, hand)) for hand in hands]
    texts = np.array([str(hand) for hand in hands])
    for given in (hands, iter(hands), texts, counts, np.asfortranarray(counts, np.uint64)):
        assert sy.fewest_plays_many(DOUDIZHU, given, threads=2).tolist() == expected
    assert sy.fewest_plays_many(DOUDIZHU, counts[:0]).shape == (0,)


@pytest.mark.parametrize(
    ("game", "hands", "message"),
    [
        ("doudizhu", np.full((1, 15), 16), "hand 0: the count of 3 must be from 0 to 4, not 16"),
        ("doudizhu", np.full((1, 15), -1), "not -1"),
        ("doudizhu", np.ones((1, 15)), "holds integers"),
        ("doudizhu", np.ones(15, int), "shape"),
        ("doudizhu", ["34", "33333"], "hand 1"),
        ("doudizhu", ["34", "3?"], "hand 1"),
        ("puke", ["45"], "no 3"),
        ("tractor", ["5H"], "climbing games"),
    ],
)
def test_bad_hands(game, hands, message):
    with pytest.raises(sy.Error, match=message):
        sy.fewest_plays_many(sy.game(game), hands)
