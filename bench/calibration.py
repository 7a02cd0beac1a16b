"""Do advised chances come true? `python bench/calibration.py --help`.

Experts play each deal. At three points the mover asks for advice, makes the advised move, and the
experts play on. Each point is chosen by what is public so far, and never by how the deal will end.
"""

import argparse
import json
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

import shangyou as sy
from ladder import TABLES

STAGES = ("first lead", "middle", "ending")
MIDDLE, ENDING = 0.65, 0.3  # the shares of the dealt cards that are still held
NEARLY_OUT = 4  # cards in a climbing hand, which also begin the ending
LEAST_IN_A_TENTH = 400  # with fewer, luck alone could miss by 5 points


def stage_of(state, dealt):
    held = [len(hand) for hand in state.hands]
    nearly_out = not isinstance(state, sy.ShengjiState) and min(held) <= NEARLY_OUT
    if sum(held) <= ENDING * dealt or nearly_out:
        return 2
    return 1 if sum(held) <= MIDDLE * dealt else 0


def points_of(record):
    """The index of the first choice at each stage, as long as nobody has won."""
    found, dealt = {}, sum(map(len, record.start.hands))
    for index, state in enumerate(record.iter_states()):
        if state.is_over or getattr(state, "finish_order", ()):
            break
        if state.count_moves() > 1:
            found.setdefault(stage_of(state, dealt), index)
    return found


def has_won(end, seat):
    if isinstance(end, sy.ShengjiState):
        return end.payoffs[seat] > 0
    return end.game.sides[end.finish_order[0]] == end.game.sides[seat]


def played_on(record, index, move, others):
    """The end of the deal, if this move takes the place of the one that was made."""
    states = record.states()
    if move == record.moves[index]:
        return states[-1]
    state, seat = states[index], states[index].turn
    views = [record.view(viewer, index) for viewer in range(state.game.players)]
    while True:
        state, views = state.after(move), [view.after(move) for view in views]
        if state.is_over or getattr(state, "finish_order", ()):
            return state
        move = sy.choose(views[state.turn], "expert" if state.turn == seat else others)


def trials_of(name, options, deal):
    """(stage, advised chance, won, by the solver) for each point of one deal."""
    game, trials = TABLES[name], []
    if options.others == "expert":
        advised, policies = None, "expert"
    else:
        advised = deal % game.players
        policies = ["expert" if seat == advised else options.others for seat in range(game.players)]
    record = sy.replay(game, deal, policies, options.seed)
    for stage, index in points_of(record).items():
        seat = record.states()[index].turn
        if STAGES[stage] not in options.stages or advised not in (None, seat):
            continue
        view = record.view(seat, index)
        if options.no_history:
            view = record.states()[index].view(seat)
        advice = sy.advise(
            view, options.samples, deal, objective="win", node_limit=options.node_limit, threads=1
        )
        won = has_won(played_on(record, index, advice[0].move, options.others), seat)
        trials.append((stage, advice[0].estimate, won, advice.method == "solver"))
    return trials


def gather(name, options, pool):
    trials, batch = [], 64
    for first in count(step=batch):
        for found in pool.map(partial(trials_of, name, options), range(first, first + batch)):
            trials += found
        if len(trials) >= options.positions:
            return np.array(trials, float)


def miss(trials):
    """The mean advised chance less the share of wins, in points, with its 95% interval."""
    if len(trials) < 2:
        return ""
    errors = 100 * (trials[:, 1] - trials[:, 2])
    return f"{errors.mean():+.1f} ± {1.96 * errors.std(ddof=1) / np.sqrt(len(errors)):.1f}"


def tenths(trials):
    bins = np.minimum(trials[:, 1] * 10, 9).astype(int)
    groups = (trials[bins == tenth] for tenth in range(10))
    return [group for group in groups if len(group) >= LEAST_IN_A_TENTH]


def worst_tenth(trials):
    return miss(max(tenths(trials), key=lambda it: abs(np.mean(it[:, 1] - it[:, 2])), default=[]))


def row(name, trials):
    parts = [trials[trials[:, 0] == stage] for stage in range(len(STAGES))]
    solved = trials[trials[:, 3] == 1]
    cells = [*map(miss, parts), miss(solved), worst_tenth(trials), worst_tenth(solved)]
    return "| " + " | ".join([name, f"{len(trials):,}", *cells]) + " |"


def plot(results, path):
    import matplotlib.pyplot as plt

    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "calibration"}
    _, axes = plt.subplots(figsize=(5.5, 5.5), layout="constrained")
    axes.fill_between([0, 100], [-5, 95], [5, 105], color="0.9", label="within 5 points")
    for name, trials in results.items():
        points = 100 * np.array([group[:, 1:3].mean(axis=0) for group in tenths(trials)])
        axes.plot(*points.T, marker="o", markersize=3, linewidth=1, label=name)
    axes.set(xlim=(0, 100), ylim=(0, 100), xlabel="advised chance, %", ylabel="wins, %")
    axes.legend()
    plt.savefig(path, metadata={"Date": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES)
    parser.add_argument("--positions", type=int, default=20_000, help="for each game")
    parser.add_argument("--samples", type=int, default=100, help="worlds for each advice")
    parser.add_argument("--node-limit", type=int, default=200_000)
    parser.add_argument("--others", default="expert", help="the policy of the other seats")
    parser.add_argument("--no-history", action="store_true", help="as if entered in mid-game")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--processes", type=int)
    parser.add_argument("--save", type=Path, metavar="FILE", help="every trial, as JSON")
    parser.add_argument("--plot", metavar="FILE")
    options = parser.parse_args()
    headings = ["game", "positions", *STAGES, "by the solver", "worst tenth", "the solver's worst"]
    print("| " + " | ".join(headings) + " |\n" + "|---" * len(headings) + "|")
    results, start = {}, time.monotonic()
    with ProcessPoolExecutor(options.processes) as pool:
        for name in options.games:
            results[name] = gather(name, options, pool)
            print(row(name, results[name]), flush=True)
    print(f"\n{time.monotonic() - start:.0f} seconds")
    if options.save:
        options.save.write_text(json.dumps({name: it.tolist() for name, it in results.items()}))
    if options.plot:
        plot(results, options.plot)


if __name__ == "__main__":
    main()
