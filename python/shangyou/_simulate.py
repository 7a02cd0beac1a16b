"""Playing many deals or matches in C++."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from shangyou import _core
from shangyou._games import Game, require
from shangyou._match import Match, shengji_game
from shangyou._record import Record
from shangyou._summary import Counts, Summary, mean, share

_MEANS = ["length", "points"]
_DISTRIBUTIONS = ("points", "level_change")


@dataclass(frozen=True, eq=False, repr=False)
class _Results:
    game: Game
    policies: tuple[str, ...]
    seed: int
    _arrays: dict[str, NDArray[np.int32]]
    _counts: dict[str, list[Counts]]

    def __getattr__(self, name: str) -> NDArray[np.int32]:
        if name.startswith("_") or name not in self._counts:
            raise AttributeError(f"this simulation has no {name!r}")
        if name not in self._arrays:
            raise AttributeError(f"{name} was not kept, since the run had arrays=False")
        return self._arrays[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._arrays]

    def __repr__(self) -> str:
        return str(self.summary)


@dataclass(frozen=True, eq=False, repr=False)
class Simulation(_Results):
    """The results of a run. Each column, such as `winner`, is an array with a row a deal."""

    deals: int

    @cached_property
    def summary(self) -> Summary:
        """Shares and means by seat, with confidence intervals."""
        counts = self._counts
        if self.game.name == "doudizhu" or "places" not in counts:
            wins = tuple(share(seat, lambda payoff: payoff > 0) for seat in counts["payoffs"])
        else:
            wins = tuple(share(seat, lambda place: place == 1) for seat in counts["places"])
        rows = {"win_share": wins}
        if self.game.options.get("play_on"):
            rows["mean_place"] = tuple(map(mean, counts["places"]))
        rows["mean_payoff"] = tuple(map(mean, counts["payoffs"]))
        title = f"{self.deals:,} deals of {self.game.name}"
        overall = {name: mean(counts[name][0]) for name in _MEANS if name in counts}
        spread = {name: dict(counts[name][0]) for name in _DISTRIBUTIONS if name in counts}
        return Summary(title, self.policies, rows, overall, spread)

    def replay(self, index: int) -> Record:
        """Deal `index` of this run, move by move."""
        if not 0 <= index < self.deals:
            raise _core.Error(f"this run has {self.deals} deals, from 0, so no deal {index}")
        return replay(self.game, index, self.policies, self.seed)


@dataclass(frozen=True, eq=False, repr=False)
class MatchSimulation(_Results):
    """The results of a run of matches. Each column is an array with a row a match."""

    matches: int
    _rounds: dict[str, dict[int, int]]

    @cached_property
    def summary(self) -> Summary:
        """Shares of the matches by seat, and the distributions over all their rounds."""
        winners = self._counts["winner"][0]
        sides = share(winners, lambda side: side == 0), share(winners, lambda side: side == 1)
        rows = {"win_share": sides * (self.game.players // 2)}
        overall = {
            "rounds": mean(self._counts["rounds"][0]),
            "points": mean(self._rounds["points"]),
        }
        title = f"{self.matches:,} matches of {self.game.name}"
        return Summary(title, self.policies, rows, overall, self._rounds)

    def replay(self, index: int) -> Match:
        """Match `index` of this run at its end, with all its moves."""
        if not 0 <= index < self.matches:
            raise _core.Error(f"this run has {self.matches} matches, from 0, so no match {index}")
        return replay_match(self.game, index, self.policies, self.seed)


def _by_seat(game: Game, policies: str | Sequence[str]) -> tuple[str, ...]:
    require(game, Game, "a game from sy.game()")
    return (policies,) * game.players if isinstance(policies, str) else tuple(policies)


def all_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 256)


def simulate(
    game: Game,
    deals: int = 1_000_000,
    policies: str | Sequence[str] = "random",
    seed: int = 0,
    threads: int | None = None,
    *,
    arrays: bool = True,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play `deals` deals. Deal i depends only on `seed` and i.

    With `arrays=False` only the summary is kept, in constant memory. `progress` is told the number
    of deals done, now and then.
    """
    seats = _by_seat(game, policies)
    watch = progress or (lambda done: None)
    threads = all_cores() if threads is None else threads
    kept, counts = _core.simulate(game, seats, seed, 0, deals, threads, bool(arrays), watch)
    watch(deals)
    return Simulation(game, seats, seed, kept, counts, deals)


def replay(
    game: Game, index: int, policies: str | Sequence[str] = "random", seed: int = 0
) -> Record:
    """Deal `index` of the run that `simulate` makes with these arguments, move by move."""
    return Record(*_core.replay(game, _by_seat(game, policies), seed, index))


def simulate_matches(
    game: Game,
    matches: int = 10_000,
    policies: str | Sequence[str] = "random",
    seed: int = 0,
    threads: int | None = None,
    *,
    arrays: bool = True,
    progress: Callable[[int], object] | None = None,
) -> MatchSimulation:
    """Play whole Sheng Ji matches, as `simulate` plays deals. Match i is `Match(game, seed, i)`."""
    seats = _by_seat(game, policies)
    watch = progress or (lambda done: None)
    threads = all_cores() if threads is None else threads
    (kept, counts), rounds = _core.simulate_matches(
        shengji_game(game), seats, seed, matches, threads, bool(arrays), watch
    )
    watch(matches)
    return MatchSimulation(game, seats, seed, kept, counts, matches, rounds)


def replay_match(game: Game, index: int, policies: str | Sequence[str], seed: int) -> Match:
    match = Match(game, seed, index)
    return match.after(*match._now.play_out(_by_seat(game, policies)))
