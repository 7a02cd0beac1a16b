"""A record's YAML as nodes, which know their lines and leave text as it was typed.

So `033` stays three cards, and a player called No keeps the name. Nodes are slow to make and
large, so those of the moves are made one at a time, as each is checked.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import yaml
from yaml.composer import Composer
from yaml.resolver import Resolver

from shangyou import _core
from shangyou._errors import Error, placed, too_large

_DEEPEST = 8
_MOST_NODES = 5_000  # in a move, or in all that is not a move
_NOTHING = "tag:yaml.org,2002:null"
_CHINESE_COMMA = re.compile("[，﹐、､]")
# libyaml is much faster, but has no escape for half a surrogate pair, as a name may hold.
_BEYOND_LIBYAML = re.compile(r"\\u[dD][89a-fA-F]|\\U[0-9a-fA-F]{8}")


class _Composer(Composer, Resolver):
    """Refuses aliases and deep nesting, by which a small file could take long to read."""

    def __init__(self, text: str) -> None:
        Composer.__init__(self)
        Resolver.__init__(self)
        fast = yaml.__with_libyaml__ and not _BEYOND_LIBYAML.search(text)
        parser: Any = (yaml.CSafeLoader if fast else yaml.SafeLoader)(text)
        self.check_event = parser.check_event
        self.peek_event = parser.peek_event
        self.get_event = parser.get_event
        self._depth = self._nodes = 0

    def _check(self, event: yaml.Event, depth: int) -> None:
        if isinstance(event, yaml.AliasEvent) or depth >= _DEEPEST:
            raise fault(event, "a record has no aliases and no deep nesting", code="bad_yaml")

    def compose_node(self, parent: Any, index: Any) -> Any:
        self._check(self.peek_event(), self._depth)
        self._nodes += 1
        if self._nodes > _MOST_NODES:
            message = "no record has so many items, other than its moves"
            raise _on_line(self.peek_event(), too_large(message, "record", _MOST_NODES))
        if self._depth == 1 and self._opens_moves(index):
            return self._skip_list()
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node

    def _opens_moves(self, key: Any) -> bool:
        named = isinstance(key, yaml.ScalarNode) and key.value == "moves"
        return named and self.check_event(yaml.SequenceStartEvent)

    def _skip_list(self) -> yaml.Node:
        start, depth = self.get_event(), 1
        for event in iter(self.get_event, None):
            if type(event) is not yaml.ScalarEvent:
                self._check(event, depth)
                depth += 1 if isinstance(event, yaml.CollectionStartEvent) else -1
                if not depth:
                    break
        return yaml.SequenceNode("", [], start.start_mark, event.end_mark, start.flow_style)

    def items_of(self, skipped: yaml.Node) -> Iterator[yaml.Node]:
        while True:
            event = self.get_event()
            opens_list = isinstance(event, yaml.SequenceStartEvent)
            if opens_list and event.start_mark.index == skipped.start_mark.index:
                break
        while not self.check_event(yaml.SequenceEndEvent):
            self._depth, self._nodes = 2, 0
            self.anchors.clear()
            yield self.compose_node(None, None)


def compose(text: str) -> yaml.Node | None:
    """The whole file, but with no items in its list of moves."""
    if forbidden := yaml.reader.Reader.NON_PRINTABLE.search(text):
        line = text.count("\n", 0, forbidden.start()) + 1
        raise Error(f"line {line}: YAML forbids {forbidden[0]!a}", code="bad_yaml", line=line)
    try:
        return _Composer(text).get_single_node()
    except Error:
        raise
    except yaml.MarkedYAMLError as error:
        said = [(error.context_mark, error.context), (error.problem_mark, error.problem)]
        parts = (f"line {mark.line + 1}: {words}" for mark, words in said if mark and words)
        raise Error(f"{', '.join(parts)} (a record is YAML)", code="bad_yaml") from None
    except (ValueError, OverflowError):
        raise Error("an escape or a directive has too large a number", code="bad_yaml") from None


def move_nodes(text: str, moves: yaml.Node | None) -> Iterator[yaml.Node]:
    """The items that `compose` left out of this list."""
    if isinstance(moves, yaml.SequenceNode):
        return _Composer(text).items_of(moves)
    return iter(items(moves, "moves"))


def scalars(
    node: yaml.Node, path: tuple[str | int, ...] = ()
) -> Iterator[tuple[tuple[str | int, ...], yaml.ScalarNode]]:
    """Each key and value inside a node, with the keys and indexes that lead to it."""
    if isinstance(node, yaml.ScalarNode):
        yield path, node
    elif isinstance(node, yaml.SequenceNode):
        for at, item in enumerate(node.value):
            yield from scalars(item, (*path, at))
    else:
        for key, value in node.value:
            for part in (key, value):
                yield from scalars(part, (*path, text_of(key, "a key")))


def fault(place: yaml.Node | yaml.Event, message: str, *, code: str, **facts: Any) -> Error:
    return _on_line(place, Error(message, code=code, **facts))


def _wrong_shape(node: yaml.Node, what: str, shape: str) -> Error:
    return fault(node, f"{what} must be {shape}", code="bad_value", key=what)


def _on_line(place: yaml.Node | yaml.Event, error: Error) -> Error:
    assert place.start_mark
    line = place.start_mark.line + 1
    return placed(error, f"line {line}: ", line=line)


@contextmanager
def blaming(node: yaml.Node, what: str, **facts: Any) -> Iterator[None]:
    """Puts the line on what the engine refuses. A wrong type is the file's mistake too."""
    try:
        yield
    except Error as error:
        raise _on_line(node, placed(error, f"{what}: ", **facts)) from None
    except TypeError as error:
        raise fault(node, f"{what}: {error}", code="wrong_type") from None


def text_of(node: yaml.Node, what: str) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise _wrong_shape(node, what, "text, not a list or a mapping")
    return str(node.value)


def items(node: yaml.Node | None, what: str) -> list[yaml.Node]:
    if isinstance(node, yaml.SequenceNode):
        return list(node.value)
    if node is None or node.tag == _NOTHING:
        return []
    raise _wrong_shape(node, what, "a list, with '- ' before each item")


def fields_of(node: yaml.Node | None, what: str) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        if node is None or node.tag == _NOTHING:
            return {}
        raise _wrong_shape(node, what, "lines of the form 'name: value'")
    fields = {}
    for key, value in node.value:
        name = text_of(key, "a key")
        if not re.fullmatch(r"\w{1,40}", name):
            raise fault(
                key, f"{name[:40]!r} is not a key of {what}", code="unknown_key", key=name[:40]
            )
        if name in fields:
            raise fault(key, f"{name} is given twice", code="given_twice", key=name)
        fields[name] = value
    return fields


def value_of(node: yaml.Node, what: str, as_text: bool = False) -> Any:
    if isinstance(node, yaml.SequenceNode):
        if node.flow_style:
            check_commas(node.value)
        return [value_of(item, what, as_text) for item in node.value]
    text = text_of(node, what)
    if node.tag == _NOTHING or text.lower() == "none":
        return "" if as_text and not text else None
    if as_text:
        return text
    if re.fullmatch(r"[-+]?\d{1,30}", text):  # always decimal, where YAML reads 010 as eight
        return int(text)
    if node.tag == "tag:yaml.org,2002:bool":
        return yaml.SafeLoader.bool_values.get(text.lower(), text)
    return text


def check_commas(listed: Sequence[yaml.Node]) -> None:
    """In `[...]`, YAML ends an item at ',' alone, but whoever typed a Chinese comma may not."""
    plain = (item for item in listed if isinstance(item, yaml.ScalarNode) and not item.style)
    found = [(item, comma[0]) for item in plain if (comma := _CHINESE_COMMA.search(item.value))]
    for item, mark in found:
        habit = mark == "、" or len(found) > 1
        if not (habit and all(map(_is_one_card, _CHINESE_COMMA.split(item.value)))):
            raise fault(
                item,
                f"the {mark!r} in {item.value[:40]!r} could end an item of the list or stand "
                "between its cards: write ',' for the first, or a space for the second",
                code="ambiguous_comma",
                text=item.value[:40],
            )


def _is_one_card(text: str) -> bool:
    try:
        return len(_core.climbing_hand(text)) == 1
    except Error:
        return False
