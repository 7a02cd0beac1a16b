"""The results of a run of deals or matches: its columns, its summary, its file and its replays."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, ClassVar, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from shangyou import _core
from shangyou._core import Match
from shangyou._errors import Error, in_range
from shangyou._games import Game, State
from shangyou._pickling import reduced
from shangyou._records.record import Record
from shangyou._runs import arrow, figures, plots, storage
from shangyou._runs.checkpoints import Part
from shangyou._runs.extras import Axes, DataFrame, Table
from shangyou._runs.move_log import MoveLog
from shangyou._runs.plan import Plan
from shangyou._runs.policies import (
    FUNCTION,
    Policy,
    all_random,
    by_seat,
    name_of,
    opens_by_function,
    stored_name,
    weights_of,
)
from shangyou._runs.sources import Dealing, Source, game_of
from shangyou._runs.summary import Summary
from shangyou._stored.files import FilePath
from shangyou._system.machine import require_memory, threads_for
from shangyou._version import __version__

Run = TypeVar("Run", bound="Results")

_WORDS = {"level": [None, None, *"23456789TJQKA"], "trump": [*"SHDC", None]}  # by their numbers


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    _dealing: Dealing
    policies: tuple[Policy, ...]
    seed: int
    _part: Part
    # What the policies' names leave out: their "weights", and who a function was "opened_by".
    # It also says whether the "log" is in "memory" or in "files", if there is one.
    _lineup: Mapping[str, Any]
    _release: str = __version__
    _log: MoveLog | None = None

    _KIND: ClassVar[str]
    _UNIT: ClassVar[str]
    _UNITS: ClassVar[str]
    _play: ClassVar[Callable[..., Part]]

    @property
    def source(self) -> Source:
        """What the run was given to start from."""
        return self._dealing.source

    @property
    def game(self) -> Game:
        """The game that was played."""
        return game_of(self.source)

    @property
    def weights(self) -> dict[str, str]:
        """The SHA-256 of each file of weights that a policy played by, under its path."""
        return dict(self._lineup.get("weights", {}))

    @property
    def log(self) -> MoveLog:
        """Every move, if the run was asked for them."""
        if self._log is None:
            raise AttributeError
        return self._log

    def __getattr__(self, name: str) -> NDArray[np.int32]:
        if name == "log":  # the property has raised
            cause = "went to Parquet files" if "log" in self._lineup else "needs log=True"
            raise AttributeError(f"this run has no log, which {cause}")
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
        return storage.frame(self._columns()).rename_axis(self._UNIT)

    def to_arrow(self) -> Table:
        """The same columns, after the index of the deal or match."""
        return arrow.table({self._UNIT: np.arange(self._part.trials), **self._columns()})

    def to_parquet(self, path: FilePath) -> None:
        """Write that table. It replaces only such a file, and whole or not at all."""
        table = self.to_arrow()
        with arrow.writing(path, self._UNITS, table, self._description()) as writer:
            writer.write_table(table)

    def _columns(self) -> dict[str, NDArray[Any]]:
        arrays = self._part.arrays
        if not arrays:
            raise Error(
                "there are no rows for a table, since the run had arrays=False", code="no_arrays"
            )
        columns = {}
        for name, array in arrays.items():
            if name in _WORDS:
                columns[name] = np.array(_WORDS[name], object)[array]
            elif name == "kitty":
                texts, points = _core.describe_kitties(arrays["level"], arrays["trump"], array)
                columns |= {"kitty": np.array(texts, object), "kitty_points": points}
            elif array.ndim == 1:
                columns[name] = array
            else:
                columns |= {f"{name}_{seat}": cells for seat, cells in enumerate(array.T)}
        return columns

    def plot(self, column: str | None = None, *, ax: Axes | None = None) -> Axes:
        """Each seat's share of the wins, or the distribution of a column such as `length`."""
        return plots.of_run(cast(Summary, self.summary), self._part.counts, column, ax)

    def save(self, path: FilePath) -> None:
        """Write a file for `sy.load`. It replaces only such a run, and whole or not at all."""
        storage.save(path, self._KIND, *self._stored(), self._release)

    def _description(self) -> dict[str, Any]:
        """All that decides a trial's result, as JSON holds it."""
        return {
            **self._dealing.fields(),
            "policies": [*map(stored_name, self.policies)],
            "seed": operator.index(self.seed),
            "arrays": bool(self._part.arrays),
            **self._lineup,
        }

    def _stored(self) -> tuple[dict[str, Any], storage.Arrays]:
        return self._part.fields(self._description()), self._part.stored_arrays()

    @classmethod
    def _restored(cls: type[Run], stored: storage.Stored) -> Run:
        run = stored.fields["run"]
        dealing, policies, seed = Dealing.restored(run), tuple(run["policies"]), run["seed"]
        game = game_of(dealing.source)
        if len(policies) != game.players or not all(isinstance(name, str) for name in policies):
            raise ValueError("the policies do not fit the game")
        lineup: dict[str, Any] = {"weights": dict(run["weights"])} if "weights" in run else {}
        lineup |= {"log": str(run["log"])} if "log" in run else {}
        anyone, logged = by_seat(game, "random"), lineup.get("log") == "memory"
        plan = Plan(Dealing(game, deals=dealing.deals), anyone, seed, 1, run["arrays"], logged)
        empty = cls._play(plan, range(0))
        # Releases that did not say who opened for a function had greedy do it.
        formerly = ["greedy" if name.startswith(FUNCTION) else None for name in policies]
        if cls._policies_open(dealing) and any(formerly):
            lineup["opened_by"] = [bot and str(bot) for bot in run.get("opened_by", formerly)]
        part = Part.restored(stored, empty)
        log = MoveLog(game, cls._UNIT, empty.log + part.log) if logged else None
        return cls(dealing, policies, seed, part, lineup, stored.release, log)

    @staticmethod
    def _policies_open(dealing: Dealing) -> bool:
        return True

    @property
    def _opened_by(self) -> tuple[str | None, ...]:
        return tuple(self._lineup.get("opened_by", ()))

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
        for path, digest in weights_of(seats).items():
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
class Simulation(Results):
    """The results of a run. Each column, such as `winner`, is an array with a row a deal."""

    _KIND, _UNIT, _UNITS = "simulation", "deal", "deals"
    _play = Plan.deals

    @staticmethod
    def _policies_open(dealing: Dealing) -> bool:
        return dealing.opened == "policy"

    @property
    def opening(self) -> str | None:
        """Who named trump and buried: "fixed" for a fixed rule, "policy", or None for neither."""
        return self._dealing.opened

    @property
    def belief(self) -> bool:
        """Whether the deals are a view's worlds as the learned belief draws them."""
        return self._dealing.believes

    def _dealt_again(self, seats: tuple[Policy, ...]) -> tuple[Any, tuple[Policy, ...], bool, bool]:
        if self.belief:
            self._require_same_release()
        return self._dealing.arguments(seats)

    @cached_property
    def hands(self) -> NDArray[np.int8]:
        """The copies of each card that each seat started each deal with. They are dealt again."""
        by_policy = self.opening == "policy"
        seats = self._same_policies() if by_policy else by_seat(self.game, "random")
        deal = partial(_core.starting_hands, *self._dealt_again(seats), self.seed)
        cells = deal(0, 1).shape[1:]
        require_memory(self.deals * math.prod(cells) / 2**20, "the hands", "play fewer deals")
        hands = deal(self.deals, threads_for(None))
        if by_policy and any(map(opens_by_function, self.policies)):
            _require_repeat(np.array_equal(hands, deal(self.deals, 1)))
        return hands

    @property
    def deals(self) -> int:
        """How many deals were played."""
        return self._part.trials

    @cached_property
    def summary(self) -> Summary:
        """Shares and means by seat, with confidence intervals."""
        title, names = f"{self.deals:,} deals of {self.game.name}", map(name_of, self.policies)
        found = figures.of_deals(self._part.counts, self.game)
        return Summary(title, tuple(names), *found, self.opening, self._opened_by)

    def replay(self, index: int) -> Record[State]:
        """Deal `index` of this run, move by move."""
        in_range("index", index, 0, self.deals - 1)
        lineup = self._dealt_again(self._same_policies())

        def again() -> Record[State]:
            return Record(*_core.replay(*lineup, self.seed, index))

        record = again()
        self._check_repeat(index, record.moves, record.states()[-1].payoffs, again)
        return record


@dataclass(frozen=True, eq=False, repr=False)
class MatchSimulation(Results):
    """The results of a run of matches. Each column is an array with a row a match."""

    _KIND, _UNIT, _UNITS = "match simulation", "match", "matches"
    _play = Plan.matches

    @property
    def matches(self) -> int:
        """How many matches were played."""
        return self._part.trials

    @cached_property
    def summary(self) -> Summary:
        """Shares of the matches by seat, and in Sheng Ji the distributions over all rounds."""
        title, names = f"{self.matches:,} matches of {self.game.name}", map(name_of, self.policies)
        found = figures.of_matches(self._part.counts, self.game)
        return Summary(title, tuple(names), *found, None, self._opened_by)

    def replay(self, index: int) -> Match:
        """Match `index` of this run at its end, with all its moves."""
        in_range("index", index, 0, self.matches - 1)
        seats = self._same_policies()
        start = Match(self.game, self.seed, index, open_bidding=False, deals=self._dealing.deals)

        def again() -> Match:
            return start._played_out(seats)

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
