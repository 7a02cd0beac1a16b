"""Playing many deals or matches in C++."""

import math
import operator
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from shangyou import _core
from shangyou._files import FilePath
from shangyou._games import Deals, Game, State, require
from shangyou._machine import require_memory
from shangyou._pickling import reduced
from shangyou._records.match import Match, shengji_game
from shangyou._records.record import Record
from shangyou._runs import plots, storage
from shangyou._runs.checkpoints import Checkpoint, Part, gather
from shangyou._runs.executors import Workers, threads_for
from shangyou._runs.extras import Axes, DataFrame
from shangyou._runs.summary import Summary, mean, share
from shangyou._version import __version__

Policy: TypeAlias = str | Callable[[Any], Any]  # a name, or a function from a view to a move
_Run = TypeVar("_Run", bound="_Results")
_Watch: TypeAlias = Callable[[int], object]

_MEANS = ["length", "points"]
_DISTRIBUTIONS = ("points", "level_change")
MOST_TRIALS = 1 << 48
_MOST_POLICIES = 1000  # to read from an iterable, which may never end; the core refuses this many
_FUNCTION = "function "  # begins the name of a policy that is not built in


def _ignore(done: int) -> None:
    pass


@dataclass(frozen=True, eq=False, repr=False)
class _Results:
    source: Game | Deals
    policies: tuple[Policy, ...]
    seed: int
    _part: Part
    _release: str = __version__

    _KIND: ClassVar[str]
    _UNIT: ClassVar[str]
    _UNITS: ClassVar[str]
    _play: ClassVar[Callable[..., Part]]

    @property
    def game(self) -> Game:
        """The game that was played."""
        return _game_of(self.source)

    def __getattr__(self, name: str) -> NDArray[np.int32]:
        if name.startswith("_") or name not in self._part.counts:
            raise AttributeError(f"this simulation has no {name!r}")
        if name not in self._part.arrays:
            raise AttributeError(f"{name} was not kept, since the run had arrays=False")
        return self._part.arrays[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._part.arrays]

    def __repr__(self) -> str:
        return str(self.summary)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("run", self._KIND, self._release, *self._stored())

    def to_pandas(self) -> DataFrame:
        """A row a deal or match. An array by seat gives a column a seat, such as `payoffs_0`."""
        if not self._part.arrays:
            raise _core.Error("there are no rows for a table, since the run had arrays=False")
        return storage.table(self._part.arrays, self._UNIT)

    def plot(self, column: str | None = None, *, ax: Axes | None = None) -> Axes:
        """Each seat's share of the wins, or the distribution of a column such as `length`."""
        return plots.of_run(cast(Summary, self.summary), self._part.counts, column, ax)

    def save(self, path: FilePath) -> None:
        """Write a file for `sy.load`. It replaces any file at `path` whole, or not at all."""
        storage.save(path, self._KIND, *self._stored(), self._release)

    def _stored(self) -> tuple[dict[str, Any], storage.Arrays]:
        run = _describe(self.source, self.policies, self.seed, bool(self._part.arrays))
        return self._part.fields(run), self._part.arrays

    @classmethod
    def _restored(cls: type[_Run], stored: storage.Stored) -> _Run:
        run = stored.fields["run"]
        options = dict(run["game"])
        game, policies = _core.game(options.pop("name"), options), tuple(run["policies"])
        if len(policies) != game.players or not all(isinstance(name, str) for name in policies):
            raise ValueError("the policies do not fit the game")
        empty = cls._play(game, _by_seat(game, "random"), run["seed"], 1, run["arrays"], range(0))
        source: Game | Deals = game
        if "constraints" in run:
            source = game.deals(**{name: dict(seats) for name, seats in run["constraints"].items()})
        return cls(source, policies, run["seed"], Part.restored(stored, empty), stored.release)

    def _check_replay(self, index: int) -> None:
        trials = self._part.trials
        if not 0 <= operator.index(index) < trials:
            raise _core.Error(
                f"this run has {trials} {self._UNITS}, from 0, so no {self._UNIT} {index}"
            )
        if any(isinstance(name, str) and name.startswith(_FUNCTION) for name in self.policies):
            raise _core.Error("a stored run has only the names of its functions, so cannot replay")
        if self._release != __version__ and not _all_random(self.policies):
            raise _core.Error(f"this run needs the bots of shangyou {self._release} to replay")


@dataclass(frozen=True, eq=False, repr=False)
class Simulation(_Results):
    """The results of a run. Each column, such as `winner`, is an array with a row a deal."""

    _KIND, _UNIT, _UNITS = "simulation", "deal", "deals"

    @staticmethod
    def _play(
        game: Game | Deals,
        seats: tuple[Policy, ...],
        seed: int,
        threads: int,
        arrays: bool,
        indices: range,
        watch: _Watch = _ignore,
    ) -> Part:
        first, deals = indices.start, len(indices)
        return Part(deals, *_core.simulate(game, seats, seed, first, deals, threads, arrays, watch))

    @property
    def deals(self) -> int:
        """How many deals were played."""
        return self._part.trials

    @cached_property
    def summary(self) -> Summary:
        """Shares and means by seat, with confidence intervals."""
        counts = self._part.counts
        least = _core.least_winning_payoff(self.game)
        wins = tuple(share(seat, lambda payoff: payoff >= least) for seat in counts["payoffs"])
        rows = {"win_share": wins}
        if self.game.options.get("play_on"):
            rows["mean_place"] = tuple(map(mean, counts["places"]))
        rows["mean_payoff"] = tuple(map(mean, counts["payoffs"]))
        title = f"{self.deals:,} deals of {self.game.name}"
        overall = {name: mean(counts[name][0]) for name in _MEANS if name in counts}
        spread = {name: dict(counts[name][0]) for name in _DISTRIBUTIONS if name in counts}
        return Summary(title, tuple(map(_name, self.policies)), rows, overall, spread)

    def replay(self, index: int) -> Record[State]:
        """Deal `index` of this run, move by move."""
        self._check_replay(index)
        return replay(self.source, index, self.policies, self.seed)


@dataclass(frozen=True, eq=False, repr=False)
class MatchSimulation(_Results):
    """The results of a run of matches. Each column is an array with a row a match."""

    _KIND, _UNIT, _UNITS = "match simulation", "match", "matches"

    @staticmethod
    def _play(
        game: Game,
        seats: tuple[Policy, ...],
        seed: int,
        threads: int,
        arrays: bool,
        indices: range,
        watch: _Watch = _ignore,
    ) -> Part:
        (kept, counts), rounds = _core.simulate_matches(
            shengji_game(game), seats, seed, indices.start, len(indices), threads, arrays, watch
        )
        # The underscore keeps the counts of rounds apart from the columns, which count matches.
        counts.update({f"_{name}": [found] for name, found in rounds.items()})
        return Part(len(indices), kept, counts)

    @property
    def matches(self) -> int:
        """How many matches were played."""
        return self._part.trials

    @cached_property
    def summary(self) -> Summary:
        """Shares of the matches by seat, and the distributions over all their rounds."""
        counts = self._part.counts
        rounds = {name: dict(counts[f"_{name}"][0]) for name in _DISTRIBUTIONS}
        winners = counts["winner"][0]
        wins = tuple(share(winners, partial(operator.eq, side)) for side in self.game.sides)
        rows = {"win_share": wins}
        overall = {"rounds": mean(counts["rounds"][0]), "points": mean(rounds["points"])}
        title = f"{self.matches:,} matches of {self.game.name}"
        return Summary(title, tuple(map(_name, self.policies)), rows, overall, rounds)

    def replay(self, index: int) -> Match:
        """Match `index` of this run at its end, with all its moves."""
        self._check_replay(index)
        match = Match(self.game, self.seed, index)
        return match.after(*match._now.play_out(self.policies))


def _game_of(source: Game | Deals) -> Game:
    if isinstance(source, Deals):
        return source.game
    require(source, Game, "a game from sy.game()")
    return source


def _by_seat(source: Game | Deals, policies: Policy | Sequence[Policy]) -> tuple[Policy, ...]:
    game = _game_of(source)
    if isinstance(policies, str) or callable(policies):
        return (policies,) * game.players
    return tuple(islice(policies, _MOST_POLICIES))


def _name(policy: Policy) -> str:
    if isinstance(policy, str):
        return policy
    named = policy if hasattr(policy, "__qualname__") else type(policy)
    return f"{_FUNCTION}{named.__module__}.{named.__qualname__}"


def _all_random(policies: Sequence[Policy]) -> bool:
    """Only random play is the same in every release. A function may call on the other bots."""
    return all(isinstance(policy, str) and _core.is_random(policy) for policy in policies)


def _is_known_by_name(policy: Policy) -> bool:
    """Lambdas, closures and objects that play differently can share a name."""
    if isinstance(policy, str):
        return True
    module = sys.modules.get(getattr(policy, "__module__", ""))
    return getattr(module, getattr(policy, "__qualname__", ""), None) is policy


def _constraints(deals: Deals) -> dict[str, list[list[Any]]]:
    """As JSON gives them back: it has neither tuples nor integer keys."""
    return {
        name: [[seat, list(what) if isinstance(what, tuple) else what] for seat, what in by.items()]
        for name, by in deals._arguments().items()
    }


def _tidied(policy: str) -> str:
    name, colon, argument = policy.strip().partition(":")
    return name.lower() + colon + argument


def _weights(policies: Sequence[Policy]) -> dict[str, str]:
    """A digest of each file of weights that is named, since training may replace it."""
    names = (_tidied(policy) for policy in policies if isinstance(policy, str))
    paths = (Path(name.partition(":")[2]) for name in names if name.startswith("expert:"))
    return {str(path): sha256(path.read_bytes()).hexdigest() for path in paths}


def _describe(
    game: Game | Deals, seats: Sequence[Policy], seed: int, arrays: bool
) -> dict[str, Any]:
    names = [_name(policy) for policy in seats]
    return {
        "game": storage.game_fields(_game_of(game)),
        **({"constraints": _constraints(game)} if isinstance(game, Deals) else {}),
        "policies": [name if name.startswith(_FUNCTION) else _tidied(name) for name in names],
        "seed": operator.index(seed),
        "arrays": arrays,
    }


def _run(
    results: type[_Run],
    game: Game | Deals,
    total: int,
    policies: Policy | Sequence[Policy],
    seed: int,
    threads: int | None,
    arrays: bool,
    progress: _Watch | None,
    executor: Workers | None,
    checkpoint: FilePath | None,
) -> _Run:
    seats, threads = _by_seat(game, policies), threads_for(threads, executor)
    if isinstance(total, bool) or not hasattr(total, "__index__"):
        raise TypeError(f"{results._UNITS} must be an integer, not {type(total).__name__}")
    if not 0 <= total <= MOST_TRIALS:
        raise _core.Error(f"{results._UNITS} must be from 0 to {MOST_TRIALS}, not {total}")
    play = partial(results._play, game, seats, seed, threads, arrays)
    empty = play(range(0))  # refuses bad arguments
    row = sum(array.itemsize * math.prod(array.shape[1:]) for array in empty.arrays.values())
    what = f"the arrays of {total:,} {results._UNITS}"
    require_memory(row * int(total) / 2**20, what, "play fewer, or simulate with arrays=False")
    if executor is None and checkpoint is None:
        part = play(range(total), progress or _ignore)
        if progress:
            progress(part.trials)
        return results(game, seats, seed, part)
    keeper = None
    if checkpoint is not None:
        if not all(map(_is_known_by_name, seats)):
            raise _core.Error(
                "a checkpoint knows a policy by its name, so a function must be defined at the "
                "top level of a module"
            )
        run = _describe(game, seats, seed, arrays)
        if digests := _weights(seats):
            run["weights"] = digests
        keeper = Checkpoint(checkpoint, results._KIND, run, any_release=_all_random(seats))
    return results(
        game, seats, seed, gather(play, range(total), threads, executor, keeper, progress)
    )


def simulate(
    game: Game | Deals,
    deals: int = 1_000_000,
    policies: Policy | Sequence[Policy] = "random",
    seed: int = 0,
    threads: int | None = None,
    *,
    arrays: bool = True,
    progress: _Watch | None = None,
    executor: Workers | None = None,
    checkpoint: FilePath | None = None,
) -> Simulation:
    """Play `deals` deals. Deal i depends only on `seed` and i.

    With `arrays=False` only the summary is kept, in constant memory. `progress` is told the number
    of deals done, now and then. `executor` is a `concurrent.futures.Executor` or a Dask `Client` to
    play on. `checkpoint` is a file that keeps the deals done, for the same call to resume from.
    """
    how = threads, bool(arrays), progress, executor, checkpoint
    return _run(Simulation, game, deals, policies, seed, *how)


def replay(
    game: Game | Deals, index: int, policies: Policy | Sequence[Policy] = "random", seed: int = 0
) -> Record[State]:
    """Deal `index` of the run that `simulate` makes with these arguments, move by move."""
    return Record(*_core.replay(game, _by_seat(game, policies), seed, index))


def simulate_matches(
    game: Game,
    matches: int = 10_000,
    policies: Policy | Sequence[Policy] = "random",
    seed: int = 0,
    threads: int | None = None,
    *,
    arrays: bool = True,
    progress: _Watch | None = None,
    executor: Workers | None = None,
    checkpoint: FilePath | None = None,
) -> MatchSimulation:
    """Play whole Sheng Ji matches, as `simulate` plays deals. Match i is `Match(game, seed, i)`."""
    how = threads, bool(arrays), progress, executor, checkpoint
    return _run(MatchSimulation, game, matches, policies, seed, *how)
