"""Files of positions, each a row of a table or a JSON object on a line."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import click

import shangyou as sy
from shangyou._cli.arguments import given
from shangyou._cli.games import GameChoice, typed_by_user
from shangyou._cli.json_line import read_question
from shangyou._cli.positions import GOAL_KEYS, Question, build_position, foreign_flags
from shangyou._cli.spelling import is_near, refuse_misspelt
from shangyou._cli.table_file import Row, at_line, read_rows


def read_positions(
    path: str, encoding: str, choice: GameChoice, flags: Mapping[str, Any], goal: Mapping[str, Any]
) -> dict[int, Question]:
    """Every position by line number, so that a mistake shows before any time goes on solving.

    `goal` is the command line's seat and objective, which override the file's.
    """
    source = "standard input" if path == "-" else path
    lines = re.split(r"\r\n?|\n", _text(path, source, encoding))
    questions = {}
    try:
        for number, (state, asked) in _questions(lines, choice, flags):
            questions[number] = Question(state, {**asked, **goal})
            if asked:
                with at_line(number), typed_by_user():
                    state.is_decided(**questions[number].goal)  # refuses a bad one
    except sy.Error as error:
        raise sy.Error(f"{source}, {error}") from error
    if not questions:
        raise sy.Error(f"{source} holds no position")
    return dict(sorted(questions.items()))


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


def _questions(
    lines: list[str], choice: GameChoice, flags: Mapping[str, Any]
) -> Iterator[tuple[int, Question]]:
    table = list(lines)
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("{"):
            table[number - 1] = ""
            with at_line(number):
                question = read_question(line.strip(), choice, flags)
            yield number, question
    options = {name for game in sy.game_names() for name in sy.game(game).options}
    for row in read_rows(table, {"game", *GOAL_KEYS, *flags, *options}, choice.players):
        with at_line(row.line):
            question = _from_row(row, choice, flags)
        yield row.line, question


def _from_row(row: Row, choice: GameChoice, flags: Mapping[str, Any]) -> Question:
    """A column that is named after a flag or an option gives its value for the row."""
    cells = {name: cell for name, cell in row.others.items() if name and cell}
    if not cells:
        return Question(build_position(choice, row.hands, flags), {})
    choice = replace(choice, name=cells.get("game", choice.name))
    usual = choice.usual()
    details = flags.keys() - foreign_flags(flags.keys() - {"after"}, usual.position)
    options = usual.options.keys() - details  # the kitty is its cards, not their number
    refuse_misspelt(cells, ["game", *GOAL_KEYS, *details, *options])
    refuse_misspelt(cells.keys() - flags.keys(), ["objective", *details], is_near)
    settings = [(name, cells[name]) for name in cells if name in options]
    choice = replace(choice, settings=[*choice.settings, *settings])
    values = {name: _as_flag(name, cells[name]) for name in cells.keys() & {*details, *GOAL_KEYS}}
    goal = given({name: values.pop(name, None) for name in GOAL_KEYS})
    return Question(build_position(choice, row.hands, {**flags, **values}), goal)


def _as_flag(name: str, cell: str) -> Any:
    context = click.get_current_context()
    flag = next(flag for flag in context.command.params if flag.name == name)
    try:
        return flag.type_cast_value(context, [cell] if flag.multiple else cell)
    except click.BadParameter as error:
        raise sy.Error(f"{name}: {error.message}") from None
