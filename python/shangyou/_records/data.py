"""Games, states, views, matches and records as plain JSON data."""

import re
from collections.abc import Callable, Container, Mapping
from typing import Any, TypeAlias, get_args

from shangyou import _core
from shangyou._core import Match
from shangyou._errors import Error, not_a_choice, too_large
from shangyou._games import Game, OpeningView, State, View, keywords_of, settle_jokers
from shangyou._pickling import view_from
from shangyou._records.record import Record, played
from shangyou._records.starts import KEYWORDS, stored_match
from shangyou._stored.migration import check_version, migrated, version_of

_MARK = "shangyou"  # the key that holds the version
_MOST_MOVES = 100_000
_WITH_CARDS = ("position", "match", "view", "first_view", "moves")
_WITH_MOVES = ("match", "record")
_KINDS = ("game", "state", "view", "opening_view", *_WITH_MOVES)
_TYPE_NAMES = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    bool: "true or false",
}

_Value: TypeAlias = Game | State | View | OpeningView | Match | Record
_Data: TypeAlias = dict[str, Any]


def to_dict(self: _Value) -> _Data:
    """Plain JSON data, from which `sy.from_dict` rebuilds this value."""
    kind, game, fields = _described(self)
    head = {_MARK: version_of(game), "kind": kind, "game": game.name, "options": game.options}
    return {key: _listed(field) for key, field in (head | fields).items()}


def _described(value: _Value) -> tuple[str, Game, _Data]:
    if isinstance(value, Game):
        return "game", value, {}
    if isinstance(value, State):
        return "state", value.game, _start_fields(value)
    if isinstance(value, OpeningView):
        return "opening_view", value.game, {"view": value._arguments()}
    if isinstance(value, View):
        fields: _Data = {"view": value._arguments()}
        if value.history:
            first, moves = value._unwound()
            fields |= {"first_view": first._arguments(), "moves": moves}
        return "view", value.game, fields
    fields = {"moves": [*map(str, value.moves)]}
    if isinstance(value, Match):
        start = _start_fields(value._position or value)
        return "match", value.game, start | fields | {"revokes": value._revokes}
    fields |= {"revokes": value.revokes, "names": value.names}
    return "record", value.start.game, _start_fields(value.start) | fields


def _start_fields(start: State | Match) -> _Data:
    if isinstance(start, Match):
        # As text, since most JSON readers round a number of 64 bits.
        numbers = {"seed": start.seed, "index": start.index}
        texts = {key: str(number) for key, number in numbers.items() if number is not None}
        return {"match": texts | start._keywords()}
    return {"position": start.arguments()}


def _listed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _listed(item) for key, item in value.items()}
    return [*map(_listed, value)] if isinstance(value, list | tuple) else value


class Fields(dict[str, Any]):
    """The data from a client, whose keys are taken out one at a time."""

    def take(self, key: str, kind: type, default: object = None) -> Any:
        if key not in self and default is None:
            raise Error(f"the data needs its {key!r}", code="missing_key", key=key)
        value = self.pop(key, default)
        if type(value) is not kind:
            message = f"{key!r} must be {_TYPE_NAMES[kind]}, not {type(value).__name__}"
            raise Error(message, code="bad_value", key=key)
        return value

    def take_list(self, key: str, *kinds: type) -> list[Any]:
        items: list[Any] = self.take(key, list, [])
        if len(items) > _MOST_MOVES:
            message = f"{key!r} has at most {_MOST_MOVES:,} items, not {len(items):,}"
            raise too_large(message, key, _MOST_MOVES)
        if not all(type(item) in kinds for item in items):
            raise Error(
                f"each of {key!r} must be {_TYPE_NAMES[kinds[0]]}", code="bad_value", key=key
            )
        return items

    def take_arguments(self, key: str, function: Callable[..., object]) -> _Data:
        """The keywords of `function`, whose first is the one that it needs."""
        given: _Data = self.take(key, dict)
        names = keywords_of(function)
        refuse_other_keys(given, names, repr(key))
        if names[0] not in given:
            raise Error(f"{key!r} needs its {names[0]!r}", code="missing_key", key=names[0])
        return given


def refuse_other_keys(given: Mapping[str, Any], known: Container[str], what: str) -> None:
    for key in given:
        if key not in known:
            shown = repr(key[:40]) if isinstance(key, str) else f"of type {type(key).__name__}"
            raise Error(f"{what} has no key {shown}", code="unknown_key", key=shown.strip("'"))


_READERS: dict[str, Callable[[State, Fields], Any]] = {}


def reads_kind(kind: str, read: Callable[[State, Fields], Any]) -> None:
    """Have `from_dict` take data with a position, and more that `read` must take out of it."""
    _READERS[kind] = read


def _read_view(game: Game, fields: Fields) -> Any:
    arguments = fields.take_arguments("view", game.view)
    if "first_view" not in fields:
        return view_from(game, arguments)
    first = game.view(**fields.take_arguments("first_view", game.view))
    return view_from(game, arguments, (first, fields.take_list("moves", str, list)))


def _read_fresh_match(game: Game, fields: Fields) -> Match:
    given = dict(fields.take("match", dict))
    refuse_other_keys(given, KEYWORDS, "'match'")
    for key in given.keys() & {"seed", "index"}:
        if not (isinstance(given[key], str) and re.fullmatch("[0-9]{1,20}", given[key])):
            raise Error(f"a match's {key} is text of up to 20 digits", code="bad_value", key=key)
        given[key] = int(given[key])
    return stored_match(game, **given)


def _read(kind: str, game: Game, fields: Fields) -> Any:
    value: Any = game
    is_dealt = "match" in fields or (kind == "match" and "position" not in fields)
    if kind == "view":
        value = _read_view(game, fields)
    elif kind == "opening_view":
        value = game.opening_view(**fields.take_arguments("view", game.opening_view))
    elif kind in _WITH_MOVES and is_dealt:
        value = _read_fresh_match(game, fields)
    elif kind != "game":
        value = game.position(**fields.take_arguments("position", game.position))
    if kind in _READERS:
        return _READERS[kind](value, fields)
    if kind in _WITH_MOVES:
        value = played(value, fields.take_list("moves", str), fields.take_list("revokes", int))
    if kind == "record":
        value = Record(value, (), fields.take_list("names", str))
    refuse_other_keys(fields, (), "the data")
    return value


def from_dict(data: Mapping[str, Any]) -> Any:
    """The value that `to_dict` described, checked like any position. Bad data raises `Error`."""
    if not isinstance(data, Mapping):
        message = f"the data must be an object from to_dict(), not {type(data).__name__}"
        raise Error(message, code="wrong_type")
    cards = {key: data[key] for key in _WITH_CARDS if key in data}
    fields = Fields({**data, **settle_jokers(cards)})
    check_version(version := fields.take(_MARK, int), "the data")
    kind = fields.take("kind", str)
    if kind not in (kinds := (*_KINDS, *_READERS)):
        message = f"'kind' must be one of {', '.join(kinds)}, not {kind[:40]!r}"
        raise not_a_choice(message, "kind", kind, kinds)
    try:
        game = _core.game(fields.take("game", str), fields.take("options", dict, {}))
        return migrated(version, game, lambda game: _read(kind, game, Fields(fields)))
    except TypeError as error:  # the data's mistake, not the program's
        raise Error(str(error), code="wrong_type") from None


for _kind in get_args(_Value):
    _kind.to_dict = to_dict
