"""Deals: their sizes, their leader, their fairness, and Puke's cut and trade."""

import random
from collections import Counter
from math import comb

import pytest

import shangyou as sy
from frequencies import assert_alike, assert_distributed
from generators import CLIMBING, random_game, reference_deal, texts
from reference import climbing as ref


def sizes(state):
    return [len(hand) for hand in state.hands]


@pytest.mark.parametrize("name", CLIMBING)
def test_deals_under_random_options(name):
    rng = random.Random(name)
    for _ in range(300):
        game, rules = random_game(rng, name)
        state = reference_deal(rules, game.deal(rng.getrandbits(64), rng.getrandbits(64)))
        model = ref.deal(rules, rng)
        dealt = ref.ordered("".join(state.hands))
        assert Counter(dealt) <= Counter(rules.deck)
        if name == "puke":
            assert sorted(sizes(state)) == sorted(sizes(model))
            assert all("3" in hand for hand in state.hands)
        else:
            assert sizes(state) == sizes(model)
        if name in ("zhengshangyou", "paodekuai"):
            assert dealt[0] in state.hands[state.turn]
        else:
            assert state.turn == 0


@pytest.mark.parametrize("name", ["zhengshangyou", "doudizhu"])
@pytest.mark.parametrize("varied", ["seed", "index"])
def test_the_shuffle_is_uniform(name, varied):
    game = sy.game(name)
    deals = [texts(game.deal(**{"seed": 0, varied: n}).hands) for n in range(4000)]
    for seat, size in enumerate(map(len, deals[0])):
        for rank, copies in Counter(ref.deck()).items():
            ways = {n: comb(copies, n) * comb(54 - copies, size - n) for n in range(copies + 1)}
            assert_distributed([hands[seat].count(rank) for hands in deals], ways)


def test_seeds_and_indices_give_unrelated_deals():
    game = sy.game("doudizhu")
    numbers = [*range(20), 2**32, 2**63, 2**64 - 1]
    deals = {tuple(game.deal(seed, index).hands) for seed in numbers for index in numbers}
    assert len(deals) == len(numbers) ** 2


def both_deals(name, **options):
    game, rules, rng = sy.game(name, **options), ref.rules(name, **options), random.Random(0)
    ours = [reference_deal(rules, game.deal(seed)) for seed in range(4000)]
    return ours, [ref.deal(rules, rng) for _ in ours]


@pytest.mark.parametrize("options", [{"players": 4}, {"players": 2, "stacks": 6}])
def test_the_leader_is_chosen_by_suit(options):
    def leader(state):
        return state.turn, state.hands[state.turn].count("3")

    assert_alike(*(map(leader, deals) for deals in both_deals("zhengshangyou", **options)))


@pytest.mark.parametrize("players", [5, 8, 10])
def test_the_cut_decides_who_draws_first(players):
    game = sy.game("puke", players=players)
    firsts = []
    for seed in range(20_000):
        held = sizes(game.deal(seed))
        # The seats that hold an extra card follow one another from the first to draw.
        (first,) = (seat for seat in range(players) if held[seat] > held[seat - 1])
        firsts.append(first)
    assert_distributed(firsts, Counter(cut % players for cut in [0, 0, *list(range(1, 14)) * 4]))


@pytest.mark.parametrize("options", [{"players": 5}, {"players": 7, "decks": 2}])
def test_the_trade_moves_threes_and_lowest_cards(options):
    def threes_and_fours(state, seat):
        return state.hands[seat].count("3"), min(state.hands[seat].count("4"), 3)

    samples = both_deals("puke", **options)
    for seat in range(options["players"]):
        assert_alike(*([threes_and_fours(state, seat) for state in deals] for deals in samples))
