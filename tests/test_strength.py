"""Floors under the networks' strength, about two points below what they reach."""

from itertools import pairwise

import pytest

import shangyou as sy

DOU_DIZHU = sy.game("doudizhu")
FOUR_BOMBS = DOU_DIZHU.view("44777799995KKK2222BR")


def duel(game, first, second, deals):
    return next(iter(sy.tournament(game, [first, second], deals, seed=5).rows.values()))


@pytest.mark.parametrize(
    ("game", "deals", "least"),
    [
        (sy.game("zhengshangyou", players=2), 4000, 0.72),
        (sy.game("zhengshangyou"), 2000, 0.50),
        (DOU_DIZHU, 4000, 0.69),
        (sy.game("zhengshangyou", wild=["B", "R"]), 1000, 0.49),
        (sy.game("zhengshangyou", players=4, teams=True), 1000, 0.60),
        (sy.game("paodekuai"), 2000, 0.42),
        (sy.game("guandan", level="random"), 1000, 0.71),
        (sy.game("puke", must_answer=True), 300, 0.25),
        (sy.game("puke"), 1000, 0.57),
        (sy.game("shengji"), 2000, 0.62),
        (sy.game("tractor"), 2000, 0.66),
    ],
    ids=repr,
)
def test_the_experts_share_of_wins_against_greedy(game, deals, least):
    assert duel(game, "expert", "greedy", deals)["first_wins"].mean > least


def test_the_search_beats_the_expert():
    two_hands = sy.game("zhengshangyou", players=2)
    assert duel(two_hands, "search", "expert", 150)["first_wins"].mean > 0.52


def test_the_expert_plays_its_bombs_for_the_stake():
    run = sy.simulate(FOUR_BOMBS, 1000, "expert")
    assert run.payoffs[:, 0].mean() > 25
    assert (run.winner == 0).mean() > 0.97


def test_advice_takes_the_larger_stake_between_moves_that_win_alike():
    advice = sy.advise(FOUR_BOMBS, 200)
    assert advice[0].move.pattern not in ("four_singles", "four_pairs")
    assert sy.simulate(FOUR_BOMBS.after(advice[0].move), 1000, "expert").payoffs[:, 0].mean() > 25
    estimates = [row.estimate for row in advice]
    assert estimates == sorted(estimates, reverse=True)
    assert all(row.error > 0 for row in advice if 0 < row.estimate < 1)


@pytest.mark.parametrize(
    "game", [sy.game("zhengshangyou", players=2), DOU_DIZHU, sy.game("tractor")], ids=repr
)
def test_each_level_beats_the_one_below_about_three_times_in_five(game):
    for lower, higher in pairwise(f"level:{level}" for level in range(1, 8)):
        assert 0.54 < duel(game, higher, lower, 1200)["first_wins"].mean < 0.65
