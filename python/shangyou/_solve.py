"""Exact values of positions with every hand open."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from shangyou import _core
from shangyou._games import Move, State, require

_MEMORY_MB = 256
_WHOLE_LINE = 10_000


class Solution:
    """What a search proved. `value` is None, and `exact` False, if a limit stopped it."""

    def __init__(
        self,
        bounds: tuple[int, int],
        nodes: int,
        seat: int,
        objective: str,
        find_line: Callable[[int], list[Move]],
    ) -> None:
        self.bounds = bounds
        self.exact = bounds[0] == bounds[1]
        self.value = bounds[0] if self.exact else None
        self.nodes = nodes
        self.seat = seat
        self.objective = objective
        self._find_line = find_line

    @cached_property
    def line(self) -> list[Move]:
        """Best play until the objective is decided. Found on first use, under the same limits."""
        return self._find_line(_WHOLE_LINE) if self.exact else []

    @cached_property
    def best_move(self) -> Move | None:
        """The best move of the seat to move, or None if none is needed or none was proved."""
        line = self.line if "line" in vars(self) or not self.exact else self._find_line(1)
        return line[0] if line else None

    def __repr__(self) -> str:
        found = f"value={self.value}" if self.exact else f"bounds={self.bounds}"
        return f"Solution({found}, seat={self.seat}, objective={self.objective!r})"


class MoveValues(dict[Move, int | None]):
    """A value for each legal move. Text finds a move too."""

    def __init__(self, state: State, values: Iterable[tuple[Move, int | None]]) -> None:
        super().__init__(values)
        self._state = state

    def _key(self, key: object) -> Any:
        if isinstance(key, str) and self._state.is_legal(key):
            return self._state._read(key)
        return key

    def __getitem__(self, key: Move | str) -> int | None:
        return super().__getitem__(self._key(key))

    def __contains__(self, key: object) -> bool:
        return super().__contains__(self._key(key))

    def get(self, key: Move | str, default: Any = None) -> Any:
        return super().get(self._key(key), default)


def solve(
    state: State,
    *,
    seat: int | None = None,
    objective: str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_mb: int = _MEMORY_MB,
    threads: int = 1,
) -> Solution:
    """The value of a position for `seat`, by default the seat to move, under perfect play."""
    require(state, State, "a state")
    goal, seat, objective = _core.goal(state, seat, objective)
    limits = _core.Limits(time_limit, node_limit)
    solver = _core.solver(state.game, memory_mb, threads)
    low, high, score, nodes = solver.solve(state, goal, limits, None)
    return Solution(
        (low, high),
        nodes,
        seat,
        objective,
        lambda longest: solver.line(state, goal, score, longest, limits, None),
    )


def move_values(
    state: State,
    *,
    seat: int | None = None,
    objective: str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_mb: int = _MEMORY_MB,
    threads: int = 1,
) -> MoveValues:
    """The value for `seat` after each legal move, or None where the limits ran out first."""
    require(state, State, "a state")
    goal, _, _ = _core.goal(state, seat, objective)
    limits = _core.Limits(time_limit, node_limit)
    solver = _core.solver(state.game, memory_mb, threads)
    return MoveValues(state, solver.move_values(state, goal, limits, None))
