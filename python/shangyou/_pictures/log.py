"""The moves of a game, grouped by trick."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import shangyou as sy
from shangyou._catalogue import word
from shangyou._pictures.cards import Card, arranged
from shangyou._pictures.phrases import move_word

Stage: TypeAlias = sy.State | sy.View | sy.Match


class Entry(NamedTuple):
    at: int  # the index of the move
    seat: int
    cards: tuple[Card, ...]
    text: str  # in place of cards, or beside them


@dataclass
class Group:
    """A trick, or the bids or the burial before the first."""

    round: int
    phase: str
    number: int = 0  # of a trick in its round, from 1
    entries: list[Entry] = field(default_factory=list)
    winner: int | None = None
    points: int = 0

    @property
    def title(self) -> str:
        return word("log.trick", number=self.number) if self.number else word(f"log.{self.phase}")

    def result(self, names: Sequence[str]) -> str:
        if self.winner is None:
            return ""
        key = "log.won_points" if self.points else "log.won"
        return word(key, who=names[self.winner], points=self.points)


class Log:
    """With a `viewer`, it leaves out what that seat may not know.

    `seats` has the table's number for each seat of positions that are no match.
    """

    def __init__(self, viewer: int | None = None, seats: Sequence[int] = ()) -> None:
        self.groups: list[Group] = []
        self._viewer, self._seats = viewer, seats
        self._moves = 0

    @property
    def latest(self) -> Group | None:
        return self.groups[-1] if self.groups else None

    def extend(
        self, stages: Iterable[Stage], moves: Sequence[sy.Move], revokes: Container[int] = ()
    ) -> "Log":
        for move, (before, after) in zip(moves, pairwise(stages), strict=True):
            self.add(before, move, after, self._moves in revokes)
        return self

    def add(self, before: Stage, move: sy.Move, after: Stage, revoke: bool = False) -> bool:
        """Returns whether the viewer sees the move."""
        self._moves += 1
        if not isinstance(before, sy.Match):
            assert not isinstance(after, sy.Match)
            self._add_play(
                0, self._seats or range(before.game.players), before, move, after, revoke
            )
            return True
        assert isinstance(after, sy.Match)
        if before.state is None:
            return self._add_opening(before, move)
        result = after.state if after.rounds == before.rounds else after.last_round
        assert result is not None
        self._add_play(before.rounds, before.seats, before.state, move, result, revoke)
        return True

    def _add_opening(self, before: sy.Match, move: sy.Move) -> bool:
        hidden = self._viewer not in (None, before.turn)
        # Unless bidding is open, a pass in Sheng Ji shows that the seat could have bid.
        if before.phase == "naming" and not len(move) and self._viewer is not None:
            return False
        if not self.latest or (self.latest.round, self.latest.phase) != (
            before.rounds,
            before.phase,
        ):
            self.groups.append(Group(before.rounds, before.phase))
        cards, text = arranged(move), "" if len(move) else move_word(move, bidding=True)
        if before.phase == "burying" and hidden:
            cards, text = (), word("log.buried", count=len(move))
        self.groups[-1].entries.append(Entry(self._moves - 1, before.turn, cards, text))
        return True

    def _add_play(
        self,
        rounds: int,
        seats: Sequence[int],
        before: sy.State | sy.View,
        move: sy.Move,
        after: sy.State | sy.View,
        revoke: bool,
    ) -> None:
        last = self.latest
        if not last or last.phase != "playing" or last.winner is not None:
            number = last.number + 1 if last and last.round == rounds else 1
            self.groups.append(Group(rounds, "playing", number))
        trick, order, text = self.groups[-1], None, "" if len(move) else move_word(move)
        winner = before.turn if len(move) else before.by
        if isinstance(after, sy.ShengjiState | sy.ShengjiView):
            order = after.order
            if revoke:
                text = word("log.revoke")
            elif before.by is None and len(order.units(move)) > 1:
                text = word("log.throw" if len(after.trick[0]) == len(move) else "log.failed")
            if after.by is None and after.last_trick:
                winner, trick.points = after.last_trick.winner, after.last_trick.points
        trick.entries.append(
            Entry(self._moves - 1, seats[before.turn], arranged(move, order), text)
        )
        if after.by is None and winner is not None:
            trick.winner = seats[winner]
