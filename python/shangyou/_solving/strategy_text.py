"""A strategy in a player's words."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

from shangyou import _core
from shangyou._catalogue import cards_text, word
from shangyou._games import State
from shangyou._solving.defence_text import Branch, Describer, joined, seat_text

_KEPT, _UNFINISHED = -1, -2
_LEADS, _FOLLOWS, _KEEPS_CARDS = 1, 2, 4  # the core's bits for how a move is made


class StrategyLine(NamedTuple):
    """Some defences with the replies to them, and the lines that go on from there."""

    text: str
    below: Sequence["StrategyLine"]
    size: int  # in lines, with all of those


class _Promised(Protocol):
    state: State
    seat: int
    objective: str
    value: int
    against: bool
    seats: tuple[int, ...]
    complete: bool


class Outline:
    """It shows only the branches that some position takes."""

    def __init__(
        self,
        strategy: _Promised,
        nodes: Sequence[Sequence[Branch]],
        checked: "_core._Strategy",
    ) -> None:
        self._strategy, self._checked = strategy, checked
        self._nodes = [
            [
                (branch, manner)
                for at, branch in enumerate(node)
                if (manner := checked.manner(index, at))
            ]
            for index, node in enumerate(nodes)
        ]
        self._has_tricks = isinstance(strategy.state, _core.ShengjiState)
        hands = strategy.state.hands
        self._names_own_seats = sum(len(hands[seat]) > 0 for seat in strategy.seats) > 1
        # Then no play is better than the one that goes out.
        self._is_a_race = strategy.objective in ("win", "place") and not (
            self._has_tricks or self._names_own_seats
        )
        self._last_plays: dict[int, str | None] = {_KEPT: "", _UNFINISHED: None}

    @cached_property
    def _describer(self) -> Describer:
        return Describer(self._checked.moves())

    def heading(self) -> str:
        plan = self._strategy
        who = joined([*map(seat_text, plan.seats)], "list.and")
        if self._checked.asks_nothing():
            return word("strategy.nothing", who=who)
        against = not self._checked.wants_more() if plan.objective == "points" else plan.against
        many = plan.objective == "win" and len(plan.seats) > 1
        key = f"strategy.{plan.objective}" + (".against" if against else ".many" * many)
        heading = word(key, who=who, other=seat_text(plan.seat), value=plan.value, count=plan.value)
        if self._names_own_seats and not self._has_tricks:
            heading = heading[:-1] + word("strategy.others_pass") + heading[-1]
        return heading if plan.complete else f"{word('strategy.unfinished')}\n{heading}"

    def lines(self, node: int, above: frozenset[int] = frozenset()) -> list[StrategyLine]:
        """`above` are the nodes on the way here, to which data from elsewhere could lead back."""
        if node < 0 or node in above:
            return []
        branches = self._nodes[node]
        if len(branches) == 1 and not branches[0][0].conditions:
            return [self._line(None, *branches[0], above | {node})]
        return [
            self._line(defences, *branches[at], above | {node})
            for at, defences in self._describer.triggers([branch for branch, _ in branches])
        ]

    def _line(
        self, defences: str | None, branch: Branch, manner: int, above: frozenset[int]
    ) -> StrategyLine:
        """It runs on for as long as every defence gets the same reply."""
        steps, node = [(branch, manner)], branch.then
        while (
            node >= 0 and len(self._nodes[node]) == 1 and node not in above and not self._wait(node)
        ):
            steps += self._nodes[node]
            above |= {node}
            node = steps[-1][0].then
        text = self._replies(steps) + " …" * (node == _UNFINISHED)
        if last := self._wait(node):
            text += word("strategy.then") + word("strategy.wait", cards=cards_text(last))
            node = _KEPT
        if defences is not None:
            text = word("strategy.after", defences=defences, replies=text)
        below = self.lines(node, above)
        return StrategyLine(text, below, 1 + sum(line.size for line in below))

    def _wait(self, node: int) -> str | None:
        """The last play of a race, if it may have to wait for its chance."""
        is_at_once = node >= 0 and all(branch.move != "pass" for branch, _ in self._nodes[node])
        return self._last_play(node) if self._is_a_race and not is_at_once else None

    def _last_play(self, node: int) -> str | None:
        """The play that goes out, if from here on there are only passes beside it."""
        if node not in self._last_plays:
            self._last_plays[node] = None
            plays: set[str | None] = set()
            for branch, manner in self._nodes[node]:
                if branch.move == "pass":
                    plays.add(self._last_play(branch.then))
                else:
                    plays.add(None if manner & _KEEPS_CARDS else branch.move)
            plays.discard("")
            self._last_plays[node] = None if len(plays) > 1 else next(iter(plays), "")
        return self._last_plays[node]

    def _replies(self, steps: list[tuple[Branch, int]]) -> str:
        last = steps[-1][0]
        run: list[str] = []
        if not self._has_tricks and last.then == _KEPT and not steps[-1][1] & _KEEPS_CARDS:
            while (
                len(steps) > 1 and steps[-1][0].seat == last.seat and self._is_unopposed(*steps[-1])
            ):
                run.insert(0, cards_text(steps.pop()[0].move))
        told = [steps[-1]]
        for step in reversed(steps[:-1]):
            # As the heading says, a seat that is not the next to be named passes. The first step
            # always stays, since two lines may differ only in whose turn it is.
            if step is steps[0] or step[0].move != "pass" or step[0].seat == told[0][0].seat:
                told.insert(0, step)
        seats = [None, *(branch.seat for branch, _ in told)]
        parts = [self._reply(*step, before) for step, before in zip(told, seats, strict=False)]
        if run:
            parts.append(
                word("strategy.run_out", cards=joined(run, "strategy.run_out.and"), count=len(run))
            )
        return word("strategy.then").join(parts)

    def _is_unopposed(self, branch: Branch, manner: int) -> bool:
        return not manner & _FOLLOWS and not self._names_own_seats

    def _reply(self, branch: Branch, manner: int, seat_before: int | None) -> str:
        verb = {_LEADS: "lead", _FOLLOWS: "take"}.get(manner & ~_KEEPS_CARDS, "play")
        if branch.move == "pass":
            verb = "pass"
        elif self._has_tricks and verb == "take":
            verb = "play"
        whose = ("same." if branch.seat == seat_before else "seat.") * self._names_own_seats
        return word(
            f"strategy.{whose}{verb}", who=seat_text(branch.seat), cards=cards_text(branch.move)
        )


def cut_to(
    heading: str, lines: Sequence[StrategyLine], most: int | None
) -> tuple[str, list[StrategyLine]]:
    """The top levels, with at most so many lines, or else the first level alone."""
    depth, level, shown = 1, [*lines], len(lines)
    while level := [each for line in level for each in line.below]:
        if most is not None and (shown := shown + len(level)) > most:
            break
        depth += 1

    def cut(line: StrategyLine, levels: int) -> StrategyLine:
        if levels == 1 and line.below:
            return StrategyLine(
                line.text + word("strategy.more", count=line.size - 1), (), line.size
            )
        return line._replace(below=[cut(each, levels - 1) for each in line.below])

    if level:
        heading = f"{word('strategy.too_large', count=sum(line.size for line in lines))}\n{heading}"
    return heading, [cut(line, depth) for line in lines]


def indented(lines: Sequence[StrategyLine], depth: int = 0) -> Iterator[str]:
    for line in lines:
        yield "  " * depth + line.text
        yield from indented(line.below, depth + 1)
