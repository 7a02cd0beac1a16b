"""Exact values of positions with every hand open."""

import operator
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from time import monotonic
from typing import Any, NamedTuple, cast

from shangyou import _core
from shangyou._errors import Error
from shangyou._games import Game, Move, State, require
from shangyou._pickling import reduced, register
from shangyou._solving.move_values import MoveValues
from shangyou._solving.strategy import Promise, Strategy
from shangyou._system.cancel import Cancelled
from shangyou._system.machine import require_memory

MEMORY_MB = 256
_WHOLE_LINE = 10_000
_SHARE_FOR_BUILDING = 0.7  # of a strategy's time, whose check needs the rest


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
        if (first := vars(self).get("best_move")) is None:
            return self._find_line(self._question, _WHOLE_LINE)
        # The tables have changed since, and might now prove another move sooner.
        later = self._question._replace(state=self.state.after(first))
        return [first, *self._find_line(later, _WHOLE_LINE)]

    @cached_property
    def best_move(self) -> Move | None:
        """The best move of the seat to move, or None if none is needed or none was proved."""
        line = self.line if "line" in vars(self) else self._find_line(self._question, 1)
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

    def strategy(self, *, against: bool = False) -> Strategy:
        """A reply to every defence, by which the side of `seat` makes sure of the value.

        With `against` it is that of the other seats, by which they hold `seat` to the value. It
        gets the solution's limits afresh, and as much memory again. Raises Error without a value.
        """
        if self.value is None:
            raise Error("a limit stopped the search, so there is no strategy", code="unsolved")
        promise = Promise(self.state, self.seat, self.objective, self.value, bool(against))
        tree = self._solver_in_use()._strategy(
            self._question, self._score, self.nodes, promise.against
        )
        return Strategy(promise, *tree)

    def refutations(self) -> dict[Any, list[Move]]:
        """For each losing move of the seat to move, the line that punishes it.

        A move is losing if it is worse than the best, or if it does not win when winning is the
        objective. A move's text will do as a key. The limits are the solution's, for the moves'
        values and again for their lines, and a move that they leave unfinished is left out.
        """
        asked, solver = self._question, self._solver_in_use()
        lines: Any = MoveValues(self.state, ())
        if self.value is None or self.best_move is None:
            return cast(dict[Any, list[Move]], lines)
        sides = self.state.game.sides
        is_lost = self.objective == "win" and bool(self.value) != (
            sides[self.state.turn] == sides[self.seat]
        )
        limits: dict[str, Any] = {"time_limit": asked.time_limit, "node_limit": asked.node_limit}
        values = solver.move_values(self.state, seat=self.seat, objective=self.objective, **limits)
        began = monotonic()
        for move, value in values.items():
            if value is not None and (is_lost or value != self.value):
                later = _since(began, asked)._replace(state=self.state.after(move))
                if later.time_limit == 0:
                    break
                lines[move] = solver._line(later, None, self.nodes, _WHOLE_LINE)
        return cast(dict[Any, list[Move]], lines)

    def _find_line(self, asked: _Question, longest: int) -> list[Move]:
        """From the solution's state, or from one after best play."""
        if not self.exact:
            return []
        return self._solver_in_use()._line(asked, self._score, self.nodes, longest)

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

    def _line(self, asked: _Question, score: int | None, effort: int, longest: int) -> list[Move]:
        """`effort` is the nodes that the value took."""
        goal, score, left = self._scored(asked, score)
        if score is None:
            return []
        limits = _core.Limits(left.time_limit, left.node_limit)
        return self._search.line(asked.state, goal, score, effort, longest, limits, self._watch())

    def _strategy(
        self, asked: _Question, score: int | None, effort: int, against: bool
    ) -> "_core._Tree":
        goal, score, left = self._scored(asked, score)
        if score is None:
            raise Error("a limit stopped the search, so there is no strategy", code="unsolved")
        seconds = None if left.time_limit is None else float(left.time_limit) * _SHARE_FOR_BUILDING
        how = asked.memory_mb << 20, _core.Limits(seconds, left.node_limit), self._watch()
        return self._search.strategy(asked.state, goal, score, effort, asked.seat, against, *how)

    def _scored(
        self, asked: _Question, score: int | None
    ) -> tuple["_core._Goal", int | None, _Question]:
        """The goal, the score, which is proved again if it is not given, and the time left."""
        goal, _, _ = _core.goal(asked.state, asked.seat, asked.objective)
        if score is not None:
            return goal, score, asked
        began, limits = monotonic(), _core.Limits(asked.time_limit, asked.node_limit)
        low, high, found, _ = self._search.solve(asked.state, goal, limits, self._watch())
        return goal, found if low == high else None, _since(began, asked)


def _since(began: float, asked: _Question) -> _Question:
    """With the time that is left."""
    if asked.time_limit is None:
        return asked
    return asked._replace(time_limit=max(0, float(asked.time_limit) - (monotonic() - began)))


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
