"""Positions, lines of play and the solver's values, in words and tables."""

from collections.abc import Sequence

import shangyou as sy
from shangyou._app.cli import output
from shangyou._app.cli.families import family_of
from shangyou._app.cli.positions import hand_text
from shangyou._catalogue import word


def write_hands(state: sy.State) -> None:
    family = family_of(state.game)
    for line in family.heading(state):
        output.write(line)
    task = word("table.to_lead") if state.by is None else family.to_answer(state)
    hands: Sequence[sy.Hand] = state.hands
    for seat, hand in enumerate(hands):
        held = word("cli.hand", seat=seat, cards=hand_text(hand))
        output.write(held + word("cli.task", task=task) * (seat == state.turn))


def write_line(state: sy.State, line: Sequence[sy.Move]) -> None:
    family_of(state.game).write_line(state, line)


def write_advice(advice: sy.Advice, most: int | None = None) -> None:
    headings, *rows = advice.table()
    output.write(advice.title)
    output.write_table(headings, rows[:most])
