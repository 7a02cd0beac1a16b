"""The moves of many positions or hands, and their exact values, as NumPy arrays."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shangyou import _core
from shangyou._env.encoding import Encoding
from shangyou._errors import bad_argument
from shangyou._games import Game, State, View, require
from shangyou._runs.executors import Workers
from shangyou._runs.solutions import solve_each
from shangyou._solving.fewest import Hands, are_counted, climbing_game
from shangyou._solving.solve import MEMORY_MB, Solver
from shangyou._system.cancel import heeding


@dataclass(frozen=True, eq=False)
class MoveArrays:
    """A row for each move. Those of item i are `offsets[i]:offsets[i + 1]`, in the usual order."""

    game: Game
    offsets: NDArray[np.int64]  # (items + 1,)
    cards: NDArray[np.int8]  # (moves, faces): the copies of each card, and none for a pass
    values: NDArray[np.float64] | None = None  # (moves,): NaN where a limit ran out first
    # Only with wild cards. (moves, 3): each reading, as in an action's features.
    readings: NDArray[np.int8] | None = None

    @cached_property
    def actions(self) -> NDArray[np.int32]:
        """Each move's action in the game's `Encoding`. A move with suits takes several."""
        encoding = Encoding(climbing_game(self.game, "the actions of whole moves"))
        return _core.action_ids(encoding._core, self.cards, self.readings)


def legal_moves_many(positions: Iterable[State | View]) -> MoveArrays:
    """The `legal_moves()` of one or more states or views of one game."""
    given = tuple(positions if isinstance(positions, list | tuple) else heeding(positions))
    if not given:
        raise bad_argument("give at least one position, which names the game", "positions")
    require(given[0], State | View, "a state or a view")
    game = given[0].game
    offsets, cards = _core.legal_move_arrays(game, given)
    readings = None if isinstance(game, _core.ShengjiGame) else _core.position_readings(game, given)
    return MoveArrays(game, offsets, cards, readings=readings)


def leads_many(game: Game, hands: Hands, *, level: str | int | None = None) -> MoveArrays:
    """`game.leads` for each hand. They are given as for `fewest_plays_many`.

    In Guandan an array of hands has a column for each face, and `level` is by default the game's.
    """
    counted = are_counted(game, hands, "game.leads()")
    rules = game if isinstance(game, _core.GuandanGame) else climbing_game(game, "a hand's leads")
    offsets, cards, readings = _core.lead_arrays(rules, hands, counted, level)
    return MoveArrays(game, offsets, cards, readings=readings)


def _values(search: Mapping[str, Any], solver: Solver, state: State) -> list[int | None]:
    return [*map(solver.move_values(state, **search).get, state.legal_moves())]


def move_values_many(
    states: Iterable[State],
    *,
    seat: int | None = None,
    objective: str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_mb: int = MEMORY_MB,
    threads: int | None = None,
    progress: Callable[[int], object] | None = None,
    executor: Workers | None = None,
) -> MoveArrays:
    """The legal moves of the states with their `move_values`. The keywords are `solve_many`'s."""
    listed = list(heeding(states))
    moves = legal_moves_many(listed)
    search = dict(seat=seat, objective=objective, time_limit=time_limit, node_limit=node_limit)
    found = solve_each(
        partial(_values, search),
        listed,
        memory_mb=memory_mb,
        threads=threads,
        progress=progress,
        executor=executor,
    )
    return replace(moves, values=np.array([*chain.from_iterable(found)], np.float64))
