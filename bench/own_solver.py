"""Our solver behind the line protocol: python bench/own_solver.py GAME SECONDS [MEMORY_MB]"""

import sys
import time

import shangyou as sy
from position_sets import READERS


def answer_lines(game, seconds, memory_mb=None):
    limits = {"time_limit": float(seconds), "threads": 1}
    if memory_mb is not None:
        limits["memory_mb"] = int(memory_mb)
    for line in sys.stdin:
        state = READERS[game](game, line.strip())
        start = time.process_time()
        solution = sy.solve(state, **limits)
        value, nodes = solution.value, solution.nodes
        del solution  # Freeing whatever it holds is part of the cost.
        spent = time.process_time() - start
        print("?" if value is None else value, f"{1000 * spent:.4f}", nodes, flush=True)


if __name__ == "__main__":
    answer_lines(*sys.argv[1:])
