"""Exact values of positions with every hand open."""

import operator
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from time import monotonic
from typing import Any, NamedTuple

from shangyou import _core
from shangyou._errors import Error
from shangyou._games import Game, Move, State, require
from shangyou._pickling import reduced, register
from shangyou._solving.move_values import MoveValues
from shangyou._system.cancel import Cancelled
from shangyou._system.machine import require_memory

MEMORY_MB = 256
_WHOLE_LINE = 10_000


class _Question(NamedTuple):
    """All that it takes to repeat a search. Pickles hold the fields in this order."""

    state: State
    seat: int
    objective: str
    time_limit: float | None
    node_limit: int | None
    memory_mb: int
    threads: int


class Solution:
    """What a search proved. `value` is None, and `exact` False, if a limit stopped it.

    `state`, `seat` and `objective` are what was asked, `bounds` the lowest and highest values still
    possible, and `nodes` the size of the search.
    """

    def __init__(self, question: _Question, bounds: tuple[int, int], nodes: int) -> None:
        require(question, _Question, "the question of a search; sy.solve() makes solutions")
        require(question.state, State, "a state")
        low, high = self.bounds = bounds
        self.exact = operator.index(low) == operator.index(high)
        self.value = low if self.exact else None
        self.nodes = operator.index(nodes)
        self.state = question.state
        self.seat = question.seat
        self.objective = question.objective
        self._question = question
        # The search's own form of the value, and its solver: weakly, since tables are large.
        self._score: int | None = None
        self._solver: weakref.ref[Solver] | None = None

    @cached_property
    def line(self) -> list[Move]:
        """Best play until the objective is decided. Found on first use, under the same limits."""
        return self._find_line(_WHOLE_LINE)

    @cached_property
    def best_move(self) -> Move | None:
        """The best move of the seat to move, or None if none is needed or none was proved."""
        line = self.line if "line" in vars(self) else self._find_line(1)
        return line[0] if line else None

    def winning_rules(self, node_limit: int | None = 1_000_000) -> list[dict[str, Any]]:
        """If the seat loses: each common house rule that alone is proved to make it a win.

        A rule is the options that change. Each search has `node_limit`, and the question's time.
        """
        asked = self._question
        limits: dict[str, Any] = {"time_limit": asked.time_limit, "node_limit": node_limit}
        _core.Limits(*limits.values())  # refuses a bad limit
        if (asked.objective, self.value) != ("win", 0):
            return []
        return [
            change
            for change, state in _under_house_rules(asked.state)
            if Solver(state.game, memory_mb=asked.memory_mb)
            .solve(state, seat=asked.seat, **limits)
            .value
        ]

    def _find_line(self, longest: int) -> list[Move]:
        if not self.exact:
            return []
        return self._solver_in_use()._line(self._question, self._score, longest)

    def _solver_in_use(self) -> "Solver":
        asked = self._question
        solver = self._solver() if self._solver else None
        return solver or Solver(asked.state.game, memory_mb=asked.memory_mb, threads=asked.threads)

    def __repr__(self) -> str:
        found = f"value={self.value}" if self.exact else f"bounds={self.bounds}"
        return f"Solution({found}, seat={self.seat}, objective={self.objective!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        found = {name: vars(self)[name] for name in ("line", "best_move") if name in vars(self)}
        return (*reduced("solution", tuple(self._question), self.bounds, self.nodes), found)


def _under_house_rules(state: State) -> Iterator[tuple[dict[str, Any], State]]:
    """Each common change of the options under which the position can arise, and that position."""
    game, seen = state.game, {state.game}
    for name, value in _core.common_changes(game) if isinstance(game, _core.ClimbingGame) else ():
        with suppress(Error):
            other = _core.game(game.name, game.options | {name: value})
            if other not in seen:
                seen.add(other)
                yield {name: value}, other.position(**state.arguments())


class Solver:
    """Solves positions of one game, keeping what it proves for the positions that follow."""

    def __init__(self, game: Game, *, memory_mb: int = MEMORY_MB, threads: int = 1) -> None:
        require(game, Game, "a game")
        self._search = _core.solver(game, memory_mb, threads)
        require_memory(memory_mb, "the solver's tables", "lower memory_mb")
        self._resources = memory_mb, threads
        self._cancels = 0

    def solve(
        self,
        state: State,
        *,
        seat: int | None = None,
        objective: str | None = None,
        time_limit: float | None = None,
        node_limit: int | None = None,
    ) -> Solution:
        """The value of a position for `seat`, by default the seat to move, under perfect play."""
        require(state, State, "a state")
        goal, seat, objective = _core.goal(state, seat, objective)
        limits = _core.Limits(time_limit, node_limit)
        low, high, score, nodes = self._search.solve(state, goal, limits, self._watch())
        question = _Question(state, seat, objective, time_limit, node_limit, *self._resources)
        solution = Solution(question, (low, high), nodes)
        solution._score, solution._solver = score, weakref.ref(self)
        return solution

    def move_values(
        self,
        state: State,
        *,
        seat: int | None = None,
        objective: str | None = None,
        time_limit: float | None = None,
        node_limit: int | None = None,
    ) -> MoveValues:
        """The value for `seat` after each legal move, or None where the limits ran out first."""
        require(state, State, "a state")
        goal, _, _ = _core.goal(state, seat, objective)
        limits = _core.Limits(time_limit, node_limit)
        values = MoveValues(state, ())
        self._search.move_values(state, goal, limits, self._watch(), values)
        return values

    def cancel(self) -> None:
        """Make the calls now running raise `concurrent.futures.CancelledError`."""
        self._cancels += 1

    def _watch(self) -> Callable[[], None]:
        """What a call that starts now runs from time to time, to learn that it must stop."""
        cancels = self._cancels

        def watch() -> None:
            if self._cancels != cancels:
                raise Cancelled("the search was cancelled")

        return watch

    def _line(self, asked: _Question, score: int | None, longest: int) -> list[Move]:
        goal, _, _ = _core.goal(asked.state, asked.seat, asked.objective)
        limits, watch = _core.Limits(asked.time_limit, asked.node_limit), self._watch()
        if score is None:
            began = monotonic()
            low, high, score, _ = self._search.solve(asked.state, goal, limits, watch)
            if low != high:
                return []
            if asked.time_limit is not None:
                left = max(0, float(asked.time_limit) - (monotonic() - began))
                limits = _core.Limits(left, asked.node_limit)
        return self._search.line(asked.state, goal, score, longest, limits, watch)


class _Latest(threading.local):
    """Keeps the solver of a thread's latest one-off solution, for as long as both exist."""

    def __init__(self) -> None:
        self.solvers: weakref.WeakKeyDictionary[Solution, Solver] = weakref.WeakKeyDictionary()


_latest = _Latest()


def restored_solution(question: tuple[Any, ...], bounds: tuple[int, int], nodes: int) -> Solution:
    return Solution(_Question(*question), bounds, nodes)


def _one_off(state: State, memory_mb: int, threads: int) -> Solver:
    require(state, State, "a state")
    return Solver(state.game, memory_mb=memory_mb, threads=threads)


def solve(
    state: State,
    *,
    seat: int | None = None,
    objective: str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_mb: int = MEMORY_MB,
    threads: int = 1,
) -> Solution:
    """The value of a position for `seat`, by default the seat to move, under perfect play."""
    solver = _one_off(state, memory_mb, threads)
    if kept := _latest.solvers:
        kept.clear()
    solution = solver.solve(
        state, seat=seat, objective=objective, time_limit=time_limit, node_limit=node_limit
    )
    kept[solution] = solver
    return solution


def move_values(
    state: State,
    *,
    seat: int | None = None,
    objective: str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_mb: int = MEMORY_MB,
    threads: int = 1,
) -> MoveValues:
    """The value for `seat` after each legal move, or None where the limits ran out first."""
    return _one_off(state, memory_mb, threads).move_values(
        state, seat=seat, objective=objective, time_limit=time_limit, node_limit=node_limit
    )


register("solution", restored_solution)
