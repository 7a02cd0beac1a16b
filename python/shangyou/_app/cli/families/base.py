"""What the commands ask of a family of games."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from rich.text import Text

import shangyou as sy
from shangyou._app.cli.output import say
from shangyou._catalogue import word
from shangyou._pictures.phrases import move_word, sentences

_Game = TypeVar("_Game", bound=sy.Game)
_State = TypeVar("_State", bound=sy.State)
_View = TypeVar("_View", bound=sy.View)


class Family(ABC, Generic[_Game, _State, _View]):
    between_moves: ClassVar[str]  # in a list of them
    bid_form: ClassVar[str]  # the catalogue's key for how to write one of --bids
    plays_matches: ClassVar[bool]  # at the terminal, unless told otherwise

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
    def opening_view(
        self, game: _Game, hand: str, flags: Mapping[str, Any]
    ) -> sy.OpeningView | None:
        """The view, if the hand and the flags are of a time before the first lead."""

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

    @abstractmethod
    def winner(self, end: sy.Match) -> int:
        """The `winner` of a match, as a run reports it."""

    @abstractmethod
    def write_match(self, end: sy.Match) -> None:
        """How a whole match went."""

    # Play at the terminal, which never shows a card that is hidden from the person. `seats` has
    # the number by which the table knows each seat of the position.

    @abstractmethod
    def cards(self, held: Iterable[str]) -> Text:
        """A move or some cards of a hand, in colour and as they are typed."""

    def hand(self, held: sy.Hand) -> Text:
        return self.cards(held)

    @abstractmethod
    def show_view(self, view: _View, seats: Sequence[int]) -> None:
        """The table, for a viewer who is to move."""

    @abstractmethod
    def tell_move(self, before: _State, move: sy.Move, after: _State, seats: Sequence[int]) -> None:
        """A move and what follows from it, as everyone at the table learns them."""

    @abstractmethod
    def totals(self, end: _State) -> list[str]:
        """The lines before the payoffs of a finished deal."""

    @abstractmethod
    def show_match(self, match: sy.Match, seat: int) -> None:
        """Where a match stands and, before the first lead, the seat's hand."""

    @abstractmethod
    def tell_opening(self, before: sy.Match, move: sy.Move, after: sy.Match) -> None:
        """A move before the first lead, as everyone at the table learns it."""

    def tell_round(self, after: sy.Match) -> None:
        """What the end of a round means for the match."""

    @abstractmethod
    def show_match_result(self, end: sy.Match, seat: int) -> None: ...

    def moves_text(self, moves: Iterable[sy.Move]) -> str:
        return self.between_moves.join(map(move_word, moves))


def say_payoffs(payoffs: Sequence[int], seat: int) -> None:
    scores = (f"{word('seat.lower', seat=at)} {payoff:+}" for at, payoff in enumerate(payoffs))
    over = word("play.game_over", scores=word("list.comma").join(scores))
    say(sentences(over, word("round.you_score", payoff=f"{payoffs[seat]:+}")), style="bold")
