"""Records as YAML files."""

import operator
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, takewhile
from typing import Any, TypeAlias

import yaml

from shangyou import _core
from shangyou._core import Match
from shangyou._errors import Error, placed, too_large
from shangyou._games import Game, State, checked_names, keywords_of, settle_jokers
from shangyou._records.comments import carried_over
from shangyou._records.nodes import (
    blaming,
    check_commas,
    compose,
    fault,
    fields_of,
    items,
    move_nodes,
    scalars,
    text_of,
    value_of,
)
from shangyou._records.starts import KEYWORDS, as_match, start_of, stored_match
from shangyou._stored.files import RECORD, RECORD_KEY, FilePath, first_bytes, replacing
from shangyou._stored.migration import check_version, migrated, version_of

_KEYS = (RECORD_KEY, "game", "options", "names", "position", "match", "moves")
_MOST_BYTES = 1_000_000
_MOST_PLAYS = 200  # in a Sheng Ji round, which has fewer cards than that

# The arguments of a start that hold cards or ranks, however much they look like numbers.
_CARDS = ("hands", "to_beat", "played", "shown", "kitty", "trick", "decks")
_TEXT_ARGUMENTS = {*_CARDS, "level", "levels"}
_MOVE = re.compile(
    r"\s*(?:(?P<seat>\d)\s*[:：])?\s*(?P<revoke>revoke\b)?(?P<cards>.*)", re.I | re.S
)

# The game after its last move, and the names.
_Contents: TypeAlias = tuple[Match, tuple[str, ...]]
# A move as it is listed: its node, the seat if one is given, whether it is a revoke, and the cards.
_Listed: TypeAlias = tuple[yaml.Node, int | None, bool, str]


def to_text(start: State | Match, stages: Iterable[Match], names: Sequence[str]) -> str:
    text = _head(start, names) + _move_lines(stages, isinstance(start, Match))
    _check_size(text.encode())
    return text


def from_text(text: str) -> _Contents:
    _check_size(text[: _MOST_BYTES + 1].encode(errors="replace"))
    return _read_record(text.removeprefix("\N{BYTE ORDER MARK}"))[0]


def read(path: FilePath) -> _Contents:
    data = first_bytes(path, _MOST_BYTES + 1)
    try:
        if data.startswith(b"PK"):
            raise Error(
                "it is an archive, not a game record: sy.load opens saved results",
                code="wrong_kind_of_file",
            )
        _check_size(data)
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise Error("it is not UTF-8 text: save it as UTF-8", code="not_utf8") from None
        return _read_record(text)[0]
    except Error as error:
        raise placed(error, f"{os.fspath(path)}: ", path=os.fspath(path)) from None


def write(path: FilePath, text: str, end: Match, names: tuple[str, ...]) -> None:
    """`text` is that of `end` and `names`. An earlier file of the game keeps its comments."""
    with replacing(path, RECORD) as file:
        data = _in_place_of(path, text, end, names).encode()
        _check_size(data)
        file.write(data)


def _in_place_of(path: FilePath, text: str, end: Match, names: tuple[str, ...]) -> str:
    try:
        typed = first_bytes(path, _MOST_BYTES).decode()
        if text.startswith(typed):  # the usual case in play, which needs no replay
            return text
        old = typed.removeprefix("\N{BYTE ORDER MARK}")
        (before, named), indexes = _read_record(old)
    except (OSError, UnicodeDecodeError, Error):  # no record is there
        return text
    if (before, named) == (end, names):
        return typed
    shared = sum(takewhile(bool, map(operator.eq, before.moves, end.moves)))
    # A match of real cards gains a deck each round, which changes its start.
    is_same_game = start_of(before) == start_of(end) or 0 < shared == before._length
    return carried_over(old, indexes, shared, text) if is_same_game else text


def _check_size(data: bytes) -> None:
    if len(data) > _MOST_BYTES:
        raise too_large(f"a record's file has at most {_MOST_BYTES:,} bytes", "record", _MOST_BYTES)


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
    head: dict[str, Any] = {
        RECORD_KEY: version_of(start.game),
        "game": start.game.name,
        "options": start.game.options,
    }
    if names:
        head["names"] = names
    if isinstance(start, Match):
        head["match"] = {"seed": start.seed, "index": start.index, **start._keywords()}
    else:
        head["position"] = start.arguments()
    return yaml.dump(head, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_MOST_BYTES)


def _move_lines(stages: Iterable[Match], with_headings: bool) -> str:
    lines, phase = ["moves:"], ""
    for now in islice(stages, 1, None):
        made, *results = now.events
        if with_headings and made.phase != phase:
            phase = made.phase
            lines.append(f"# Round {made.round + 1}, {phase}")
        is_revoke = any(event.kind == "revoke" for event in results)
        lines.append(f"- {made.seat}: {'revoke ' * is_revoke}{made.move}")
    return "\n".join(lines) + "\n"


def _read_record(text: str) -> tuple[_Contents, list[int]]:
    """With the index among its moves of each that the text lists, since it may leave out passes."""
    version, fields = _checked_fields(compose(text) if RECORD_KEY in text else None)
    settled = _settle_jokers(text, fields)
    return migrated(version, _read_game(fields), partial(_replayed, text, fields, settled))


def _replayed(
    text: str, fields: dict[str, yaml.Node], settled: Mapping[str, str], game: Game
) -> tuple[_Contents, list[int]]:
    now = as_match(_read_start(_read_moves(text, fields, settled), fields, game))
    names = tuple(text_of(name, "a name") for name in items(fields.get("names"), "names"))
    if names:
        with blaming(fields["names"], "names"):
            checked_names(names, game.players)
    indexes = []
    for number, (node, seat, revoke, cards) in enumerate(_read_moves(text, fields, settled), 1):
        with blaming(node, f"move {number}", move_number=number):
            now = now._after_listed(seat, cards, revoke)
        indexes.append(now._length - 1)
    return (now, names), indexes


def _settle_jokers(text: str, fields: dict[str, yaml.Node]) -> dict[str, str]:
    """Reads BJ by the whole record. It respells the start, and gives each move's new spelling."""
    if "BJ" not in unicodedata.normalize("NFKC", text).upper():
        return {}  # which spares a second pass over the moves
    start = [
        node for key in fields.keys() & {"position", "match"} for _, node in scalars(fields[key])
    ]
    texts = [*{node.value for node in start} | {move[-1] for move in _read_moves(text, fields, {})}]
    settled = dict(zip(texts, settle_jokers(texts), strict=True))
    for node in start:
        node.value = settled[node.value]
    return settled


def _checked_fields(root: yaml.Node | None) -> tuple[int, dict[str, yaml.Node]]:
    # The version comes first, since a newer file may break any other rule.
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    mark = next((value for key, value in pairs if key.value == RECORD_KEY), None)
    if mark is None:
        raise Error(
            f"it is not a game record, which has the line '{RECORD_KEY}: 1'",
            code="wrong_kind_of_file",
        )
    version = value_of(mark, "the version")
    if type(version) is not int or version < 1:
        message = "the version must be a whole number, such as 1"
        raise fault(mark, message, code="bad_value", key=RECORD_KEY)
    check_version(version, "the record")
    fields = fields_of(root, "a record")
    _check_keys("a record", {key.value: key for key, _ in pairs}, _KEYS)
    return version, fields


def _check_keys(what: str, nodes: Mapping[str, yaml.Node], known: Sequence[str]) -> None:
    for key, node in nodes.items():
        if key not in known:
            message = f"{what} has no {key}; its keys are {', '.join(known)}"
            raise fault(node, message, code="unknown_key", key=key)


def _read_game(fields: dict[str, yaml.Node]) -> Game:
    if "game" not in fields:
        raise Error(
            "a record names its game, as in 'game: doudizhu'", code="missing_key", key="game"
        )
    name = text_of(fields["game"], "the game")
    with blaming(fields["game"], "game"):
        usual = _core.game(name, {}).options
    options = {
        key: value_of(node, key, isinstance(usual.get(key), str | list))
        for key, node in fields_of(fields.get("options"), "options").items()
    }
    if "hands" in (position := fields_of(fields.get("position"), "the position")):
        options.setdefault("players", len(items(position["hands"], "hands")))
    with blaming(fields.get("options", fields.get("position", fields["game"])), "the rules"):
        return _core.game(name, options)


def _read_start(
    moves: Iterator[_Listed], fields: dict[str, yaml.Node], game: Game
) -> State | Match:
    if isinstance(game, _core.ShengjiGame) and "match" not in fields and "moves" in fields:
        fields = {"position": yaml.MappingNode("", [], fields["moves"].start_mark), **fields}
    if ("position" in fields) == ("match" in fields):
        raise Error("a record has either a position or a match", code="position_or_match")
    what = "match" if "match" in fields else "position"
    nodes = fields_of(fields[what], f"the {what}")
    known = KEYWORDS if what == "match" else keywords_of(game.position)
    _check_keys(f"this {what}", nodes, known)
    arguments = {key: value_of(node, key, key in _TEXT_ARGUMENTS) for key, node in nodes.items()}
    if not nodes.keys() & {known[0], "decks"}:
        if what == "match" or not isinstance(game, _core.ShengjiGame):
            raise fault(
                fields[what], f"the {what} needs its {known[0]}", code="missing_key", key=known[0]
            )
        return _start_from_moves(moves, fields, game, arguments)
    try:
        with blaming(fields[what], what):
            if what == "match":
                return stored_match(game, **arguments)
            return game.position(**arguments)
    except Error as error:
        # Only now, since the other hands can settle how one is read.
        for seat, hand in enumerate(items(nodes.get("hands"), "hands")):
            _blame_if_cause(game, hand, f"the hand of seat {seat}", error)
        raise


def _blame_if_cause(game: Game, hand: yaml.Node, what: str, error: Error) -> None:
    cards = text_of(hand, "a hand")
    with blaming(hand, what):
        try:
            game.hand(cards)
        except Error as own:
            if str(own) in str(error):
                raise


def _start_from_moves(
    moves: Iterator[_Listed],
    fields: dict[str, yaml.Node],
    game: _core.ShengjiGame,
    arguments: dict[str, Any],
) -> State:
    with blaming(fields["position"], "position"):
        order = _core.trump_order(arguments.get("level", "2"), arguments.get("trump"))
    listed = list(islice(moves, _MOST_PLAYS + 1))
    if len(listed) > _MOST_PLAYS:
        facts = {"argument": "moves", "most": _MOST_PLAYS}
        raise fault(listed[-1][0], "no round has so many moves", code="too_large", **facts)
    plays = []
    for number, (node, _, revoke, cards) in enumerate(listed, 1):
        with blaming(node, f"move {number}"):
            plays.append((_core.shengji_move(order, cards), revoke))
    leader = listed[0][1] if listed else None
    with blaming(fields["position"], "the position has no hands"):
        return game.position(**_core.position_used_by(game, order, plays, leader, arguments))


def _read_moves(
    text: str, fields: dict[str, yaml.Node], settled: Mapping[str, str]
) -> Iterator[_Listed]:
    listed = fields.get("moves")
    for node in move_nodes(text, listed):
        if isinstance(listed, yaml.SequenceNode) and listed.flow_style:
            check_commas([node])
        seat, revoke, cards = _read_move(node)
        yield node, seat, revoke, settled.get(cards, cards)


def _read_move(node: yaml.Node) -> tuple[int | None, bool, str]:
    """The seat if one is given, whether it is a revoke, and the cards."""
    if isinstance(node, yaml.MappingNode) and len(node.value) == 1:
        text = ": ".join(text_of(part, "a move") for part in node.value[0])
    elif isinstance(node, yaml.ScalarNode):
        text = node.value
    else:
        message = "write each move on a line of its own, as in '- 0: 33'"
        raise fault(node, message, code="bad_value", key="moves")
    parts = _MOVE.fullmatch(text)
    assert parts  # any text matches
    seat = int(parts["seat"]) if parts["seat"] else None
    return seat, bool(parts["revoke"]), parts["cards"].strip()
