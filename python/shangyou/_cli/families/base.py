"""What the commands ask of a family of games."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from rich.text import Text

import shangyou as sy

_Game = TypeVar("_Game", bound=sy.Game)
_State = TypeVar("_State", bound=sy.State)
_View = TypeVar("_View", bound=sy.View)


class Family(ABC, Generic[_Game, _State, _View]):
    between_moves: ClassVar[str]  # in a list of them
    has_matches: ClassVar[bool]

    # Reading what was typed.

    @abstractmethod
    def check_hand_count(self, hands: int) -> None:
        """Refuse, with an example, a number of hands that makes no position."""

    @abstractmethod
    def view_keywords(self, flags: dict[str, Any]) -> dict[str, Any]:
        """The keywords of `game.view` that these flags, other than the moves, stand for."""

    def seen(self, move: str) -> Any:
        """A typed move as a view takes it."""
        return move

    @abstractmethod
    def leads(self, game: _Game, hand: str) -> Sequence[sy.Move] | None:
        """The leads of one hand, or None if they depend on the others."""

    # Reports, with every hand open.

    @abstractmethod
    def every_pattern(self, game: _Game) -> Sequence[sy.Move]:
        """The leads of a hand that holds whatever the rules let one play."""

    @abstractmethod
    def position(self, state: _State) -> dict[str, Any]:
        """The "position" of a JSON line."""

    @abstractmethod
    def heading(self, state: _State) -> list[str]:
        """The lines above the hands."""

    @abstractmethod
    def to_answer(self, state: _State) -> str:
        """The task of a mover who is not leading."""

    @abstractmethod
    def write_line(self, state: _State, line: Sequence[sy.Move]) -> None:
        """A line of play as a table, with a column for each seat."""

    @abstractmethod
    def ending(self, end: _State) -> tuple[dict[str, Any], str]:
        """How a deal ended, as JSON and in words."""

    # Play at the terminal, which never shows a card that is hidden from the person.

    @abstractmethod
    def cards(self, held: Iterable[str]) -> Text:
        """A move or some cards of a hand, in colour and as they are typed."""

    def hand(self, held: sy.Hand) -> Text:
        return self.cards(held)

    @abstractmethod
    def show_view(self, view: _View) -> None:
        """The table, for a viewer who is to move."""

    @abstractmethod
    def tell_move(self, before: _State, move: sy.Move, after: _State) -> None:
        """A move and what follows from it, as everyone at the table learns them."""

    @abstractmethod
    def totals(self, end: _State) -> list[str]:
        """The lines before the payoffs of a finished deal."""

    def moves_text(self, moves: Iterable[sy.Move]) -> str:
        return self.between_moves.join(map(str, moves))
