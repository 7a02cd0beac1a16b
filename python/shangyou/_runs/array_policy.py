"""A function of many tables' arrays, as a policy."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shangyou import _core
from shangyou._env.encoding import Encoding
from shangyou._env.step import Step, as_actions, as_step
from shangyou._errors import in_range
from shangyou._games import Game, require
from shangyou._runs.weights import loaded

LARGEST_BATCH = 65_536


@dataclass(frozen=True)
class ArrayPolicy:
    """A policy whose function takes a `Step` of up to `size` tables, and gives an action for each.

    The step has only the tables that wait for this policy, so it shows no rewards. The other
    keywords are those of `Tables`. Without `openings`, the expert bids and buries for it.
    """

    function: Callable[[Step], ArrayLike]
    _: KW_ONLY
    scores: str | None = None
    played: bool = False
    recent: int = 0
    hands: bool = False
    openings: bool = False
    size: int = 1024

    def __post_init__(self) -> None:
        require(self.function, Callable, "a function from a step to actions")
        in_range("size", self.size, 1, LARGEST_BATCH)
        if self.scores is not None:
            require(self.scores, str, "text for scores, such as 'expert'")
            object.__setattr__(self, "scores", loaded(self.scores))

    def __call__(self, view: Any) -> Any:
        return _core.policy_move(view, self, 0, _core.Limits(None, None))

    @property
    def _extras(self) -> tuple[bool, int, bool, str | None]:
        return bool(self.played), self.recent, bool(self.hands), self.scores

    def _parts(self, game: Game) -> tuple[object, object, Callable[[Any], NDArray[np.int64]]]:
        """For the core: the encoding, the extras, and a function of a step's bare arrays."""
        encoding = Encoding(game, self.openings)

        def answer(arrays: "_core._Step") -> NDArray[np.int64]:
            step = as_step(encoding, arrays)
            return as_actions(self.function(step), len(step.seats))

        return encoding._core, self._extras, answer
