"""Files of positions, each a row of a table or a JSON object on a line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import click

import shangyou as sy
from shangyou._app.cli.cells import could_count
from shangyou._app.cli.columns import Setting, described
from shangyou._app.cli.games import GameChoice, typed_by_user
from shangyou._app.cli.json_line import JsonLines
from shangyou._app.cli.positions import GOAL_KEYS, Positions, Question, foreign_flags
from shangyou._app.cli.table_file import at_line, read_table
from shangyou._catalogue import word


def read_positions(
    path: str, encoding: str, choice: GameChoice, flags: Mapping[str, Any], goal: Mapping[str, Any]
) -> dict[int, Question]:
    """Every position by line number, so that a mistake shows before any time goes on solving.

    `goal` is the command line's seat and objective, which override the file's.
    """
    source = "standard input" if path == "-" else path
    lines = re.split(r"\r\n?|\n", _text(path, source, encoding))
    objects = {at: line for at, line in enumerate(lines, 1) if line.lstrip().startswith("{")}
    rows = ["" if at in objects else line for at, line in enumerate(lines, 1)]
    try:
        questions = dict(_from_json(objects, choice, flags, goal))
        questions.update(_from_table(rows, choice, flags, goal))
    except sy.Error as error:
        raise sy.Error(f"{source}, {error}") from error
    if not questions:
        raise sy.Error(f"{source} holds no position")
    return {number: questions[number] for number in sorted(questions)}


def _text(path: str, source: str, encoding: str) -> str:
    with click.open_file(path, "rb") as file:
        data: bytes = file.read()
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise sy.Error(
            f"{source} is not {encoding} text: save it as CSV in UTF-8, or name its encoding, "
            "as in --encoding gbk or --encoding utf-16"
        ) from None
    except LookupError:
        raise sy.Error(f"--encoding takes a name such as gbk or utf-16, not {encoding!r}") from None


def _question(state: sy.State, asked: Mapping[str, Any], goal: Mapping[str, Any]) -> Question:
    if asked:
        goal = {**asked, **goal}
        with typed_by_user():
            state.is_decided(**goal)  # refuses a bad one
    return Question(state, goal)


def _from_json(
    lines: Mapping[int, str], choice: GameChoice, flags: Mapping[str, Any], goal: Mapping[str, Any]
) -> Iterator[tuple[int, Question]]:
    reader = JsonLines(choice, flags)
    for number, line in lines.items():
        try:
            yield number, _question(*reader.read(line.strip()), goal)
        except sy.Error as error:
            raise at_line(number, error) from error


def _from_table(
    lines: Sequence[str], choice: GameChoice, flags: Mapping[str, Any], goal: Mapping[str, Any]
) -> Iterator[tuple[int, Question]]:
    options = {name for game in sy.game_names() for name in sy.game(game).options}
    table = read_table(lines, sorted({"game", *GOAL_KEYS, *flags, *options}), choice.players)

    @cache
    def reading(cells: tuple[str, ...]) -> tuple[Positions, dict[str, Any]]:
        return _with_cells(table.settings, cells, choice, flags)

    for number, hands, cells in table.rows:
        try:
            positions, asked = reading(cells)
            yield number, _question(positions.of(hands), asked, goal)
        except sy.Error as error:
            raise at_line(number, error) from error


def _with_cells(
    settings: Mapping[str, Setting],
    cells: Sequence[str],
    choice: GameChoice,
    flags: Mapping[str, Any],
) -> tuple[Positions, dict[str, Any]]:
    """What makes the positions of the rows with these cells, and the goal that they set."""
    texts = {
        name: setting.values[cell]
        for (name, setting), cell in zip(settings.items(), cells, strict=True)
        if cell in setting.values
    }
    choice = replace(choice, name=texts.pop("game", choice.name))
    usual = choice.usual()
    details = flags.keys() - foreign_flags(flags.keys() - {"after"}, usual.position)
    values, rules = {}, []
    for name, text in texts.items():
        if name in details or name in GOAL_KEYS:
            values[name] = _as_flag(name, text, settings[name])
        elif name in usual.options:
            rules.append((name, text))
        elif could_count(text):
            column = described(settings[name].column)
            raise sy.Error(word("sheet.foreign", column=column, game=usual.name))
    goal = {name: values.pop(name) for name in GOAL_KEYS if name in values}
    choice = replace(choice, settings=[*choice.settings, *rules])
    return Positions(choice, {**flags, **values}), goal


def _as_flag(name: str, text: str, setting: Setting) -> Any:
    context = click.get_current_context()
    flag = next(flag for flag in context.command.params if flag.name == name)
    try:
        return flag.type_cast_value(context, [text] if flag.multiple else text)
    except click.BadParameter as error:
        raise sy.Error(f"{described(setting.column)}: {error.message}") from None
