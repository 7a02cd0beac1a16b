"""Advice and moves for a seat that cannot see the other hands."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, SupportsIndex, cast, overload

from shangyou import _core
from shangyou._catalogue import cards_text, word
from shangyou._catalogue.facts import Condition
from shangyou._errors import Error
from shangyou._games import Move, OpeningView, View, require
from shangyou._solving.confidence import Z95
from shangyou._solving.move_values import MoveValues
from shangyou._solving.reasons import Reason
from shangyou._stored.files import FilePath
from shangyou._system.machine import threads_for

NODE_LIMIT = 4_000_000


class _Estimate(NamedTuple):
    move: Move
    estimate: float
    error: float


class AdviceRow(_Estimate):
    """A move, what it is worth on average, and the standard error of that. It unpacks as these.

    Its `verdict` is "certain" if the estimate is proved, or "only" if there is no other move. The
    first move is the "best" if it is clearly better than all the rest. Otherwise it and those that
    are about as good are "equal", and the others are "worse". Its `reason`, if it has one, says
    what decides between it and the first.
    """

    verdict: str | None = None  # as in a row that an earlier release stored
    reason: Reason | None = None


@dataclass(frozen=True, repr=False)
class Advice(Sequence[AdviceRow]):
    """A row for each move, best first.

    `method` is "solver" or "playouts", and `worlds` the number weighed: all that are possible if
    `exhaustive`, or else a sample. `shortlist` says that there were too many moves to weigh all.
    """

    rows: tuple[AdviceRow, ...]
    objective: str
    method: str
    worlds: int
    exhaustive: bool
    shortlist: bool
    lower_is_better: bool = False  # for the viewer

    @overload
    def __getitem__(self, index: int) -> AdviceRow: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[AdviceRow]: ...
    def __getitem__(self, index: int | slice) -> AdviceRow | Sequence[AdviceRow]:
        return self.rows[index]

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        table, verdicts = self.table(), ["", *self.verdicts()]
        left, right = (max(map(len, column)) for column in zip(*table, strict=True))
        lines = (
            f"{move:{left}}  {worth:{right}}  {verdict}".rstrip()
            for (move, worth), verdict in zip(table, verdicts, strict=True)
        )
        return "\n".join([self.title, *lines, *self.reasons()])

    def verdicts(self) -> list[str]:
        """Each row's, in words."""
        return [word(f"advice.verdict.{row.verdict}") if row.verdict else "" for row in self]

    def reasons(self) -> list[str]:
        """A sentence for each row's reason, with a layout to look at for the first."""
        found = [row.reason for row in self if row.reason]
        return [*map(str, found[:1]), *(it.example for it in found[:1]), *map(str, found[1:])]

    @property
    def title(self) -> str:
        """How the moves were weighed, in words."""
        worlds = word("advice.possible" if self.exhaustive else "advice.sampled", count=self.worlds)
        text = word(f"advice.{self.method}", worlds=worlds)
        text += word("advice.shortlist", moves=len(self)) * self.shortlist
        return text + word("advice.intervals") * (not self.exhaustive)

    def table(self) -> list[tuple[str, str]]:
        """The headings, and then each move with its estimate and any 95% interval, as text."""
        style = ".1%" if self.objective == "win" else ".2f"
        cells = [
            (
                cards_text(move),
                f"{estimate:{style}}" + f" ± {Z95 * error:{style}}" * (not self.exhaustive),
            )
            for move, estimate, error in self
        ]
        low = ".low" * (self.objective == "points" and self.lower_is_better)
        return [(word("advice.move"), word(f"advice.{self.objective}{low}")), *cells]


def advise(
    view: View | OpeningView,
    samples: int | None = None,
    seed: int = 0,
    *,
    objective: str | None = None,
    node_limit: int = NODE_LIMIT,
    time_limit: float | None = None,
    threads: int | None = None,
    belief: bool = True,
    weights: FilePath | None = None,
) -> Advice:
    """Weigh each move of the viewer in the same worlds: deals of the cards that it cannot see.

    Each world is as likely as the learned belief finds it, or without `belief` as a fair shuffle
    makes it. `weights` is a file from `sy.train`, whose networks take the built-in ones' place.
    The worlds are solved if that takes at most `node_limit` nodes in all, and otherwise played out.
    Without a `time_limit`, the result is the same on any machine and any number of threads.
    """
    require(view, View | OpeningView, "a view, such as state.view(state.turn)")
    require(node_limit, SupportsIndex, "a whole number for node_limit")
    limits = _core.Limits(time_limit, node_limit)
    threads = threads_for(threads)
    expert = "expert" if weights is None else f"expert:{os.fsdecode(weights)}"
    found = _core.advise(view, samples, seed, objective, limits, threads, bool(belief), expert)
    first, exhaustive = found[0][0][0], found[4]
    return Advice(tuple(_row(first, exhaustive, *row) for row in found[0]), *found[1:])


def _row(
    first: Move,
    exhaustive: bool,
    move: Move,
    estimate: float,
    error: float,
    verdict: str,
    ground: Any,
) -> AdviceRow:
    row = AdviceRow(move, estimate, error)
    row.verdict = verdict
    if ground:
        condition, chance, favours_first, only_loss, layout = ground
        moves = (first, move) if favours_first else (move, first)
        row.reason = Reason(Condition(*condition), chance, *moves, only_loss, exhaustive, layout)
    return row


def move_scores(view: View, policy: str = "expert") -> dict[Any, float]:
    """Each of the viewer's moves with its chance under the network of "expert" or "expert:FILE".

    The best comes first, and a move's text will do as a key. There is no search. A move that the
    network does not think of has 0, or is left out if there are more than 1,000 legal moves.
    """
    require(view, View, "a view of the play, such as state.view(state.turn)")
    require(policy, str, "a policy's name")
    scores: Any = _core.move_scores(view, policy)
    return cast(dict[Any, float], MoveValues(view, scores))


def choose(
    view: View | OpeningView,
    policy: str | Callable[[Any], Any] = "expert",
    *,
    seed: int = 0,
    time_limit: float | None = None,
) -> Move:
    """The move that a policy, such as "expert" or "search", makes for the viewer.

    A search gives its best move so far after `time_limit` seconds. Raises Error unless the viewer
    is to move.
    """
    require(view, View | OpeningView, "a view, such as state.view(state.turn)")
    if view.turn not in (None, view.seat):
        raise Error(
            f"it is the turn of seat {view.turn}, not of seat {view.seat}",
            code="not_your_turn",
            seat=view.seat,
            turn=view.turn,
        )
    return _core.policy_move(view, policy, seed, _core.Limits(time_limit, None))
