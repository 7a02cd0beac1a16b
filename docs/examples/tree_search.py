"""Monte Carlo tree search over states, with the exact solver to mark its answer.

States are immutable and hashable, so they are the keys of the tree, no move is ever undone, and
lines of play that meet share their statistics.
"""

import argparse
import math
import random
from collections import Counter

import shangyou as sy


def search(root: sy.ClimbingState, playouts: int, rng: random.Random) -> sy.ClimbingMove:
    """The move that was tried most in this many playouts. All hands are open."""
    visits: Counter[sy.State] = Counter()
    wins: Counter[sy.State] = Counter()  # of the seat that moved into the state

    def promise(parent: sy.State, child: sy.State) -> float:
        if not visits[child]:
            return math.inf
        doubt = math.sqrt(2 * math.log(visits[parent]) / visits[child])
        return wins[child] / visits[child] + doubt

    for _ in range(playouts):
        state, path = root, []
        while visits[state] and not state.is_over:
            children = [state.after(move) for move in state.legal_moves()]
            mover, state = state.turn, max(children, key=lambda child: promise(state, child))
            path.append((mover, state))
        while not state.is_over:
            state = state.after(rng.choice(state.legal_moves()))
        visits[root] += 1
        for mover, reached in path:
            visits[reached] += 1
            wins[reached] += mover in state.winners
    return max(root.legal_moves(), key=lambda move: visits[root.after(move)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--playouts", type=int, default=20_000)
    puzzle = sy.game("doudizhu", players=2).position(["KK5543", "225543"])
    move = search(puzzle, parser.parse_args().playouts, random.Random(0))
    verdict = "wins" if sy.move_values(puzzle)[move] else "loses"
    print(f"The search plays {move}, which {verdict} against perfect play.")
