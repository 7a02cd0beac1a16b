"""A side's reply to every defence."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from shangyou import _core
from shangyou._catalogue import speaking
from shangyou._catalogue.facts import Condition
from shangyou._errors import Error, in_range
from shangyou._games import Move, State, require
from shangyou._pickling import reduced, register
from shangyou._records.data import Fields, from_dict, reads_kind, refuse_other_keys
from shangyou._solving.defence_text import Branch
from shangyou._solving.strategy_text import Outline, StrategyLine, cut_to, indented
from shangyou._system.machine import MACHINE_MB

MOST_LINES = 100

_ENDS = {"kept": -1, "unfinished": -2}  # as the core numbers them
_MOST_INDEX = 2**31 - 1
_CHECKING_MB = min(MACHINE_MB / 2, 1 << 16)


class Promise(NamedTuple):
    """That the side of `seat`, or else the others `against` it, can force the value."""

    state: State
    seat: int
    objective: str
    value: int
    against: bool


class Strategy:
    """A reply to every defence, by which the `seats` force the `value` or one better for them.

    It has been checked by the rules alone. If a limit stopped its search, it is not `complete`, and
    has only the earlier moves. `decisions` is the number of positions in which it has a move.
    """

    def __init__(self, promise: Promise, root: int, nodes: Sequence[Sequence[Any]]) -> None:
        require(promise, Promise, "a promise; Solution.strategy() makes strategies")
        self.state, self.seat, self.objective, self.value, self.against = promise
        goal, seat, _ = _core.goal(self.state, self.seat, self.objective)
        asked = self.state, goal, seat, self.against, self.value
        found = _core.checked_strategy(*asked, (root, nodes), int(_CHECKING_MB * 2**20))
        if found is None:
            raise Error(
                f"checking this strategy needs more than {_CHECKING_MB:,.0f} MB",
                code="no_memory",
                needed_mb=round(_CHECKING_MB),
                machine_mb=round(MACHINE_MB),
            )
        self._checked, self._root = found, root
        self._nodes = [[Branch.of(*branch) for branch in node] for node in nodes]
        self.seats: tuple[int, ...] = tuple(found.seats())
        self.complete: bool = found.is_complete()
        self.decisions: int = found.decisions()

    def move(self, state: State) -> Move:
        """Its move in any state that following it can reach. There is no search.

        Once the value is safe whatever follows, it gives the first legal move.
        """
        require(state, type(self.state), "a state of the strategy's game")
        if state.is_over:
            raise Error("the game is over, so the strategy has no move", code="game_over")
        if state.turn not in self.seats:
            message = f"it is the turn of seat {state.turn}, which the strategy does not play"
            raise Error(message, code="not_your_turn", seat=self.seats[0], turn=state.turn)
        if (move := self._checked.move(state)) is None:
            unfinished = "" if self.complete else ", or a limit stopped its search before it"
            message = f"following the strategy does not lead to this position{unfinished}"
            raise Error(message, code="off_strategy")
        return move

    def outline(
        self, lang: str = "en", most_lines: int | None = None
    ) -> tuple[str, list[StrategyLine]]:
        """In "en" or "zh": what it promises, and its lines, each with its `text` and those `below`.

        One with too many lines says so, and has only its top.
        """
        most = None if most_lines is None else in_range("most_lines", most_lines, 1, _MOST_INDEX)
        with speaking(lang):
            return cut_to(self._outline.heading(), self._outline.lines(self._root), most)

    def text(self, lang: str = "en", most_lines: int | None = MOST_LINES) -> str:
        """The outline, with each line indented under the one that leads to it."""
        heading, lines = self.outline(lang, most_lines)
        return "\n".join([heading, *indented(lines)])

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self, self._nodes, self._checked)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, which `sy.from_dict` checks as it reads."""
        ends = {number: name for name, number in _ENDS.items()}

        def fields(branch: Branch) -> dict[str, Any]:
            conditions = {"if": [each._asdict() for each in branch.conditions]}
            return {
                "after": [*branch.defences],
                **(conditions if branch.conditions else {}),
                "seat": branch.seat,
                "play": branch.move,
                "then": ends.get(branch.then, branch.then),
            }

        promise = {name: getattr(self, name) for name in Promise._fields[1:]}
        tree = {
            "start": ends.get(self._root, self._root),
            "nodes": [[*map(fields, node)] for node in self._nodes],
        }
        return self.state.to_dict() | {"kind": "strategy"} | promise | tree

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        whole = "" if self.complete else "unfinished "
        return f"<{whole}Strategy of seats {list(self.seats)}, with {self.decisions:,} decisions>"

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("strategy", self.to_dict())


def _read(state: State, fields: Fields) -> Strategy:
    promise = Promise(
        state,
        fields.take("seat", int),
        fields.take("objective", str),
        _number(fields, "value"),
        fields.take("against", bool),
    )
    root = _node(fields, "start")
    nodes = [[*map(_branch, _objects(node, "nodes"))] for node in fields.take("nodes", list)]
    refuse_other_keys(fields, (), "the data")
    return Strategy(promise, root, nodes)


def _objects(items: object, key: str) -> list[Fields]:
    if not isinstance(items, list) or not all(isinstance(item, Mapping) for item in items):
        raise Error(f"{key!r} must hold lists of objects", code="bad_value", key=key)
    return [*map(Fields, items)]


def _number(fields: Fields, key: str) -> int:
    return in_range(key, fields.take(key, int), -_MOST_INDEX, _MOST_INDEX)


def _node(fields: Fields, key: str) -> int:
    if isinstance(fields.get(key), str) and fields[key] in _ENDS:
        return _ENDS[fields.pop(key)]
    return in_range(key, fields.take(key, int), 0, _MOST_INDEX)


def _branch(fields: Fields) -> Branch:
    conditions = [*map(_condition, _objects(fields.take("if", list, []), "if"))]
    defences, seat = fields.take_list("after", str), _number(fields, "seat")
    branch = Branch.of(defences, conditions, seat, fields.take("play", str), _node(fields, "then"))
    refuse_other_keys(fields, (), "a branch")
    return branch


def _condition(fields: Fields) -> Condition:
    fact, seat, subject = (
        fields.take("fact", str),
        _number(fields, "seat"),
        fields.take("subject", str),
    )
    number = in_range(
        "number", fields.take("number", int), *((1, 16) if fact == "holds" else (-(2**48), 2**48))
    )
    condition = Condition(fact, seat, subject, number, fields.take("is_true", bool))
    refuse_other_keys(fields, (), "a condition")
    return condition


reads_kind("strategy", _read)
register("strategy", from_dict)
