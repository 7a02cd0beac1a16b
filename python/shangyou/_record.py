"""A game as its first state and its moves."""

from dataclasses import dataclass
from itertools import accumulate

from shangyou._games import Move, State


@dataclass(frozen=True)
class Record:
    """A game, move by move."""

    start: State
    moves: tuple[Move, ...]

    def states(self) -> list[State]:
        """The start, then the state after each move."""
        return list(
            accumulate(self.moves, lambda state, move: state.after(move), initial=self.start)
        )
