"""Fits the expert's bidding in Dou Dizhu, and prints cpp/src/climbing/bots/bidding_weights.cpp.

Experts play each deal three times, with each seat as the landlord. A hand's strength is a linear
estimate of the landlord's payoff. Then, at each point of the auction, the thresholds of strength
move towards the best answer to all the others, until they settle. Half of those others bid
plainly, by the worth of their hands: among themselves, the thresholds drift into conventions that
would look foolish at any other table.
"""

import argparse
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

import shangyou as sy

RANKS = "3456789TJQKA2BR"
GAME = sy.game("doudizhu")
SEATS = 3
SWEEPS = 60
STEP = 0.2
PLAIN = {"1": 0, "2": 50, "3": 100, "call": 0, "grab": 75}  # the least strength for each
NOISE = 25  # in a seat's reading of its strength, so that every point of the auction is reached
GRID = np.arange(-400, 801, 10)


def played_deals(deals: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Each seat's counts by rank, and its payoff as the landlord."""
    deck = np.repeat(np.arange(len(RANKS)), [4] * 13 + [1, 1])
    shuffled = np.random.default_rng(seed).permuted(np.tile(deck, (deals, 1)), axis=1)
    dealt, payoffs = shuffled[:, :51].reshape(deals, SEATS, -1), np.zeros((deals, SEATS))
    for deal, cards in enumerate(shuffled):
        hands = [[RANKS[rank] for rank in hand] for hand in dealt[deal]]
        kitty = [RANKS[rank] for rank in cards[51:]]
        for seat in range(SEATS):
            landlord, *others = hands[seat:] + hands[:seat]
            state = GAME.position([landlord + kitty, *others], shown=kitty)
            payoffs[deal, seat] = sy.simulate(state, 1, "expert", threads=1).payoffs[0, 0]
    return (dealt[..., None] == np.arange(len(RANKS))).sum(axis=2), payoffs


def fitted_strength(counts: np.ndarray, payoffs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The weights, in the order of the file, and the strength of each hand."""
    hands = counts.reshape(-1, len(RANKS))
    copies = (hands[..., None] == np.arange(5)) & (hands[..., None] > 0)
    others = [np.ones(len(hands)), hands[:, -2:].all(axis=1), sy.fewest_plays_many(GAME, hands)]
    features = np.column_stack([copies.reshape(len(hands), -1), *others]).astype(np.float64)
    # A little ridge settles the counts that no hand has, and the sum that is always 17.
    gram = features.T @ features + 10 * np.eye(features.shape[1])
    weights = np.linalg.solve(gram, features.T @ (100 * payoffs.ravel())).round()
    return weights.astype(int), (features @ weights).reshape(payoffs.shape)


class Point:
    """A point of the auction, as the engine plays it, with all that can follow."""

    def __init__(self, match: sy.Match) -> None:
        self.key = "".join(str(bid)[0] for bid in match.moves)
        self.seat, self.landlord, self.stake = match.turn, match.landlord, match.stake
        bids = match.legal_moves() if match.phase == "bidding" else []
        self.next = [Point(match.after(bid)) for bid in bids]
        self.plain = [PLAIN[str(bid)] for bid in bids[1:]]
        self.least = np.array(self.plain, np.float64)

    def decisions(self) -> Iterator["Point"]:
        if self.next:
            yield self
        for point in self.next:
            yield from point.decisions()

    def improve(self, strengths, payoffs, plain, reached, random) -> np.ndarray:
        """Takes a step here and below, and gives each seat's payoff in each deal from here."""
        if self.landlord is not None:
            shares = np.where(np.arange(SEATS) == self.landlord, 1, -0.5)
            return self.stake * payoffs[:, [self.landlord]] * shares
        if not self.next:  # a redeal
            return np.zeros_like(payoffs)
        own = strengths[:, self.seat]
        felt = own + random.logistic(0, NOISE, len(own))
        by_kind = (np.searchsorted(least, felt, "right") for least in (self.plain, self.least))
        chosen = np.where(plain[:, self.seat], *by_kind)
        # What a seat says of its own hand must not hide the other hands that it could hold.
        results = []
        for index, point in enumerate(self.next):
            further = reached.copy()
            further[:, self.seat] &= chosen == index
            results.append(point.improve(strengths, payoffs, plain, further, random))
        here = np.delete(reached, self.seat, axis=1).all(axis=1) & ~plain[:, self.seat]
        best = best_thresholds(own[here], [result[here, self.seat] for result in results])
        self.least += STEP * (best - self.least)
        return np.choose(chosen[:, None], results)


def best_thresholds(strengths: np.ndarray, results: list[np.ndarray]) -> np.ndarray:
    """The rising thresholds between the moves that earn most over these deals."""
    bands = np.searchsorted(GRID, strengths, "right")
    below = [np.bincount(bands, result, len(GRID) + 1).cumsum()[:-1] for result in results]
    # totals[k][g]: the most that thresholds 0 to k can gain, with the last at GRID[g].
    totals, so_far = [], 0
    for lower, higher in pairwise(below):
        totals.append(so_far + lower - higher)
        so_far = np.maximum.accumulate(totals[-1])
    places = [len(GRID) - 1]
    for total in reversed(totals):
        places.append(int(total[: places[-1] + 1].argmax()))
    return GRID[places[:0:-1]]


def fitted_auction(form: str, strengths: np.ndarray, payoffs: np.ndarray, seed: int) -> Point:
    deck = "".join(RANKS[:13] * 4) + RANKS[13:]
    root = Point(sy.Match(sy.game("doudizhu", auction=form), decks=[deck]))
    random = np.random.default_rng(seed)
    for _ in range(SWEEPS):
        plain = random.random(payoffs.shape) < 0.5
        root.improve(strengths, payoffs, plain, np.ones(payoffs.shape, bool), random)
    return root


def braced(numbers) -> str:
    return "{" + ", ".join(str(round(number)) for number in numbers) + "}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    counts, payoffs = played_deals(asked.deals, asked.seed)
    weights, strengths = fitted_strength(counts, payoffs)
    print("// Written by bench/fit/bidding.py. Do not edit.\n// clang-format off")
    print('#include "shangyou/climbing/bots/bidding_weights.hpp"\n')
    print("namespace shangyou::climbing::bidding {\n")
    print("const std::array<std::array<int, 5>, kRanks> kByCopies{{")
    for rank, row in zip(RANKS, weights[:-3].reshape(-1, 5), strict=True):
        print(f"    {braced(row)},  // {rank}")
    print("}}}};\nconst int kBase = {}, kRocketBonus = {}, kEachPlay = {};".format(*weights[-3:]))
    for form in ("Points", "Grab"):
        print(f"\nconstexpr Thresholds k{form}Table[] = {{")
        for point in fitted_auction(form.lower(), strengths, payoffs, asked.seed).decisions():
            print(f'    {{"{point.key}", {braced(point.least)}}},')
        print(f"}};\nconstinit const std::span<const Thresholds> k{form}Thresholds = k{form}Table;")
    print("\n}  // namespace shangyou::climbing::bidding")


if __name__ == "__main__":
    main()
