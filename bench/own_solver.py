"""Our solver, or the plain search, behind the line protocol."""

import argparse
import sys
import time
from pathlib import Path

import shangyou as sy
from position_sets import READERS


def search(state, plain_value, objective, seconds, **resources):
    """The value and the nodes. Freeing the table on return is part of the cost."""
    if plain_value:
        return plain_value(state, None, objective, seconds), 0
    solution = sy.solve(state, objective=objective, time_limit=seconds, **resources)
    return solution.value, solution.nodes


def plain_search():
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    from hooks import plain_value

    return plain_value


def answer_lines(game, plain, **settings):
    settings["plain_value"] = plain_search() if plain else None
    for line in sys.stdin:
        state = READERS[game](game, line.strip())
        start = time.process_time()
        value, nodes = search(state, **settings)
        spent = time.process_time() - start
        print("?" if value is None else value, f"{1000 * spent:.4f}", nodes, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=READERS)
    parser.add_argument("seconds", type=float)
    parser.add_argument("--memory-mb", type=int, default=argparse.SUPPRESS)
    parser.add_argument("--objective", type=lambda name: name or None)
    parser.add_argument("--plain", action="store_true", help="take no shortcuts")
    answer_lines(**vars(parser.parse_args()))
