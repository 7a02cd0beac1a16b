"""A game under way, at the terminal or on the page: who is asked, playing, and taking back."""

import re
from collections.abc import Container, Iterable, Sequence
from typing import Any, Generic, TypeVar

import shangyou as sy

# At a real table the stages are one seat's views, since nobody has told the other hands.
_Stage = TypeVar("_Stage", bound=sy.Match | sy.View)


def seen_move(text: str) -> Any:
    """A typed move as a view takes it. A failed throw is typed as TRIED > LED."""
    text = re.sub(r"^\s*违规(跟牌)?", "revoke ", text)
    tried, failed, led = text.replace("＞", ">").partition(">")
    return (tried, led) if failed else text


class Session(Generic[_Stage]):
    """People give the moves of the seats in `people`.

    The stages are the start and what each move led to. They are all that changes, so that Ctrl-C
    cannot leave a move half made.
    """

    def __init__(self, stages: Iterable[_Stage], people: Container[int]) -> None:
        self.stages, self.people = list(stages), people

    @property
    def now(self) -> _Stage:
        return self.stages[-1]

    def play(self, move: Any) -> None:
        now: Any = self.now
        self.stages.append(now.after(move))

    def asks_person(self, stage: _Stage) -> bool:
        return stage.turn in self.people and (not isinstance(stage, sy.Match) or stage.needs_asking)

    def last_decision(self, seat: int | None = None) -> int | None:
        """The index of the latest move that a person was asked for, at this seat or at any."""
        earlier = reversed([*enumerate(self.stages[:-1])])
        asked = (
            at for at, stage in earlier if seat in (None, stage.turn) and self.asks_person(stage)
        )
        return next(asked, None)

    def undo(self, seat: int | None = None) -> sy.Move | None:
        """Goes back to that decision, and returns the move that was made there."""
        if (at := self.last_decision(seat)) is None:
            return None
        move: sy.Move = self.stages[at + 1].events[0].move
        del self.stages[at + 1 :]
        return move


class BotSession(Session[sy.Match]):
    """It goes on from a record, and bots of one `policy` make the other seats' moves."""

    def __init__(self, record: sy.Record, people: Container[int], policy: str) -> None:
        super().__init__(record.iter_matches(), people)
        self.names: Sequence[str] = record.names
        self.policy = policy

    @property
    def record(self) -> sy.Record:
        return sy.Record(self.now, (), self.names)

    def choose(self) -> sy.Move:
        """The program's move for the seat to move. It is the same after an undo or a restart."""
        return sy.choose(self.now.view(self.now.turn), self.policy, seed=len(self.stages) - 1)

    def play_unasked(self) -> bool:
        """Makes the next move, unless a person must be asked for it."""
        if self.asks_person(self.now):
            return False
        self.play("pass" if self.now.turn in self.people else self.choose())
        return True
