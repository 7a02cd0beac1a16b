"""What a line costs beside its value, and how many lines a strategy prints.

`python bench/explaining.py` takes seeded positions. Given a file of JSON lines with `game`,
`options` and `position`, it prints the median size of their strategies instead.
"""

import argparse
import json
import statistics
import time
from pathlib import Path

import shangyou as sy
from position_sets import seeded
from scoreboard import render

SETS = [
    "doudizhu-17-17",
    "doudizhu-20-17-17",
    "zhengshangyou-12-12-12",
    "zhengshangyou-8-8-8-8-place",
    "puke-8-8-8-8-8",
    "paodekuai-16-16-16",
    "guandan-7",
    "tractor-9",
]
HARD_SECONDS = 0.01  # below this, a call's own cost would decide the ratio


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def line_costs(kind, positions, seconds):
    chosen, pairs = seeded(kind, positions, [51, 52]), []
    for state in chosen.states():
        solution, value = timed(
            lambda at=state: sy.solve(at, objective=chosen.objective, time_limit=seconds)
        )
        if solution.exact:
            pairs.append((value, timed(lambda found=solution: found.line)[1]))
    values, lines = zip(*pairs, strict=True)
    hard = [line / value for value, line in pairs if value > HARD_SECONDS]
    worst = f"{max(hard):.2f}" if hard else ""
    return [kind, str(len(pairs)), f"{sum(values):.2f}", f"{sum(lines) / sum(values):.2f}", worst]


def strategy_lines(state):
    solution = sy.solve(state)
    return solution.strategy(against=not solution.value).text(most_lines=None).count("\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--positions", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=1)
    asked = parser.parse_args()
    if asked.file is None:
        rows = [line_costs(kind, asked.positions, asked.seconds) for kind in SETS]
        print(render(["set", "solved", "CPU s", "line over value", "the worst"], rows))
        return
    cases = map(json.loads, asked.file.read_text(encoding="utf-8").splitlines())
    states = (sy.game(it["game"], **it["options"]).position(**it["position"]) for it in cases)
    sizes = sorted(map(strategy_lines, states))
    print(f"{len(sizes)} strategies, with a median of {statistics.median(sizes):g} lines: {sizes}")


if __name__ == "__main__":
    main()
