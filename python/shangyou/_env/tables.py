"""Games as NumPy arrays: one table's views and moves, and thousands of tables at once."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, SupportsIndex, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shangyou import _core
from shangyou._errors import Error, IllegalMoveError, RulesError, bad_argument
from shangyou._games import Deals, Game, MaybeNone, Move, State, View, description_of, require
from shangyou._system.cancel import heeding
from shangyou._system.machine import require_memory, threads_for

_Start: TypeAlias = Game | Deals | State

_EVERY_TRUMP = ("S", "H", "D", "C", "none")
_MOST_STARTS = 1_000_000

# Numbering Dou Dizhu's moves takes milliseconds.
_encoding_of = lru_cache(maxsize=16)(_core.encoding)


class Encoding:
    """A game's views as int8 vectors, and its moves as numbered actions.

    A climbing move is one action. A Sheng Ji move is an action for each card, and a lead ends with
    action 54. A Guandan move is an action for its reading, and then for cards until one play is
    left. `chosen` holds the actions that the viewer has taken so far towards its move.
    """

    def __init__(self, game: Game) -> None:
        require(game, Game, "a game, such as sy.game('doudizhu')")
        self.game = game
        self._core = _encoding_of(game)
        self.action_count: int = self._core.action_count
        self.observation_size: int = self._core.observation_size
        self.layout: dict[str, slice] = self._core.layout()  # the parts of an observation
        self.features: NDArray[np.int8] = self._core.features()  # a row for each action
        self.features.flags.writeable = False

    def observe(self, view: View, chosen: Iterable[SupportsIndex] = ()) -> NDArray[np.int8]:
        """The observation of any seat's view, whether or not it is to move."""
        return self._core.observe(self._checked(view), chosen)

    def mask(self, view: View, chosen: Iterable[SupportsIndex] = ()) -> NDArray[np.bool_]:
        """Which actions may come next: none unless the viewer is to move."""
        return self._core.mask(self._checked(view), chosen)

    def move(self, view: View, actions: Iterable[SupportsIndex]) -> Move | None:
        """The move that these actions make, or None if it needs more of them.

        Raises IllegalMoveError for an action that the mask forbids.
        """
        return self._core.move(self._checked(view), actions)

    def actions(self, view: View, move: Move | str) -> list[int]:
        """Actions that make this legal move."""
        return self._core.actions(self._checked(view), move)

    def played(self, view: View) -> NDArray[np.int8]:
        """The cards that each seat played in the view's history, as in `Step.played`."""
        return self._core.past(self._checked(view), 0)[0].reshape(self.game.players, -1)

    def recent(self, view: View, moves: int) -> NDArray[np.int8]:
        """The last moves of the view's history, as in `Step.recent`."""
        rows = self._core.past(self._checked(view), moves)[1]
        return rows.reshape(moves, self._core.faces + self.game.players)

    def _checked(self, view: View) -> View:
        require(view, View, "a view, such as state.view(state.turn)")
        if view.game != self.game:
            raise _other_game("this encoding is of {}, but the view of {}", self.game, view.game)
        return view

    def __reduce__(self) -> tuple[type["Encoding"], tuple[Game]]:
        return Encoding, (self.game,)

    def __repr__(self) -> str:
        return f"Encoding({self.game!r})"


@dataclass(frozen=True, eq=False)
class Step:
    """What every table shows its seat to move. Later steps do not change these arrays.

    `observations`, `seats`, `rewards` and `done` have a row a table. The legal actions of table i
    are `actions[offsets[i]:offsets[i + 1]]`.
    """

    observations: NDArray[np.int8]  # (tables, observation_size)
    seats: NDArray[np.int8]  # (tables,): the seat to move
    rewards: NDArray[np.int64]  # (tables, players): the payoffs of a deal that just ended
    done: NDArray[np.bool_]  # (tables,): a deal ended, and the rest shows the next one
    actions: NDArray[np.int32]  # the legal actions of all tables, end to end
    offsets: NDArray[np.int64]  # (tables + 1,)
    _encoding: Encoding = field(repr=False)
    # Only if the tables were asked for them. Seats count on from the one to move.
    played: NDArray[np.int8] | MaybeNone = None  # (tables, players, faces)
    recent: NDArray[np.int8] | MaybeNone = None  # (tables, moves, faces + players), latest first
    hands: NDArray[np.int8] | MaybeNone = None  # (tables, players, faces)

    @cached_property
    def features(self) -> NDArray[np.int8]:
        """For each of `actions`, its row of the encoding's `features`."""
        return self._encoding.features.take(self.actions, axis=0)

    @cached_property
    def masks(self) -> NDArray[np.bool_]:
        """The legal actions as an array of (tables, action_count)."""
        tables, actions = len(self.seats), self._encoding.action_count
        require_memory(tables * actions / 2**20, "the masks", "use actions and offsets")
        masks = np.zeros((tables, actions), np.bool_)
        masks[np.repeat(np.arange(len(masks)), np.diff(self.offsets)), self.actions] = True
        return masks


class Tables:
    """Many tables of one game, stepped together. A table deals again as soon as a deal ends.

    The deals at table i depend on `seed` and i alone. `threads=None` uses all cores. In place of a
    game it takes constrained deals, a state, or a list of those to draw from. `levels` and `trumps`
    are lists to draw from, or "all". `bots` has a policy's name for each seat, or None for the
    learner. `played`, `recent` (a number of moves) and `hands` add those arrays to each step.
    """

    def __init__(
        self,
        game: _Start | Iterable[_Start],
        tables: int,
        seed: int = 0,
        threads: int | None = None,
        *,
        levels: str | Iterable[str | int] | None = None,
        trumps: str | Iterable[str | None] | None = None,
        bots: Iterable[str | None] | None = None,
        played: bool = False,
        recent: int = 0,
        hands: bool = False,
    ) -> None:
        rules, starts = _starts(game)
        if levels is not None or trumps is not None:
            starts = _at_levels(game, levels, trumps)
        self.encoding = Encoding(rules)
        threads = threads_for(threads)
        extras = bool(played), recent, bool(hands)
        self._core = self.encoding._core.tables(tables, seed, threads, starts, bots, *extras)

    def reset(self, seed: int | None = None) -> Step:
        """Start every table again from its first deal, under a new seed if one is given."""
        return self._step(self._core.reset(seed))

    def step(self, actions: ArrayLike) -> Step:
        """Take one action at each table. If any is refused, no table changes."""
        return self._step(self._core.step(_as_actions(actions, len(self))))

    def _step(self, arrays: "_core._Step") -> Step:
        faces = self.encoding._core.faces
        widths = faces, faces + self.encoding.game.players, faces
        extras = (
            rows.reshape(len(rows), -1, width) if rows.size else None
            for rows, width in zip(arrays[6:], widths, strict=True)
        )
        return Step(*arrays[:6], self.encoding, *extras)

    def state(self, table: int) -> State:
        """One table with all hands open, without the cards of an unfinished move."""
        return self._core.state(table)

    def __len__(self) -> int:
        return len(self._core)

    def __repr__(self) -> str:
        return f"Tables({self.encoding.game!r}, {len(self)})"


def _starts(given: _Start | Iterable[_Start]) -> tuple[Game, list[_Start]]:
    """The game, and what its deals are drawn from unless they are plain."""
    if isinstance(given, Game):
        return given, []
    several = isinstance(given, Iterable) and not isinstance(given, str)
    starts: list[Any] = (
        list(islice(heeding(cast(Any, given)), _MOST_STARTS + 1)) if several else [given]
    )
    if not starts:
        raise bad_argument("give at least one start for the tables", "game")
    for start in starts:
        require(start, _Start, "a game, such as sy.game('doudizhu'), its deals or a state")
    game, *others = dict.fromkeys(
        start if isinstance(start, Game) else start.game for start in starts
    )
    if others:
        raise _other_game("the tables play one game, not {} and {}", game, others[0])
    return game, starts


def _other_game(message: str, expected: Game, given: Game) -> Error:
    facts = {"expected": repr(expected), "given": repr(given)}
    return Error(message.format(*facts.values()), code="other_game", **facts)


def _at_levels(game: object, levels: Any, trumps: Any) -> list[_Start]:
    if not isinstance(game, _core.ShengjiGame):
        message = "levels and trumps go with a game of Sheng Ji; other starts have their own"
        raise bad_argument(message, "levels", RulesError)
    # As in `game.deals`, no trump given means the one that is named.
    suits: list[str | None] = [None]
    if trumps is not None:
        suits = [suit or "none" for suit in _choices("trumps", trumps, _EVERY_TRUMP)]
    every = description_of(game).levels
    ranks = every[:1] if levels is None else _choices("levels", levels, every)
    return [game.deals(level=level, trump=suit) for level in ranks for suit in suits]


def _choices(name: str, given: Any, every: Iterable[str]) -> list[Any]:
    if isinstance(given, str | int):
        return list(every) if given == "all" else [given]
    most = 100
    if not 0 < len(choices := list(islice(given, most + 1))) <= most:
        raise bad_argument(f"{name} must list from 1 to {most} choices", name)
    return choices


def _as_actions(actions: ArrayLike, tables: int) -> NDArray[np.int64]:
    # As objects, a list's items keep their own types, so that a bad one can be named.
    array = actions if isinstance(actions, np.ndarray) else np.asarray(actions, dtype=object)
    if array.shape != (tables,):
        fault = (
            "table 0 needs a single number"
            if array.ndim != 1
            else f"table {len(array)} has no action"
            if len(array) < tables
            else f"there is no table {tables}"
        )
        raise Error(
            f"{fault}: actions must have the shape ({tables},), not {array.shape}",
            code="action_count",
            tables=tables,
        )
    if not np.can_cast(array.dtype, np.int64) or array.dtype == np.bool_:
        for table, action in enumerate(array):
            if isinstance(action, bool) or not isinstance(action, int | np.integer):
                kind = type(action).__name__
                raise TypeError(f"table {table}: an action must be an integer, not {kind}")
            if abs(int(action)) >= 2**63:
                raise IllegalMoveError(
                    f"table {table}: there is no action {action}",
                    code="unknown_action",
                    table=table,
                    action=int(action),
                )
    return array.astype(np.int64, copy=False)
