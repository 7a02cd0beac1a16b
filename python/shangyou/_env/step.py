"""What many tables show at once, and the actions that answer it."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shangyou import _core
from shangyou._env.encoding import Encoding
from shangyou._errors import Error, IllegalMoveError, bad_argument
from shangyou._games import MaybeNone
from shangyou._system.machine import require_memory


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
    scores: NDArray[np.float32] | MaybeNone = None  # one for each of `actions`

    @cached_property
    def tables(self) -> NDArray[np.intp]:
        """For each of `actions`, its table."""
        return np.repeat(np.arange(len(self.seats)), np.diff(self.offsets))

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
        masks[self.tables, self.actions] = True
        return masks

    def best(self, scores: ArrayLike) -> NDArray[np.int64]:
        """For each table, its action with the highest of these scores, or the first of equals."""
        given = np.asarray(scores)
        if given.shape != self.actions.shape or given.dtype.kind not in "biuf":
            wanted = f"a number for each of the {len(self.actions)} actions"
            raise bad_argument(
                f"scores must be {wanted}, not {given.shape} of {given.dtype}", "scores"
            )
        return _core.best_actions(self.actions, self.offsets, given)


def as_step(encoding: Encoding, arrays: "_core._Step") -> Step:
    faces = encoding._core.faces
    widths = faces, faces + encoding.game.players, faces
    played, recent, hands = (
        None if rows is None else rows.reshape(len(rows), -1, width)
        for rows, width in zip(arrays[6:9], widths, strict=True)
    )
    return Step(*arrays[:6], encoding, played, recent, hands, arrays[9])


def as_actions(actions: ArrayLike, tables: int) -> NDArray[np.int64]:
    if hasattr(actions, "__array__"):  # such as a tensor
        actions = np.asarray(actions)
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
    return np.ascontiguousarray(array, np.int64)
