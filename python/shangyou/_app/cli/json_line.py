"""A position as a JSON object on one line."""

import json
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import shangyou as sy
from shangyou._app.cli.arguments import flag_name, given
from shangyou._app.cli.games import GameChoice
from shangyou._app.cli.headings import SYNONYMS, column_name, is_near, refuse_misspelt
from shangyou._app.cli.positions import GOAL_KEYS, Question
from shangyou._games import keywords_of
from shangyou._pictures.phrases import with_cards
from shangyou._stored.migration import LATEST, check_version, migrated

_KEYS = ("version", "game", "options", "position", *GOAL_KEYS)
_EXAMPLE = '{"position": {"hands": ["KK5543", "225543"]}}'
_NO_POSITION = f'expected a "position" with a list of "hands", as in {_EXAMPLE}'


class JsonLines:
    """Reads the lines of one file. Most have the same rules and keys, which it checks once."""

    def __init__(self, choice: GameChoice, flags: Mapping[str, Any]) -> None:
        self._choice, self._given = choice, given(flags)
        self._games: dict[str, sy.Game] = {}

    def read(self, line: str) -> Question:
        if self._given:
            flag = flag_name(next(iter(self._given)))
            raise sy.Error(f"a JSON line gives its whole position, so it cannot go with {flag}")
        record = _parse(line)
        game = self._game(record)
        for key, value in record.items():
            is_object = key not in _KEYS and isinstance(value, dict) and value
            if is_object and value.keys() <= game.options.keys():
                raise sy.Error(f'"{key[:40]}" holds house rules, which belong in "options"')
        version, position = record.get("version", LATEST), record["position"]
        try:
            state = migrated(version, game, lambda rules: rules.position(**position))
        except TypeError as error:
            raise sy.Error(str(error)) from error
        goal = {key: record[key] for key in GOAL_KEYS if record.get(key) is not None}
        # An answer may be that of a finished game, and reads back all the same.
        return Question(state if "value" in record else with_cards(state), goal)

    def _game(self, record: Mapping[str, Any]) -> sy.Game:
        name, options = record.get("game", self._choice.name), record.get("options", {})
        position = record.get("position")
        hands = position.get("hands") if isinstance(position, dict) else None
        layout = [*position, len(hands)] if position and isinstance(hands, list) else None
        form = repr((name, options, layout, *record))
        if form not in self._games:
            self._games[form] = _checked_game(record, replace(self._choice, name=name))
        return self._games[form]


def _checked_game(record: Mapping[str, Any], choice: GameChoice) -> sy.Game:
    # Other keys are the user's own notes, but one that was meant to count must not be dropped.
    refuse_misspelt(record, _KEYS, is_near)
    position, options = record.get("position"), record.get("options", {})
    if not isinstance(position, dict):
        raise sy.Error(_NO_POSITION)
    if not isinstance(options, dict):
        raise sy.Error('"options" must be an object, as in {"pass_locks": true}')
    usual = choice.usual()
    _check_position_keys(position, usual)
    _check_notes(record.keys(), usual)
    return choice.build(len(position["hands"]), options)


def _check_position_keys(position: Mapping[str, Any], game: sy.Game) -> None:
    known = keywords_of(game.position)
    for key in position:
        if key in _KEYS:
            raise sy.Error(f'"{key}" belongs beside "position", not inside it')
        if key not in known:
            raise sy.Error(
                f'a position of {game.name} has no "{key[:40]}"; its keys are {", ".join(known)}'
            )
    if not isinstance(position.get("hands"), list):
        raise sy.Error(_NO_POSITION)


def _check_notes(keys: Collection[str], game: sy.Game) -> None:
    notes = [key for key in keys if key not in _KEYS]
    # A replay, which lists its "moves", says at this level how its deal ended.
    ending = {"finish_order", "points"} if {"moves", "payoffs"} <= {*keys} else set()
    if "moves" in keys and "version" not in keys:  # so no command wrote it
        raise sy.Error('"moves" would be ignored: give the position after them, or rename a note')
    details = {*keywords_of(game.position), "deal", "after"} - {"hands", *ending}
    for home, names in [("position", details), ("options", {*game.options})]:
        place = f' inside "{home}"'
        for key in notes:
            if key in names:
                raise sy.Error(f'"{key}" belongs{place}')
            if (meant := SYNONYMS.get(column_name(key))) in names:
                raise sy.Error(f'"{key[:40]}" would be ignored: write "{meant}"{place}')
        refuse_misspelt(notes, names, place=place)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise sy.Error(f'"{key[:40]}" is given twice')
        found[key] = value
    return found


def _number(text: str) -> float:
    """pandas writes 1.0 for 1 in a column with gaps."""
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_number)


def _parse(line: str) -> dict[str, Any]:
    try:
        found, end = _DECODER.raw_decode(line)
        if line[end:].partition("#")[0].strip():
            raise json.JSONDecodeError("Extra data", line, end)
    except sy.Error:
        raise
    except json.JSONDecodeError as error:
        raise sy.Error(f"not one JSON object: {error.msg} at column {error.colno}") from error
    except (ValueError, RecursionError) as error:
        raise sy.Error("the JSON has too long a number or too deep a nesting") from error
    record: dict[str, Any] = found
    check_version(record.get("version", LATEST), "the line")
    return record
