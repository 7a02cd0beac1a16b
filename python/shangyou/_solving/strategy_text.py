"""A strategy in a player's words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeAlias

from shangyou import _core
from shangyou._catalogue import cards_text, name_of, word
from shangyou._catalogue.facts import Condition, condition_text
from shangyou._games import State

_KEPT, _UNFINISHED = -1, -2
_LEADS, _FOLLOWS, _KEEPS_CARDS = 1, 2, 4  # the core's bits for how a move is made
_FEW = 2  # plays, which are listed rather than described
_SETS = {1: "single", 2: "pair", 3: "trio"}
_RISING = "3456789TJQKA2BR"

# What a player needs to know of a defence: some of its moves, each with its seat if that matters.
_Gist: TypeAlias = tuple[tuple[int | None, str], ...]


class Branch(NamedTuple):
    defences: tuple[str, ...]  # each as "1:K;2:pass"
    conditions: tuple[Condition, ...]
    seat: int
    move: str
    then: int

    @classmethod
    def of(cls, defences: Iterable[str], conditions: Iterable[Any], *rest: Any) -> "Branch":
        return cls(tuple(defences), tuple(map(Condition._make, conditions)), *rest)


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
        is_trivial: bool,
    ) -> None:
        self._strategy, self._checked, self._is_trivial = strategy, checked, is_trivial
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
    def _moves(self) -> dict[str, Any]:
        return self._checked.moves()

    def heading(self) -> str:
        plan = self._strategy
        who = _joined([*map(_seat, plan.seats)], "list.and")
        if self._is_trivial:
            return word("strategy.nothing", who=who)
        against = not self._checked.wants_more() if plan.objective == "points" else plan.against
        many = plan.objective == "win" and len(plan.seats) > 1
        key = f"strategy.{plan.objective}" + (".against" if against else ".many" * many)
        heading = word(key, who=who, other=_seat(plan.seat), value=plan.value, count=plan.value)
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
            for at, defences in self._triggers([branch for branch, _ in branches])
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
            # A seat that is not the next to be named passes, as the heading says.
            if step[0].move != "pass" or step[0].seat == told[0][0].seat:
                told.insert(0, step)
        seats = [None, *(branch.seat for branch, _ in told)]
        parts = [self._reply(*step, before) for step, before in zip(told, seats, strict=False)]
        if run:
            parts.append(
                word("strategy.run_out", cards=_joined(run, "strategy.run_out.and"), count=len(run))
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
            f"strategy.{whose}{verb}", who=_seat(branch.seat), cards=cards_text(branch.move)
        )

    def _triggers(self, branches: Sequence[Branch]) -> Iterator[tuple[int, str]]:
        """Each branch's index, and the words for its defences. The first that fits is taken."""
        gists = _gists(branches)
        own = [list(dict.fromkeys(gists[each] for each in branch.defences)) for branch in branches]
        # No later branch shares the defences of one with no conditions, so it may move to the end.
        plain = [at for at, branch in enumerate(branches) if not branch.conditions]
        last = max(plain, key=lambda at: len(own[at]), default=None)
        left = list(dict.fromkeys(gist for some in own for gist in some))
        everything = frozenset(left)
        for at in sorted(range(len(branches)), key=lambda at: at == last):
            parts = self._described(own[at], left, everything)
            text = _joined(parts, "list.or")
            if at == last and len(parts) > 1:
                text = word("strategy.else")
            if conditions := branches[at].conditions:
                said = (condition_text(each, _seat(each.seat)) for each in conditions)
                text = word(
                    "strategy.if", defences=text, conditions=word("strategy.and").join(said)
                )
            else:
                left = [gist for gist in left if gist not in own[at]]
            yield at, text

    def _described(
        self, gists: list[_Gist], left: list[_Gist], everything: frozenset[_Gist]
    ) -> list[str]:
        """`left` are the node's gists that no earlier branch has taken."""
        parts, by_seat = [], defaultdict(list)
        for gist in gists:
            if len(gist) == 1 and gist[0][1] != "pass":
                by_seat[gist[0][0]].append(gist[0][1])
            else:
                said = (_with_seat(seat, cards_text(move)) for seat, move in gist)
                parts.append(word("strategy.sequence.gap").join(said) or word("strategy.no_move"))

        def plays_of(seat: int | None, among: Iterable[_Gist]) -> set[str]:
            alone = (gist[0] for gist in among if len(gist) == 1)
            return {move for at, move in alone if at == seat and move != "pass"}

        for seat, plays in by_seat.items():
            kinds = self._by_kind(plays, plays_of(seat, left), plays_of(seat, everything))
            parts += [_with_seat(seat, kind) for kind in kinds]
        return parts

    def _by_kind(self, plays: list[str], left: set[str], possible: set[str]) -> Iterator[str]:
        def kind_of(text: str) -> tuple[str, int]:
            move = self._moves.get(text)
            if move and move.pattern == "set":  # which players call by its size
                return _SETS.get(len(move), "set"), len(move)
            return (move.pattern, len(move)) if move else ("", 0)

        kinds = defaultdict(list)
        for text in plays:
            kinds[kind_of(text)].append(text)
        if len(kinds) > 1 and {*plays} == possible:
            yield word("strategy.any_play")
            return
        for (pattern, size), some in kinds.items():
            alike, open_ = (
                {text for text in among if kind_of(text) == (pattern, size)}
                for among in (possible, left)
            )
            name = name_of("pattern", pattern)
            if any(other == pattern and cards != size for other, cards in map(kind_of, possible)):
                name = word("strategy.sized", pattern=name, count=size)
            if len(some) > 1 and {*some} == alike and pattern:
                yield word("strategy.any", pattern=name)
            elif len(some) > _FEW and {*some} == open_ and pattern:
                yield word("strategy.any_other", pattern=name)
            else:
                yield from self._as_range(some, alike, name)

    def _as_range(self, some: list[str], alike: set[str], name: str) -> list[str]:
        """Only plain climbing ranks make a range that needs no more said."""
        moves = [self._moves.get(text) for text in alike]
        if not all(isinstance(move, _core.ClimbingMove) for move in moves):
            return [*map(cards_text, some)]
        height = {text: _RISING.index(self._moves[text].rank) for text in alike}
        some = sorted(some, key=lambda text: (height[text], text))
        others = [height[text] for text in alike - {*some}]
        if len(some) > _FEW and others:
            low, high = height[some[0]], height[some[-1]]
            if high < min(others):
                return [word("strategy.up_to", pattern=name, cards=cards_text(_RISING[high]))]
            if low > max(others):
                return [word("strategy.from", pattern=name, cards=cards_text(_RISING[low]))]
        return [*map(cards_text, some)]


def _gists(branches: Sequence[Branch]) -> dict[str, _Gist]:
    """For each defence, the least that tells which branches it takes.

    That is its last play, or else that play with its seat, or else all of its moves.
    """
    takers = defaultdict(list)
    for at, branch in enumerate(branches):
        for defence in branch.defences:
            takers[defence].append(at)
    moves = {defence: _moves_of(defence) for defence in takers}
    last = {
        defence: next(
            ((each,) for each in reversed(made) if each[1] != "pass"),
            ((None, "pass"),) * bool(made),
        )
        for defence, made in moves.items()
    }
    seatless = {defence: tuple((None, move) for _, move in gist) for defence, gist in last.items()}

    def unclear(gists: dict[str, Any]) -> set[_Gist]:
        seen: dict[_Gist, list[int]] = {}
        return {
            gist
            for defence, gist in gists.items()
            if seen.setdefault(gist, takers[defence]) != takers[defence]
        }

    if not unclear(seatless):
        return dict(seatless)
    mixed = unclear(last)
    return {defence: moves[defence] if gist in mixed else gist for defence, gist in last.items()}


def _moves_of(defence: str) -> _Gist:
    made = (each.partition(":") for each in defence.split(";") if each)
    return tuple((int(seat) if seat.isdecimal() else None, move) for seat, _, move in made)


def _seat(seat: int) -> str:
    return word("seat.lower", seat=seat)


def _with_seat(seat: int | None, play: str) -> str:
    return play if seat is None else word("strategy.sequence", who=_seat(seat), play=play)


def _joined(items: Sequence[str], last: str) -> str:
    return word(last).join(filter(None, [word("list.comma").join(items[:-1]), *items[-1:]]))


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
