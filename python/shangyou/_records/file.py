"""Records as YAML files.

They are read from YAML's tree of nodes, which knows each value's line and leaves text as it was
typed: `033` stays three cards and a player called No keeps the name.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from inspect import signature
from typing import Any, TypeAlias

import yaml

from shangyou import _core
from shangyou._files import FilePath, replacing
from shangyou._games import Game, Move, State
from shangyou._records.checks import checked_names, step
from shangyou._records.match import Match

_VERSION = 1
_MARK = "shangyou_record"  # the key that holds the version
_KEYS = (_MARK, "game", "options", "names", "position", "match", "moves")
_MOST_BYTES = 1_000_000
_DEEPEST = 8

# The arguments of `Game.position` that hold cards or ranks, however much they look like numbers.
_TEXT_ARGUMENTS = {"hands", "to_beat", "played", "shown", "level", "kitty", "trick"}
_NOTHING = "tag:yaml.org,2002:null"
_MOVE = re.compile(
    r"\s*(?:(?P<seat>\d)\s*[:：])?\s*(?P<revoke>revoke\b)?(?P<cards>.*)", re.I | re.S
)


# The arguments of `Record`: the start, moves, names and revokes.
_Contents: TypeAlias = tuple[State | Match, list[Move], list[str], list[int]]


def write(
    path: FilePath,
    states: Sequence[State | Match],
    moves: Sequence[Move],
    names: Sequence[str],
    revokes: Sequence[int],
) -> None:
    data = (_head(states[0], names) + _move_lines(states, moves, set(revokes))).encode()
    _check_size(data)
    with replacing(path) as file:
        file.write(data)


def read(path: FilePath) -> _Contents:
    with open(os.fspath(path), "rb") as file:
        data = file.read(_MOST_BYTES + 1)
    try:
        _check_size(data)
        return _read_record(_parse(data))
    except _core.Error as error:
        raise type(error)(f"{os.fspath(path)}: {error}") from None


def _check_size(data: bytes) -> None:
    if len(data) > _MOST_BYTES:
        raise _core.Error(f"a record's file has at most {_MOST_BYTES:,} bytes")


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Only double quotes bring every kind of line break back unchanged.
        style = None if data.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)


def _head(start: State | Match, names: Sequence[str]) -> str:
    # Every option is written, so that the file says what the rules were.
    head: dict[str, Any] = {_MARK: _VERSION, "game": start.game.name, "options": start.game.options}
    if names:
        head["names"] = names
    if isinstance(start, Match):
        head["match"] = {"seed": start.seed, "index": start.index}
    else:
        head["position"] = start.arguments()
    return yaml.dump(head, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_MOST_BYTES)


def _move_lines(states: Sequence[State | Match], moves: Sequence[Move], revokes: set[int]) -> str:
    lines, stage = ["moves:"], ""
    for at, (now, move) in enumerate(zip(states, moves, strict=False)):
        if isinstance(now, Match) and now.phase != stage:
            stage = now.phase
            lines.append(f"# Round {now.rounds + 1}, {stage}")
        lines.append(f"- {now.turn}: {'revoke ' * (at in revokes)}{move}")
    return "\n".join(lines) + "\n"


class _Loader(yaml.SafeLoader):
    """Refuses aliases and deep nesting, by which a small file could take long to read."""

    _depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        if isinstance(event, yaml.AliasEvent) or self._depth == _DEEPEST:
            problem = "a record has no aliases and no deep nesting"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node


def _parse(data: bytes) -> yaml.Node | None:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise _core.Error("it is not UTF-8 text: save it as UTF-8") from None
    if _MARK not in text:  # parsing a large file of something else would be slow
        return None
    try:
        root: yaml.Node | None = yaml.compose(text, _Loader)
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise _core.Error(f"line {line}: YAML forbids {text[error.position]!a}") from None
    except yaml.MarkedYAMLError as error:
        said = [(error.context_mark, error.context), (error.problem_mark, error.problem)]
        parts = (f"line {mark.line + 1}: {words}" for mark, words in said if mark and words)
        raise _core.Error(f"{', '.join(parts)} (a record is YAML)") from None
    except (ValueError, OverflowError):
        raise _core.Error("an escape or a directive has too large a number") from None
    return root


def _fault(node: yaml.Node, message: str) -> _core.Error:
    return _core.Error(f"line {node.start_mark.line + 1}: {message}")


@contextmanager
def _blaming(node: yaml.Node, what: str) -> Iterator[None]:
    """Puts the line on what the engine refuses. A wrong type is the file's mistake too."""
    try:
        yield
    except (_core.Error, TypeError) as error:
        kind = type(error) if isinstance(error, _core.Error) else _core.Error
        raise kind(*_fault(node, f"{what}: {error}").args) from None


def _text(node: yaml.Node, what: str) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise _fault(node, f"{what} must be text, not a list or a mapping")
    return str(node.value)


def _items(node: yaml.Node | None, what: str) -> list[yaml.Node]:
    if isinstance(node, yaml.SequenceNode):
        return list(node.value)
    if node is None or node.tag == _NOTHING:
        return []
    raise _fault(node, f"{what} must be a list, with '- ' before each item")


def _fields(node: yaml.Node | None, what: str) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        if node is None or node.tag == _NOTHING:
            return {}
        raise _fault(node, f"{what} must be lines of the form 'name: value'")
    fields = {}
    for key, value in node.value:
        name = _text(key, "a key")
        if not re.fullmatch(r"\w{1,40}", name):
            raise _fault(key, f"{name[:40]!r} is not a key of {what}")
        if name in fields:
            raise _fault(key, f"{name} is given twice")
        fields[name] = value
    return fields


def _value(node: yaml.Node, what: str, as_text: bool = False) -> Any:
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, what, as_text) for item in node.value]
    text = _text(node, what)
    if node.tag == _NOTHING:
        return "" if as_text and not text else None
    if as_text:
        return text
    if re.fullmatch(r"[-+]?\d{1,30}", text):  # always decimal, where YAML reads 010 as eight
        return int(text)
    if node.tag == "tag:yaml.org,2002:bool":
        return _Loader.bool_values.get(text.lower(), text)
    return text


def _read_record(root: yaml.Node | None) -> _Contents:
    fields = _checked_fields(root)
    start = _read_start(fields, _read_game(fields))
    names = [_text(name, "a name") for name in _items(fields.get("names"), "names")]
    if names:
        with _blaming(fields["names"], "names"):
            checked_names(names, start.game.players)
    now, moves, revokes = start, [], []
    for at, node in enumerate(_items(fields.get("moves"), "moves")):
        seat, revoke, cards = _read_move(node)
        with _blaming(node, f"move {at + 1}"):
            if seat is not None and now.turn not in (None, seat):
                raise _core.IllegalMoveError(f"it is seat {now.turn}'s turn, not seat {seat}'s")
            move, now = step(now, cards, revoke)
        moves.append(move)
        if revoke:
            revokes.append(at)
    return start, moves, names, revokes


def _checked_fields(root: yaml.Node | None) -> dict[str, yaml.Node]:
    # The version comes first, since a newer file may break any other rule.
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    mark = next((value for key, value in pairs if key.value == _MARK), None)
    if mark is None:
        raise _core.Error(f"it is not a game record, which has the line '{_MARK}: {_VERSION}'")
    version = _value(mark, "the version")
    if type(version) is not int or version < 1:
        raise _fault(mark, f"the version must be a whole number, such as {_VERSION}")
    if version > _VERSION:
        raise _core.Error(
            f"it is a record of version {version}, and this release reads version {_VERSION}: "
            "upgrade shangyou"
        )
    fields = _fields(root, "a record")
    for key, _ in pairs:
        if key.value not in _KEYS:
            raise _fault(key, f"a record has no {key.value}; its keys are {', '.join(_KEYS)}")
    return fields


def _read_game(fields: dict[str, yaml.Node]) -> Game:
    if "game" not in fields:
        raise _core.Error("a record names its game, as in 'game: doudizhu'")
    name = _text(fields["game"], "the game")
    with _blaming(fields["game"], "game"):
        usual = _core.game(name, {}).options
    options = {
        key: _value(node, key, isinstance(usual.get(key), str | list))
        for key, node in _fields(fields.get("options"), "options").items()
    }
    if "hands" in (position := _fields(fields.get("position"), "the position")):
        options.setdefault("players", len(_items(position["hands"], "hands")))
    with _blaming(fields.get("options", fields.get("position", fields["game"])), "the rules"):
        return _core.game(name, options)


def _read_start(fields: dict[str, yaml.Node], game: Game) -> State | Match:
    if ("position" in fields) == ("match" in fields):
        raise _core.Error("a record has either a position or a match")
    what = "match" if "match" in fields else "position"
    nodes = _fields(fields[what], f"the {what}")
    known = ["seed", "index"] if what == "match" else [*signature(game.position).parameters]
    for key, node in nodes.items():
        if key not in known:
            raise _fault(node, f"this {what} has no {key}; its keys are {', '.join(known)}")
    if known[0] not in nodes:
        raise _fault(fields[what], f"the {what} needs its {known[0]}")
    for seat, hand in enumerate(_items(nodes.get("hands"), "hands")):
        cards = _text(hand, "a hand")
        with _blaming(hand, f"the hand of seat {seat}"):
            game.hand(cards)
    arguments = {key: _value(node, key, key in _TEXT_ARGUMENTS) for key, node in nodes.items()}
    with _blaming(fields[what], what):
        return Match(game, **arguments) if what == "match" else game.position(**arguments)


def _read_move(node: yaml.Node) -> tuple[int | None, bool, str]:
    """The seat if one is given, whether it is a revoke, and the cards."""
    if isinstance(node, yaml.MappingNode) and len(node.value) == 1:
        text = ": ".join(_text(part, "a move") for part in node.value[0])
    elif isinstance(node, yaml.ScalarNode):
        text = node.value
    else:
        raise _fault(node, "write each move on a line of its own, as in '- 0: 33'")
    parts = _MOVE.fullmatch(text)
    assert parts  # any text matches
    seat = int(parts["seat"]) if parts["seat"] else None
    return seat, bool(parts["revoke"]), parts["cards"].strip()
