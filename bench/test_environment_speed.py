"""Environment steps a CPU second on one thread, with random legal actions chosen in Python.

Every step includes the observation and the legal moves, and dealing is counted too.
"""

import random
import time

import numpy as np
import pytest

import shangyou as sy

TABLES = 4096
pytestmark = pytest.mark.benchmark(group="environment steps", timer=time.process_time)


@pytest.mark.parametrize("name", ["doudizhu", "zhengshangyou", "puke", "tractor", "shengji"])
def test_our_steps(measure, scaled, name):
    tables, calls = sy.Tables(sy.game(name), TABLES, threads=1), scaled(200)
    rng = np.random.default_rng(1)

    def work():
        step = tables.reset()
        for _ in range(calls):
            assert len(step.features) == len(step.actions)  # they are built when first read
            ahead = (rng.random(TABLES) * np.diff(step.offsets)).astype(np.int64)
            step = tables.step(step.actions[step.offsets[:-1] + ahead])
        return {f"{name} steps": calls * TABLES}

    measure(work)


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
