"""Environment steps a CPU second on one thread, with random legal actions chosen in Python.

Every step includes the observation and the legal moves, and dealing is counted too. The test of
threads goes by the clock, and takes each table's first action so that NumPy's share is small.
"""

import random
import time

import numpy as np
import pytest

import openspiel_peer
import shangyou as sy

TABLES = 4096
pytestmark = pytest.mark.benchmark(group="environment steps", timer=time.process_time)


def stepping(tables, calls, label):
    rng = np.random.default_rng(1)

    def work():
        step = tables.reset()
        for _ in range(calls):
            assert len(step.features) == len(step.actions)  # they are built when first read
            ahead = (rng.random(len(tables)) * np.diff(step.offsets)).astype(np.int64)
            step = tables.step(step.actions[step.offsets[:-1] + ahead])
        return {label: calls * len(tables)}

    return work


@pytest.mark.parametrize("name", ["doudizhu", "zhengshangyou", "puke", "tractor", "shengji"])
def test_our_steps(measure, scaled, name):
    measure(stepping(sy.Tables(sy.game(name), TABLES, threads=1), scaled(200), f"{name} steps"))


def test_steps_with_extras(measure, scaled):
    tables = sy.Tables(sy.game("tractor"), TABLES, threads=1, played=True, hands=True, recent=8)
    measure(stepping(tables, scaled(200), "tractor steps with extras"))


@pytest.mark.benchmark(group="environment threads", timer=time.perf_counter)
@pytest.mark.parametrize(("threads", "label"), [(1, "1 thread"), (2, "2 threads")], ids=["1", "2"])
def test_threads(measure, scaled, threads, label):
    tables, calls = sy.Tables(sy.game("doudizhu"), 2 * TABLES, threads=threads), scaled(300)

    def work():
        step = tables.reset()
        for _ in range(calls):
            step = tables.step(step.actions[step.offsets[:-1]])
        return {f"steps on {label}": calls * len(tables)}

    measure(work)


def test_openspiel_deals(measure, scaled):
    states = openspiel_peer.after_auction(scaled(30))
    measure(lambda: {"OpenSpiel deals": openspiel_peer.play_out(states)})


def test_rlcard_steps(measure, scaled):
    rlcard = pytest.importorskip("rlcard")
    environment = rlcard.make("doudizhu")

    def work():
        environment.seed(1)
        rng, steps = random.Random(1), 0
        for _ in range(scaled(30)):
            state, _ = environment.reset()
            while not environment.is_over():
                state, _ = environment.step(rng.choice(list(state["legal_actions"])))
                steps += 1
        return {"RLCard steps": steps}

    measure(work)
