"""The fact about the unseen cards that decides between two moves of some advice."""

from dataclasses import dataclass

from shangyou._catalogue import cards_text, seat_ahead, word
from shangyou._catalogue.facts import Condition, condition_text
from shangyou._games import Move, State


@dataclass(frozen=True)
class Reason:
    """Where the `condition` is met, the `better` move beats the `worse`. Elsewhere it gains little.

    `chance` is the condition's, and `layout` is one world that meets it. `only_loss` says that the
    worse move lost in no other world that was weighed, and `exhaustive` that all were weighed.
    """

    condition: Condition
    chance: float
    better: Move
    worse: Move
    only_loss: bool
    exhaustive: bool
    layout: State

    def __str__(self) -> str:
        kind = (".only" if self.exhaustive else ".seldom") if self.only_loss else ""
        return word(
            f"advice.reason{kind}",
            winner=cards_text(self.better),
            loser=cards_text(self.worse),
            condition=condition_text(self.condition, self._seat(self.condition.seat)),
            chance=f"{self.chance:.0%}",
        )

    @property
    def example(self) -> str:
        """The layout's other hands, in words."""
        hands, viewer = self.layout.hands, self.layout.turn
        seats = [(viewer + ahead) % len(hands) for ahead in range(1, len(hands))]
        said = (
            word("advice.layout.hand", who=self._seat(seat), cards=cards_text(hands[seat]))
            for seat in seats
            if len(hands[seat])
        )
        return word("advice.layout", hands=word("advice.layout.gap").join(said))

    def _seat(self, seat: int) -> str:
        """As the viewer would say it, since a match may number its seats otherwise."""
        return seat_ahead(seat - self.layout.turn, self.layout.game.players)
