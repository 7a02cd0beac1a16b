"""Playing many deals or matches in C++."""

import math
import operator
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, ClassVar, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from shangyou import _core
from shangyou._errors import Error
from shangyou._games import Game, State, View, require
from shangyou._pickling import reduced
from shangyou._records.match import Match
from shangyou._records.record import Record
from shangyou._runs import plots, storage
from shangyou._runs.checkpoints import Checkpoint, Part, gather
from shangyou._runs.executors import Workers, threads_for
from shangyou._runs.extras import Axes, DataFrame
from shangyou._runs.fingerprint import fingerprint
from shangyou._runs.policies import (
    FUNCTION,
    Opener,
    Policy,
    all_random,
    by_seat,
    name_of,
    only_plays,
    tidied,
    unwrapped,
)
from shangyou._runs.sources import Dealing, Source, game_of, opening_of, restored_source
from shangyou._runs.summary import Counts, Estimate, Summary, mean, share
from shangyou._runs.weights import digests
from shangyou._stored.files import FilePath
from shangyou._system.machine import require_memory
from shangyou._version import __version__

_Run = TypeVar("_Run", bound="_Results")
_Watch: TypeAlias = Callable[[int], object]

_MEANS = ["length", "points"]
_DISTRIBUTIONS = ("points", "level_change")
MOST_TRIALS = 1 << 48


def _ignore(done: int) -> None:
    pass


@dataclass(frozen=True, eq=False, repr=False)
class _Results:
    source: Source
    policies: tuple[Policy, ...]
    seed: int
    _part: Part
    _release: str = __version__
    _dealing: Dealing = field(default_factory=Dealing)
    _lineup: Mapping[str, Any] = field(default_factory=dict)  # as `_lineup_fields` gives it

    _KIND: ClassVar[str]
    _UNIT: ClassVar[str]
    _UNITS: ClassVar[str]
    _play: ClassVar[Callable[..., Part]]

    @property
    def game(self) -> Game:
        """The game that was played."""
        return game_of(self.source)

    @property
    def weights(self) -> dict[str, str]:
        """The SHA-256 of each file of weights that a policy played by, under its path."""
        return dict(self._lineup.get("weights", {}))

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
            raise Error(
                "there are no rows for a table, since the run had arrays=False", code="no_arrays"
            )
        return storage.table(self._part.arrays, self._UNIT)

    def plot(self, column: str | None = None, *, ax: Axes | None = None) -> Axes:
        """Each seat's share of the wins, or the distribution of a column such as `length`."""
        return plots.of_run(cast(Summary, self.summary), self._part.counts, column, ax)

    def save(self, path: FilePath) -> None:
        """Write a file for `sy.load`. It replaces only such a run, and whole or not at all."""
        storage.save(path, self._KIND, *self._stored(), self._release)

    def _stored(self) -> tuple[dict[str, Any], storage.Arrays]:
        arrays = bool(self._part.arrays)
        run = _describe(self.source, self.policies, self._dealing, self.seed, arrays)
        return self._part.fields({**run, **self._lineup}), self._part.arrays

    @classmethod
    def _restored(cls: type[_Run], stored: storage.Stored) -> _Run:
        run = stored.fields["run"]
        source, policies = restored_source(run), tuple(run["policies"])
        game, dealing = game_of(source), Dealing.restored(run)
        opening_of(source, dealing.opening)
        if len(policies) != game.players or not all(isinstance(name, str) for name in policies):
            raise ValueError("the policies do not fit the game")
        seats = by_seat(game, "random")
        empty = cls._play(game, seats, Dealing(), run["seed"], 1, run["arrays"], range(0))
        part = Part.restored(stored, empty)
        lineup: dict[str, Any] = {"weights": dict(run["weights"])} if "weights" in run else {}
        functions = [name.startswith(FUNCTION) for name in policies]
        if cls._policies_open(source, dealing.opening) and any(functions):
            # Releases that did not say so had greedy open.
            formerly = ["greedy" if function else None for function in functions]
            lineup["opened_by"] = [bot and str(bot) for bot in run.get("opened_by", formerly)]
        return cls(source, policies, run["seed"], part, stored.release, dealing, lineup)

    @staticmethod
    def _policies_open(source: Source, opening: str) -> bool:
        return True

    @property
    def _opened_by(self) -> tuple[str | None, ...]:
        return tuple(self._lineup.get("opened_by", ()))

    def _check_index(self, index: int) -> None:
        trials = self._part.trials
        if not 0 <= operator.index(index) < trials:
            raise Error(
                f"this run has {trials} {self._UNITS}, from 0, so no {self._UNIT} {index}",
                code="out_of_range",
                argument="index",
                low=0,
                high=trials - 1,
                value=int(index),
            )

    def _require_same_release(self) -> None:
        if self._release != __version__:
            raise Error(
                f"this run needs the bots of shangyou {self._release} to replay",
                code="other_release",
                release=self._release,
            )

    def _same_policies(self) -> tuple[Policy, ...]:
        """Those that played the run, to play some of it again."""
        if any(isinstance(name, str) and name.startswith(FUNCTION) for name in self.policies):
            raise Error(
                "a stored run has only the names of its functions, so cannot replay",
                code="cannot_replay",
            )
        if not all_random(self.policies):
            self._require_same_release()
        seats = by_seat(self.game, self.policies)
        for path, digest in digests(seats).items():
            if self.weights.get(path) != digest:
                doubt = "does not hold" if path in self.weights else "is not known to hold"
                raise Error(
                    f"{path!r} {doubt} the weights that played this run",
                    code="changed_weights",
                    path=path,
                )
        return seats

    def _check_repeat(
        self, index: int, moves: Sequence[object], payoffs: Any, again: Callable[[], Any]
    ) -> None:
        """A function need not play a deal as it did before."""
        if not any(map(callable, self.policies)):
            return
        kept = self._part.arrays
        _require_repeat(
            ("length" not in kept or len(moves) == kept["length"][index])
            and ("payoffs" not in kept or np.array_equal(payoffs, kept["payoffs"][index]))
            and moves == again().moves
        )


@dataclass(frozen=True, eq=False, repr=False)
class Simulation(_Results):
    """The results of a run. Each column, such as `winner`, is an array with a row a deal."""

    _KIND, _UNIT, _UNITS = "simulation", "deal", "deals"

    @staticmethod
    def _play(
        source: Source,
        seats: tuple[Policy, ...],
        dealing: Dealing,
        seed: int,
        threads: int,
        arrays: bool,
        indices: range,
        watch: _Watch = _ignore,
    ) -> Part:
        lineup = dealing.lineup(source, seats)
        first, deals = indices.start, len(indices)
        return Part(deals, *_core.simulate(*lineup, seed, first, deals, threads, arrays, watch))

    @staticmethod
    def _policies_open(source: Source, opening: str) -> bool:
        return opening_of(source, opening) == "policy"

    @property
    def opening(self) -> str | None:
        """Who named trump and buried: "fixed" for a fixed rule, "policy", or None for neither."""
        return opening_of(self.source, self._dealing.opening)

    @property
    def belief(self) -> bool:
        """Whether the deals are a view's worlds as the learned belief draws them."""
        return self._dealing.believes(self.source)

    def _dealt_again(self, seats: tuple[Policy, ...]) -> tuple[Any, tuple[Policy, ...], bool, bool]:
        if self.belief:
            self._require_same_release()
        return self._dealing.lineup(self.source, seats)

    @cached_property
    def hands(self) -> NDArray[np.int8]:
        """The copies of each card that each seat started each deal with. They are dealt again."""
        cells = self._starts(0, True)[1].shape[1:]
        require_memory(self.deals * math.prod(cells) / 2**20, "the hands", "play fewer deals")
        hands = self._starts(self.deals, True)[1]
        if self.opening == "policy" and any(isinstance(each, Opener) for each in self.policies):
            _require_repeat(np.array_equal(hands, self._starts(self.deals, True)[1]))
        return hands

    def _starts(
        self, deals: int, with_hands: bool, threads: int | None = None
    ) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
        """The seat to move at the start of each deal, and the hands."""
        by_policy = self.opening == "policy"
        seats = self._same_policies() if by_policy else by_seat(self.game, "random")
        threads = threads_for(threads, None)
        return _core.starts(*self._dealt_again(seats), self.seed, deals, threads, with_hands)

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
        names = tuple(map(name_of, self.policies))
        return Summary(title, names, rows, overall, spread, self.opening, self._opened_by)

    def replay(self, index: int) -> Record[State]:
        """Deal `index` of this run, move by move."""
        self._check_index(index)
        lineup = self._dealt_again(self._same_policies())

        def again() -> Record[State]:
            return Record(*_core.replay(*lineup, self.seed, index))

        record = again()
        self._check_repeat(index, record.moves, record.states()[-1].payoffs, again)
        return record


@dataclass(frozen=True, eq=False, repr=False)
class MatchSimulation(_Results):
    """The results of a run of matches. Each column is an array with a row a match."""

    _KIND, _UNIT, _UNITS = "match simulation", "match", "matches"

    @staticmethod
    def _play(
        game: Game,
        seats: tuple[Policy, ...],
        dealing: Dealing,
        seed: int,
        threads: int,
        arrays: bool,
        indices: range,
        watch: _Watch = _ignore,
    ) -> Part:
        require(game, Game, "a game from sy.game()")
        (kept, counts), rounds = _core.simulate_matches(
            game, seats, seed, indices.start, len(indices), threads, arrays, watch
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
        """Shares of the matches by seat, and in Sheng Ji the distributions over all rounds."""
        counts = self._part.counts
        title, names = f"{self.matches:,} matches of {self.game.name}", map(name_of, self.policies)
        figures = (
            _figures_for_stakes(counts)
            if "payoffs" in counts
            else _figures_for_levels(counts, self.game)
        )
        return Summary(title, tuple(names), *figures, None, self._opened_by)

    def replay(self, index: int) -> Match:
        """Match `index` of this run at its end, with all its moves."""
        self._check_index(index)
        seats = self._same_policies()
        start = Match(self.game, self.seed, index, open_bidding=False)

        def again() -> Match:
            return start.after(*start._now.play_out(seats))

        match = again()
        self._check_repeat(index, match.moves, match.payoffs, again)
        return match


def _require_repeat(repeated: bool) -> None:
    if not repeated:
        raise Error(
            "a policy does not repeat its moves: it has changed, keeps state or draws its own "
            "random numbers, so what it played cannot be shown",
            code="cannot_replay",
        )


_Figures: TypeAlias = tuple[
    dict[str, tuple[Estimate, ...]], dict[str, Estimate], dict[str, dict[int, int]]
]


def _figures_for_stakes(counts: Mapping[str, Sequence[Counts]]) -> _Figures:
    payoffs, landlords = counts["payoffs"], counts["landlord"][0]
    rows = {
        "win_share": tuple(share(seat, lambda payoff: payoff > 0) for seat in payoffs),
        "landlord_share": tuple(
            share(landlords, partial(operator.eq, seat)) for seat in range(len(payoffs))
        ),
        "mean_payoff": tuple(map(mean, payoffs)),
    }
    return rows, {name: mean(counts[name][0]) for name in ("stake", "redeals", "length")}, {}


def _figures_for_levels(counts: Mapping[str, Sequence[Counts]], game: Game) -> _Figures:
    rounds = {name: dict(counts[f"_{name}"][0]) for name in _DISTRIBUTIONS}
    wins = tuple(share(counts["winner"][0], partial(operator.eq, side)) for side in game.sides)
    overall = {"rounds": mean(counts["rounds"][0]), "points": mean(rounds["points"])}
    return {"win_share": wins}, overall, rounds


def _describe(
    source: Source, seats: Sequence[Policy], dealing: Dealing, seed: int, arrays: bool
) -> dict[str, Any]:
    names = [name_of(policy) for policy in seats]
    return {
        **dealing.fields(source),
        "policies": [name if name.startswith(FUNCTION) else tidied(name) for name in names],
        "seed": operator.index(seed),
        "arrays": arrays,
    }


def _resumed(dealing: Dealing, source: Source, checkpoint: FilePath | None) -> Dealing:
    """A run from a view that release 0.2 began goes on with that release's deals."""
    if checkpoint is None or not isinstance(source, View) or not os.path.exists(checkpoint):
        return dealing
    stored = storage.read(checkpoint)
    with storage.reading(checkpoint):
        return (
            dealing if "worlds" in stored.fields.get("run", {}) else dealing._replace(worlds=None)
        )


def _lineup_fields(seats: Sequence[Policy], policies_open: bool) -> dict[str, Any]:
    """What the policies' names leave out: whose weights they had, and who opened for a function."""
    fields: dict[str, Any] = {"weights": found} if (found := digests(seats)) else {}
    if policies_open and any(map(callable, seats)):
        fields["opened_by"] = ["expert" if only_plays(policy) else None for policy in seats]
    return fields


def _run(
    results: type[_Run],
    game: Source,
    total: int,
    policies: Policy | Sequence[Policy],
    dealing: Dealing,
    seed: int,
    threads: int | None,
    arrays: bool,
    progress: _Watch | None,
    executor: Workers | None,
    checkpoint: FilePath | None,
) -> _Run:
    seats, threads = by_seat(game_of(game), policies), threads_for(threads, executor)
    if isinstance(total, bool) or not hasattr(total, "__index__"):
        raise TypeError(f"{results._UNITS} must be an integer, not {type(total).__name__}")
    if not 0 <= total <= MOST_TRIALS:
        raise Error(
            f"{results._UNITS} must be from 0 to {MOST_TRIALS}, not {total}",
            code="out_of_range",
            argument=results._UNITS,
            low=0,
            high=MOST_TRIALS,
            value=int(total),
        )
    dealing = _resumed(dealing, game, checkpoint)
    play = partial(results._play, game, seats, dealing, seed, threads, arrays)
    empty = play(range(0))  # refuses bad arguments
    row = sum(array.itemsize * math.prod(array.shape[1:]) for array in empty.arrays.values())
    what = f"the arrays of {total:,} {results._UNITS}"
    require_memory(row * int(total) / 2**20, what, "play fewer, or simulate with arrays=False")
    lineup = _lineup_fields(seats, results._policies_open(game, dealing.opening))
    if executor is None and checkpoint is None:
        part = play(range(total), progress or _ignore)
        if progress:
            progress(part.trials)
        return results(game, seats, seed, part, _dealing=dealing, _lineup=lineup)
    keeper = None
    if checkpoint is not None:
        run = _describe(game, seats, dealing, seed, arrays) | lineup
        functions = [unwrapped(policy) for policy in seats if callable(policy)]
        known_by = fingerprint(functions) if functions else None
        any_release = all_random(seats) and not dealing.believes(game)
        keeper = Checkpoint(checkpoint, results._KIND, run, any_release, known_by)
    part = gather(play, range(total), threads, executor, keeper, progress)
    return results(game, seats, seed, part, _dealing=dealing, _lineup=lineup)


def simulate(
    game: Source,
    deals: int = 1_000_000,
    policies: Policy | Sequence[Policy] = "random",
    seed: int = 0,
    threads: int | None = None,
    *,
    arrays: bool = True,
    progress: _Watch | None = None,
    executor: Workers | None = None,
    checkpoint: FilePath | None = None,
    opening: str = "fixed",
    belief: bool = True,
) -> Simulation:
    """Play `deals` deals. Deal i depends only on `seed` and i.

    In place of a game it takes constrained deals, a state, or a view. A view's unseen cards are
    dealt as the learned belief finds likely, or without `belief` by fair shuffles.
    With `opening="policy"` the policies name trump and bury, rather than a fixed rule.
    The expert does so for a function, unless it is an `Opener`.
    With `arrays=False` only the summary is kept, in constant memory. `progress` is told the number
    of deals done, now and then. `executor` is a `concurrent.futures.Executor` or a Dask `Client` to
    play on. `checkpoint` is a file that keeps the deals done, for the same call to resume from.
    """
    how = threads, bool(arrays), progress, executor, checkpoint
    return _run(Simulation, game, deals, policies, Dealing.asked(opening, belief), seed, *how)


def replay(
    game: Source,
    index: int,
    policies: Policy | Sequence[Policy] = "random",
    seed: int = 0,
    *,
    opening: str = "fixed",
    belief: bool = True,
) -> Record[State]:
    """Deal `index` of the run that `simulate` makes with these arguments, move by move."""
    lineup = Dealing.asked(opening, belief).lineup(game, by_seat(game_of(game), policies))
    return Record(*_core.replay(*lineup, seed, index))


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
    """Play whole matches, as `simulate` plays deals.

    Match i is `Match(game, seed, i, open_bidding=False)`.
    """
    how = threads, bool(arrays), progress, executor, checkpoint
    return _run(MatchSimulation, game, matches, policies, Dealing(), seed, *how)
