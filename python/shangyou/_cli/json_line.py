"""A position as a JSON object on one line."""

import json
from collections.abc import Mapping
from dataclasses import replace
from inspect import signature
from typing import Any

import shangyou as sy
from shangyou._cli.arguments import flag_name, given
from shangyou._cli.games import GameChoice, typed_by_user
from shangyou._cli.output import FORMAT_VERSION
from shangyou._cli.positions import GOAL_KEYS, Question, foreign_flags
from shangyou._cli.spelling import is_near, refuse_misspelt

_KEYS = ("version", "game", "options", "position", *GOAL_KEYS)
_EXAMPLE = '{"position": {"hands": ["KK5543", "225543"]}}'


def read_question(line: str, choice: GameChoice, flags: Mapping[str, Any]) -> Question:
    if details := given(flags):
        flag = flag_name(next(iter(details)))
        raise sy.Error(f"a JSON line gives its whole position, so it cannot go with {flag}")
    record = _parse(line)
    # Other keys are the user's own notes, but one that was meant to count must not be dropped.
    refuse_misspelt(record, _KEYS, is_near)
    position, options = record.get("position"), record.get("options", {})
    if not isinstance(position, dict):
        raise sy.Error(f'expected a "position" with a list of "hands", as in {_EXAMPLE}')
    if not isinstance(options, dict):
        raise sy.Error('"options" must be an object, as in {"pass_locks": true}')
    choice = replace(choice, name=record.get("game", choice.name))
    _check_position_keys(position, choice.usual())
    game = choice.build(len(position["hands"]), options)
    _check_notes(record, game, flags)
    with typed_by_user():
        return Question(
            game.position(**position), given({key: record.get(key) for key in GOAL_KEYS})
        )


def _check_position_keys(position: Mapping[str, Any], game: sy.Game) -> None:
    known = list(signature(game.position).parameters)
    for key in position:
        if key in _KEYS:
            raise sy.Error(f'"{key}" belongs beside "position", not inside it')
        if key not in known:
            raise sy.Error(
                f'a position of {game.name} has no "{key[:40]}"; its keys are {", ".join(known)}'
            )
    if not isinstance(position.get("hands"), list):
        raise sy.Error(f'expected a "position" with a list of "hands", as in {_EXAMPLE}')


def _check_notes(record: Mapping[str, Any], game: sy.Game, flags: Mapping[str, Any]) -> None:
    notes = {key: value for key, value in record.items() if key not in _KEYS}
    # A replay, which lists its "moves", says at this level how its deal ended.
    ending = {"finish_order", "points"} if {"moves", "payoffs"} <= record.keys() else set()
    foreign = foreign_flags(flags.keys() - {"deal", "after"}, game.position)
    options = game.options.keys()
    for home, names in [("options", options), ("position", flags.keys() - foreign - ending)]:
        if misplaced := sorted(notes.keys() & names):
            raise sy.Error(f'"{misplaced[0]}" belongs inside "{home}"')
        refuse_misspelt(notes, names, place=f' inside "{home}"')
    for key, value in notes.items():
        if isinstance(value, dict) and value and value.keys() <= options:
            raise sy.Error(f'"{key[:40]}" holds house rules, which belong in "options"')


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


def _parse(line: str) -> dict[str, Any]:
    try:
        decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_number)
        found, end = decoder.raw_decode(line)
        if line[end:].partition("#")[0].strip():
            raise json.JSONDecodeError("Extra data", line, end)
    except sy.Error:
        raise
    except json.JSONDecodeError as error:
        raise sy.Error(f"not one JSON object: {error.msg} at column {error.colno}") from error
    except (ValueError, RecursionError) as error:
        raise sy.Error("the JSON has too long a number or too deep a nesting") from error
    record: dict[str, Any] = found
    version = record.get("version", FORMAT_VERSION)
    if version != FORMAT_VERSION:
        raise sy.Error(f"this release reads format version {FORMAT_VERSION}, not {version!r}")
    return record
