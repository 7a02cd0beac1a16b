"""The moves of a game, grouped by trick."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import shangyou as sy
from shangyou._catalogue import cards_text, word
from shangyou._pictures.cards import Card, Order, arranged, order_of
from shangyou._pictures.phrases import reading_text


class Entry(NamedTuple):
    at: int  # the index of the move
    seat: int
    cards: tuple[Card, ...]
    text: str  # in place of cards, or beside them


@dataclass
class Group:
    """A trick, or the bids, the burial or a card of the tribute before the first."""

    round: int
    phase: str
    number: int = 0  # of a trick in its round, from 1
    entries: list[Entry] = field(default_factory=list)
    winner: int | None = None
    points: int = 0
    resisted: bool = False  # a tribute, which then has no entries

    @property
    def title(self) -> str:
        return word("log.trick", number=self.number) if self.number else word(f"log.{self.phase}")

    def result(self, names: Sequence[str]) -> str:
        if self.winner is None:
            return word("log.resisted") * self.resisted
        key = "log.won_points" if self.points else "log.won"
        return word(key, who=names[self.winner], points=self.points)


class Log:
    """The events of a match, or those that a `viewer` sees, or those of one seat's views.

    `seats` has the table's number for each seat of such views.
    """

    def __init__(self, viewer: int | None = None, seats: Sequence[int] = ()) -> None:
        self.groups: list[Group] = []
        self._viewer, self._seats = viewer, seats
        self._moves = 0

    @property
    def latest(self) -> Group | None:
        return self.groups[-1] if self.groups else None

    def extend(self, stages: Iterable[sy.Match | sy.View]) -> "Log":
        for before, after in pairwise(stages):
            self.add(before, after)
        return self

    def add(self, before: sy.Match | sy.View, after: sy.Match | sy.View) -> bool:
        """Returns whether the viewer sees the move."""
        events = after.events
        if isinstance(after, sy.Match) and self._viewer is not None:
            events = after.events_seen_by(self._viewer)
        order = order_of(before.state if isinstance(before, sy.Match) else before)
        if any(event.kind == "resist" for event in before.events):
            self.groups.append(Group(events[0].round, "paying", resisted=True))
        for event in events:
            self._note(event, order, event is events[0])
        self._moves += 1
        return bool(events)

    def _note(self, event: sy.Event, order: Order, is_the_move: bool) -> None:
        kind, seat, move, number, *_ = event
        if self._seats and seat is not None:
            seat = self._seats[seat]
        if kind == "bury" and move is None:
            self._enter(event, Entry(self._moves, seat, (), word("log.buried", count=number)))
        elif kind == "choose" and move is None:
            self._enter(event, Entry(self._moves, seat, (), word("log.face_down")))
        elif kind in ("tribute", "return") and not is_the_move:  # it shows the card chosen before
            entries = self.groups[-1].entries
            entries[-2] = entries[-2]._replace(cards=arranged(move, order), text="")
        elif kind in ("bid", "bury", "choose", "tribute", "return", "play"):
            text = reading_text(move, order) if len(move) else cards_text(move)
            self._enter(event, Entry(self._moves, seat, arranged(move, order), text))
        elif kind in ("throw", "failed_throw", "revoke"):
            entries = self.groups[-1].entries
            entries[-1] = entries[-1]._replace(text=word(f"log.{kind}"))
        elif kind == "trick":
            self.groups[-1].winner, self.groups[-1].points = seat, number

    def _enter(self, event: sy.Event, entry: Entry) -> None:
        last = self.latest if self.latest and self.latest.round == event.round else None
        if not last or last.phase != event.phase or last.winner is not None:
            number = (last.number if last else 0) + 1 if event.phase == "playing" else 0
            self.groups.append(Group(event.round, event.phase, number))
        self.groups[-1].entries.append(entry)
