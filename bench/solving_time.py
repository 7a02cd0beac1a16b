"""Solving time against hand size: prints a table, and can draw docs/solving-time.svg.

A cell is the most cards a hand up to which every size solves within that time. "all" is a whole
deal, and a "+" means that the run ended before it found a size that takes longer.
"""

import argparse
import math
import time
from concurrent.futures import ProcessPoolExecutor

import matplotlib.pyplot as plt

import shangyou as sy
from position_sets import seeded
from scoreboard import render
from shangyou._system.machine import threads_for

LIMITS = (0.1, 1, 10)
SHARES = {"median": 0.5, "90%": 0.9}
# The kind of set, with {0} for the hand size, and the sizes. Quick games come first, so that they
# leave their time to the rest.
GAMES = {
    "Dou Dizhu, 2": ("doudizhu-{0}-{0}", range(4, 21, 2)),
    "Zheng Shang You, 2": ("zhengshangyou-{0}-{0}", range(4, 19, 2)),
    "Dou Dizhu, 3": ("doudizhu-{0}-{0}-{0}", range(5, 18)),
    "Zheng Shang You, 3": ("zhengshangyou-{0}-{0}-{0}", range(4, 19)),
    "Zheng Shang You, 4": ("zhengshangyou-{0}-{0}-{0}-{0}", range(4, 14)),
    "Zheng Shang You, 3, places": ("zhengshangyou-{0}-{0}-{0}-place", range(4, 19)),
    "Zheng Shang You, 4, places": ("zhengshangyou-{0}-{0}-{0}-{0}-place", range(4, 14)),
    "Pao De Kuai, 3": ("paodekuai-{0}-{0}-{0}", range(6, 17, 2)),
    "Guandan, 4": ("guandan-{0}", range(4, 28)),
    "Guandan, 4, payoff": ("guandan-{0}-payoff", range(4, 28)),
    "Puke, 5": ("puke-{0}-{0}-{0}-{0}-{0}", range(4, 22)),
    "Sheng Ji, 4": ("tractor-{0}", range(4, 26)),
    "Sheng Ji, 4, level change": ("tractor-{0}-payoff", range(4, 26)),
    "Sheng Ji, 6": ("tractor-{0}-6", range(3, 27)),
}


def percentile(times, share):
    return sorted(times)[math.ceil(share * len(times)) - 1]


def measure_size(chosen, shares, deadline):
    """Bounds on each percentile of the solving time, searching no longer than they need."""
    states = chosen.states()
    lows, highs = [0] * len(states), [math.inf] * len(states)
    for limit in LIMITS:
        for index, state in enumerate(states):
            wanted = [share for share in shares if percentile(lows, share) < limit]
            if not wanted:
                break
            # A position slower than the highest percentile so far cannot move it.
            seconds = min(limit, percentile(highs, max(wanted)), deadline - time.time())
            if highs[index] < math.inf or seconds <= lows[index]:
                continue
            start = time.perf_counter()
            if sy.solve(state, objective=chosen.objective, time_limit=seconds).exact:
                lows[index] = highs[index] = time.perf_counter() - start
            else:
                lows[index] = seconds
    return {share: (percentile(lows, share), percentile(highs, share)) for share in shares}


def measure_game(name, positions, end, turns_left):
    """For each percentile, its bounds at each size up to the first that passes the last limit."""
    kind, sizes = GAMES[name]
    deadline = time.time() + (end - time.time()) / turns_left
    curves, shares = {share: {} for share in SHARES.values()}, list(SHARES.values())
    for size in sizes:
        found = measure_size(seeded(kind.format(size), positions), shares, deadline)
        for share, bounds in found.items():
            curves[share][size] = bounds
        shares = [share for share in shares if found[share][1] <= LIMITS[-1]]
        if not shares:
            break
    return curves


def cell(curve, limit):
    most = "-"
    for size, (low, high) in curve.items():
        if high > limit:
            return f"{most}" if low >= limit else f"{most}+"
        most = size
    return f"all {most}"


def draw(results, path):
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "shangyou"})
    figure, panels = plt.subplots(1, 2, figsize=(10, 4), sharey=True, layout="constrained")
    for panel, (title, share) in zip(panels, SHARES.items(), strict=True):
        for name, curves in results.items():
            known = {size: high for size, (low, high) in curves[share].items() if low == high}
            panel.plot(list(known), list(known.values()), marker=".", label=name)
        panel.set(title=f"{title} of positions", xlabel="cards a hand", yscale="log")
        panel.xaxis.get_major_locator().set_params(integer=True)
        panel.yaxis.set_major_formatter("{x:g}")
        panel.minorticks_off()
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("seconds on one thread")
    panels[1].legend(title="game, players", loc="center left", bbox_to_anchor=(1, 0.5))
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=15, help="of each size")
    parser.add_argument("--minutes", type=float, default=6, help="the most that the run may take")
    parser.add_argument("--processes", type=int, default=threads_for(None))
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES, metavar="ROW")
    parser.add_argument("--plot", help="a file for the chart")
    option = parser.parse_args()
    end = time.time() + 60 * option.minutes
    with ProcessPoolExecutor(option.processes) as pool:
        futures = {}
        for index, name in enumerate(option.games):
            turns_left = math.ceil((len(option.games) - index) / option.processes)
            futures[name] = pool.submit(measure_game, name, option.positions, end, turns_left)
        results = {name: future.result() for name, future in futures.items()}
    columns = [(title, limit) for title in SHARES for limit in LIMITS]
    rows = [
        [name, *(cell(curves[SHARES[title]], limit) for title, limit in columns)]
        for name, curves in results.items()
    ]
    print(render(["game, players", *(f"{title} {limit} s" for title, limit in columns)], rows))
    if option.plot:
        draw(results, option.plot)


if __name__ == "__main__":
    main()
