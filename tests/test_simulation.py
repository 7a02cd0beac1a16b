"""Simulated climbing games: reproducible, replayable, fair, and summed up correctly."""

import random
from collections import defaultdict

import numpy as np
import pytest

import shangyou as sy
from frequencies import assert_distributed
from generators import CLIMBING, random_game, reference_deal, texts

ARRAYS = ("winner", "length", "places", "payoffs")


@pytest.mark.parametrize("name", CLIMBING)
@pytest.mark.parametrize("policy", ["random", "greedy"])
def test_a_deal_depends_only_on_seed_and_index(name, policy):
    game = sy.game(name)
    whole = sy.simulate(game, 5003, policy, seed=7, threads=1)
    for deals, threads in [(5003, 3), (5003, None), (1, 4), (1025, 2)]:
        part = sy.simulate(game, deals, policy, seed=7, threads=threads)
        for array in ARRAYS:
            np.testing.assert_array_equal(getattr(part, array), getattr(whole, array)[:deals])
        if deals == whole.deals:
            assert part.summary.rows == whole.summary.rows
    assert not np.array_equal(sy.simulate(game, 100, policy, seed=8).length, whole.length[:100])


@pytest.mark.parametrize("name", CLIMBING)
def test_replays_follow_the_reference_and_match_the_arrays(name):
    rng = random.Random(name)
    for seed in range(30):
        game, rules = random_game(rng, name)
        policies = rng.choices(["random", "greedy"], k=rules.players)
        result, index = sy.simulate(game, 50, policies, seed), rng.randrange(50)
        record = result.replay(index)
        assert record.start == game.deal(seed, index)
        assert sy.replay(game, index, policies, seed).moves == record.moves
        model = reference_deal(rules, record.start)
        for move in texts(record.moves):
            assert move in model.moves()
            model = model.after(move)
        states, order = list(record.states()), model.finish_order
        assert (states[0], states[-1].finish_order) == (record.start, order)
        assert result.length[index] == len(record.moves) == len(states) - 1
        assert result.winner[index] == order[0]
        assert tuple(result.payoffs[index]) == model.payoffs()
        places = [order.index(seat) + 1 if seat in order else 0 for seat in range(rules.players)]
        assert list(result.places[index]) == places


def assert_estimates(estimate, sample):
    assert estimate.mean == pytest.approx(sample.mean())
    assert estimate.low < estimate.mean < estimate.high
    width = 2 * 1.96 * sample.std() / len(sample) ** 0.5
    assert estimate.high - estimate.low == pytest.approx(width, rel=0.02)


@pytest.mark.parametrize("name", CLIMBING)
def test_the_summary_describes_the_arrays(name):
    game = sy.game(name)
    result = sy.simulate(game, 4000)
    rows = result.summary.rows
    assert ("mean_place" in rows) == game.options.get("play_on", False)
    assert_estimates(result.summary.overall["length"], result.length)
    for seat in range(game.players):
        assert_estimates(
            rows["win_share"][seat],
            result.payoffs[:, seat] > 0 if name == "doudizhu" else result.winner == seat,
        )
        assert_estimates(rows["mean_payoff"][seat], result.payoffs[:, seat])
        if "mean_place" in rows:
            assert_estimates(rows["mean_place"][seat], result.places[:, seat])
    brief = sy.simulate(game, 4000, arrays=False)
    assert (brief.summary.rows, str(brief.summary)) == (rows, str(result.summary))
    assert all(getattr(brief, array, None) is None for array in ARRAYS)
    assert brief.replay(5).moves == result.replay(5).moves


def test_progress_counts_up():
    seen = []
    sy.simulate(sy.game("puke"), 50_000, threads=1, progress=seen.append)
    assert seen
    assert seen == sorted(seen)
    assert seen[-1] <= 50_000


@pytest.mark.parametrize("name", CLIMBING)
def test_random_picks_uniformly(name):
    game = sy.game(name)
    picks = defaultdict(list)  # by the number of moves on offer
    for index in range(500):
        record = sy.replay(game, index)
        for state, move in zip(record.states(), record.moves, strict=False):
            moves = state.legal_moves()
            picks[len(moves)].append(moves.index(move))
    for count in range(2, 7):
        assert_distributed(picks[count], dict.fromkeys(range(count), 1))
    # Long lists are rarer, so they are pooled: a pick plus noise is uniform over the list.
    rng = random.Random(0)
    tenths = [int(10 * (i + rng.random()) / n) for n in picks if n > 12 for i in picks[n]]
    assert_distributed(tenths, dict.fromkeys(range(10), 1))


@pytest.mark.parametrize("seat", [0, 1])
def test_greedy_beats_random(seat):
    policies = ["greedy" if other == seat else "random" for other in range(2)]
    result = sy.simulate(sy.game("zhengshangyou", players=2), 10_000, policies)
    assert np.mean(result.winner == seat) >= 0.8


@pytest.mark.parametrize("name", ["doudizhu", "puke"])
def test_greedy_gains_in_the_other_games(name):
    game = sy.game(name)
    greedy = sy.simulate(game, 4000, ["greedy"] + ["random"] * (game.players - 1))
    baseline = sy.simulate(game, 4000)
    assert greedy.summary.rows["win_share"][0].low > baseline.summary.rows["win_share"][0].high
