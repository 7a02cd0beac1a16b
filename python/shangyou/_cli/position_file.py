"""Files of positions: one a line, as hands joined by semicolons or as a JSON object."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import click

import shangyou as sy
from shangyou._cli.arguments import flag_name, given, split_hands
from shangyou._cli.games import GameChoice, typed_by_user
from shangyou._cli.output import FORMAT_VERSION
from shangyou._cli.positions import build_position, foreign_flags

_EXAMPLE = '{"position": {"hands": ["KK5543", "225543"]}}'


def read_positions(path: str, choice: GameChoice, flags: Mapping[str, Any]) -> dict[int, sy.State]:
    """Every position by line number, so that a mistake shows before any time goes on solving."""
    source = "standard input" if path == "-" else path
    try:
        with click.open_file(path, encoding="utf-8-sig") as file:
            lines = [line.strip() for line in file]
    except UnicodeDecodeError:
        raise sy.Error(f"{source} is not UTF-8 text: save it as UTF-8") from None
    states = {}
    for number, line in enumerate(lines, start=1):
        try:
            if line.startswith("{"):
                states[number] = _from_json(line, choice, flags)
            elif hands := line.partition("#")[0]:
                states[number] = build_position(choice, split_hands([hands]), flags)
        except sy.Error as error:
            raise sy.Error(f"{source}, line {number}: {error}") from error
    if not states:
        raise sy.Error(f"{source} holds no position")
    return states


def _from_json(line: str, choice: GameChoice, flags: Mapping[str, Any]) -> sy.State:
    if details := given(flags):
        flag = flag_name(next(iter(details)))
        raise sy.Error(f"a JSON line gives its whole position, so it cannot go with {flag}")
    record = _parse(line)
    position, options = record.get("position"), record.get("options", {})
    if not isinstance(position, dict) or not isinstance(position.get("hands"), list):
        raise sy.Error(f'expected a "position" with a list of "hands", as in {_EXAMPLE}')
    if not isinstance(options, dict):
        raise sy.Error('"options" must be an object, as in {"pass_locks": true}')
    choice = replace(choice, name=record.get("game", choice.name))
    game = choice.build(len(position["hands"]), options)
    # Other keys are the user's own notes, but one that was meant to count must not be dropped.
    # A replay, which lists its "moves", says at this level how its deal ended.
    ending = {"finish_order", "points"} if {"moves", "payoffs"} <= record.keys() else set()
    foreign = foreign_flags(flags.keys() - {"deal", "after"}, game.position)
    for home, names in [
        ("options", set(game.options)),
        ("position", flags.keys() - foreign - ending),
    ]:
        if misplaced := sorted(record.keys() & names):
            raise sy.Error(f'"{misplaced[0]}" belongs inside "{home}"')
    with typed_by_user():
        return game.position(**position)


def _parse(line: str) -> dict[str, Any]:
    try:
        found, end = json.JSONDecoder().raw_decode(line)
        if line[end:].partition("#")[0].strip():
            raise json.JSONDecodeError("Extra data", line, end)
    except json.JSONDecodeError as error:
        raise sy.Error(f"not one JSON object: {error.msg} at column {error.colno}") from error
    except (ValueError, RecursionError) as error:
        raise sy.Error("the JSON has too long a number or too deep a nesting") from error
    record: dict[str, Any] = found
    version = record.get("version", FORMAT_VERSION)
    if version != FORMAT_VERSION:
        raise sy.Error(f"this release reads format version {FORMAT_VERSION}, not {version!r}")
    return record
