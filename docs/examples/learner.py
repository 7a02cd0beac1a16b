"""Learn to play Dou Dizhu's landlord against random peasants, with NumPy alone.

A small network scores each legal move, and is trained towards the result of the deals in which
the move was made.
"""

import argparse
import os
from typing import Any

os.environ.setdefault("OMP_NUM_THREADS", "1")  # threads only slow down matrices this small

import numpy as np
from numpy.typing import NDArray

import shangyou as sy

Array = NDArray[Any]

GAME = sy.game("doudizhu")
LAYOUT = sy.Encoding(GAME).layout
TABLES, STEPS, HIDDEN, BATCH, RATE, EXPLORE = 256, 150, 64, 256, 0.002, 0.05
rng = np.random.default_rng(0)


def inputs(observations: Array, moves: Array) -> Array:
    """A row for each move: the hand that it leaves, its cards, and the sizes of the hands."""
    cards = moves[:, :15]
    counts = np.hstack([observations[:, LAYOUT["hand"]] - cards, cards])
    sizes = observations[:, LAYOUT["sizes"]] / np.float32(20)
    return np.hstack([*(counts > n for n in range(4)), sizes])


class Network:
    """One hidden layer, trained by RMSprop to give the log odds of a win."""

    def __init__(self, width: int) -> None:
        shapes = (width, HIDDEN), (HIDDEN,), (HIDDEN,)
        self.weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
        self.squares = [np.full_like(weights, 1e-4) for weights in self.weights]

    def __call__(self, rows: Array) -> tuple[Array, Array]:
        first, bias, last = self.weights
        hidden = np.maximum(rows @ first + bias, 0)
        return hidden @ last, hidden

    def train(self, rows: Array, won: Array) -> None:
        scores, hidden = self(rows)
        error = (1 / (1 + np.exp(-scores)) - won) / len(rows)
        back = np.outer(error, self.weights[2]) * (hidden > 0)
        gradients = rows.T @ back, back.sum(axis=0), error @ hidden
        for weights, square, gradient in zip(self.weights, self.squares, gradients, strict=True):
            square += 0.01 * (gradient**2 - square)
            weights -= RATE * gradient / (np.sqrt(square) + 1e-8)


def choose(step: sy.Step, network: Network | None) -> Array:
    """Each table's move, as an index into step.actions. With no network, all are random."""
    starts = step.offsets[:-1]
    table = np.repeat(np.arange(TABLES), np.diff(step.offsets))
    scores = rng.random(len(table))
    if network:
        mine = ((step.seats == 0) & (rng.random(TABLES) > EXPLORE))[table]
        scores[mine] = network(inputs(step.observations[table[mine]], step.features[mine]))[0]
    return np.lexsort((-scores, table))[starts]


def play(tables: sy.Tables, seed: int, network: Network | None) -> tuple[Array, Array, float]:
    """The landlord's moves in the deals that end, whether it won each, and its win rate."""
    step, history = tables.reset(seed), []
    for _ in range(STEPS):
        chosen = choose(step, network)
        before, step = step, tables.step(step.actions[chosen])
        history.append((before.observations, before.features[chosen], before.seats, step))
    rows, results, won = [], [], np.full(TABLES, np.nan, np.float32)
    for observations, moves, seats, step in reversed(history):
        won[step.done] = step.rewards[step.done, 0] > 0
        known = (seats == 0) & ~np.isnan(won)
        rows.append(inputs(observations[known], moves[known]))
        results.append(won[known])
    return np.vstack(rows), np.concatenate(results), won.mean()  # of each table's first deal


def main(rounds: int) -> None:
    tables = sy.Tables(GAME, TABLES)
    rows, won, _ = play(tables, 0, None)
    network = Network(rows.shape[1])
    for number in range(1, rounds + 1):
        for batch in np.array_split(rng.permutation(len(rows)), len(rows) // BATCH):
            network.train(rows[batch], won[batch])
        rows, won, rate = play(tables, number, network)
        if number % 20 == 0:
            print(f"round {number}: won {rate:.0%} while exploring", flush=True)

    def learned(view: sy.View) -> sy.Move | None:
        legal = tables.encoding.mask(view).nonzero()[0]
        observations = np.tile(tables.encoding.observe(view), (len(legal), 1))
        scores, _ = network(inputs(observations, tables.encoding.features[legal]))
        return tables.encoding.move(view, [legal[scores.argmax()]])

    for name, landlord in ("random", "random"), ("learned", learned):
        result = sy.simulate(GAME, 500, [landlord, "random", "random"], seed=rounds + 1)
        print(f"{name} landlord wins {np.mean(result.winner == 0):.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100, help="of playing and then training")
    main(parser.parse_args().rounds)
