"""Deals, dealing included: a CPU second on one thread, and by the clock on two."""

import itertools
import time

import pytest

import openspiel_peer
import shangyou as sy

# Each game's options, and the deals in a round.
GAMES = {
    "doudizhu": ({}, 400_000),
    "zhengshangyou": ({"players": 3, "play_on": False}, 400_000),
    "paodekuai": ({}, 400_000),
    "guandan": ({"level": "random"}, 40_000),
    "puke": ({"players": 5}, 100_000),
    "tractor": ({}, 100_000),
    "shengji": ({}, 100_000),
}
one_thread = pytest.mark.benchmark(group="random deals", timer=time.process_time)


@one_thread
@pytest.mark.parametrize("name", GAMES)
def test_our_deals(measure, scaled, name):
    options, amount = GAMES[name]
    game, deals = sy.game(name, **options), scaled(amount)

    def work():
        lengths = sy.simulate(game, deals, "random", seed=1, threads=1).length
        return {f"{name} deals": deals, f"{name} moves": int(lengths.sum(dtype="int64"))}

    measure(work)


@pytest.mark.benchmark(group="expert deals", timer=time.process_time)
@pytest.mark.parametrize("name", GAMES)
def test_expert_deals(measure, scaled, name):
    game, deals = sy.game(name), scaled(max(GAMES[name][1] // 200, 500))
    seeds = itertools.count(1)  # the expert's solver would remember the endings of a repeated deal

    def work():
        return {f"{name} expert deals": sy.simulate(game, deals, "expert", next(seeds), 1).deals}

    measure(work)


@one_thread
def test_openspiel_deals(measure, scaled):
    states = openspiel_peer.after_auction(scaled(30))
    measure(lambda: {"OpenSpiel deals": openspiel_peer.play_out(states)})


@pytest.mark.benchmark(group="threads", timer=time.perf_counter)
@pytest.mark.parametrize(("threads", "label"), [(1, "1 thread"), (2, "2 threads")], ids=["1", "2"])
def test_threads(measure, scaled, threads, label):
    game, deals = sy.game("doudizhu"), scaled(1_000_000)
    measure(lambda: {f"deals on {label}": sy.simulate(game, deals, threads=threads).deals})
