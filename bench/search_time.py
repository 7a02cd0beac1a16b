"""The CPU time that "search" takes for a move: `python bench/search_time.py`.

It is asked at each decision of some deals that the expert plays. Forced moves do not count.
"""

import time

import numpy as np

import shangyou as sy
from ladder import TABLES

DECISIONS = 400


def milliseconds(game):
    times, index = [], 0
    while len(times) < DECISIONS:
        record = sy.replay(game, index, "expert", seed=1)
        for at, state in enumerate(record.states()[:-1]):
            view = record.view(state.turn, at)
            if view.count_moves() > 1:
                start = time.process_time()
                sy.choose(view, "search")
                times.append(1000 * (time.process_time() - start))
        index += 1
    return times


if __name__ == "__main__":
    print("| game | mean ms | 99% |\n|---|---|---|")
    for name, game in TABLES.items():
        times = milliseconds(game)
        print(f"| {name} | {np.mean(times):.1f} | {np.quantile(times, 0.99):.0f} |", flush=True)
