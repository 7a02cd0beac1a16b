"""One table's views and moves as NumPy arrays."""

from collections.abc import Iterable
from functools import lru_cache
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from shangyou import _core
from shangyou._errors import Error
from shangyou._games import Game, Move, View, require


@lru_cache(maxsize=16)
def _numbered(game: Game, openings: bool) -> tuple["_core._Encoding", NDArray[np.int8]]:
    """Numbering Dou Dizhu's moves takes milliseconds."""
    encoding = _core.encoding(game, openings)
    features = encoding.features()
    features.flags.writeable = False
    return encoding, features


class Encoding:
    """A game's views as int8 vectors, and its moves as numbered actions.

    A climbing move is one action. A Sheng Ji move is an action for each card, and a lead ends with
    action 54. A Guandan move is an action for its reading, and then for cards until one play is
    left. `chosen` holds the actions that the viewer has taken so far towards its move.
    With `openings` it has the further actions and fields of tables that play those.
    """

    def __init__(self, game: Game, openings: bool = False) -> None:
        require(game, Game, "a game, such as sy.game('doudizhu')")
        self.game = game
        self.openings = bool(openings)
        self._core, features = _numbered(game, self.openings)
        self.action_count: int = self._core.action_count
        self.observation_size: int = self._core.observation_size
        self.layout: dict[str, slice] = self._core.layout()  # the parts of an observation
        self.features: NDArray[np.int8] = features.view()  # a row for each action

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
            raise other_game("this encoding is of {}, but the view of {}", self.game, view.game)
        return view

    def __reduce__(self) -> tuple[type["Encoding"], tuple[Game, bool]]:
        return Encoding, (self.game, self.openings)

    def __repr__(self) -> str:
        return f"Encoding({self.game!r}{', openings=True' * self.openings})"


def other_game(message: str, expected: Game, given: Game) -> Error:
    facts = {"expected": repr(expected), "given": repr(given)}
    return Error(message.format(*facts.values()), code="other_game", **facts)
