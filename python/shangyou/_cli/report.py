"""Positions, lines of play and the solver's values, in words and tables."""

from collections.abc import Sequence

import shangyou as sy
from shangyou._cli import output
from shangyou._cli.families import family_of
from shangyou._cli.positions import hand_text


def write_hands(state: sy.State) -> None:
    family = family_of(state.game)
    for line in family.heading(state):
        output.write(line)
    task = "to lead" if state.by is None else family.to_answer(state)
    hands: Sequence[sy.Hand] = state.hands
    for seat, hand in enumerate(hands):
        output.write(f"Seat {seat}: {hand_text(hand)}" + f"  ({task})" * (seat == state.turn))


def write_line(state: sy.State, line: Sequence[sy.Move]) -> None:
    family_of(state.game).write_line(state, line)


def write_advice(advice: sy.Advice, most: int | None = None) -> None:
    headings, *rows = advice.table()
    output.write(advice.title)
    output.write_table(headings, rows[:most])


def outcome(objective: str, value: int | None) -> str:
    """A value as what happens to the seat that it is about."""
    if value is None:
        return "unknown"
    if objective == "win":
        return "wins" if value else "loses"
    return f"{value} points" if objective == "points" else f"{objective} {value}"


def verdict(solution: sy.Solution) -> str:
    if not solution.exact:
        low, high = solution.bounds
        return f"Unknown: a limit stopped the search, with the value between {low} and {high}."
    if solution.objective == "points":
        return f"The attackers finish with {solution.value} points."
    if solution.objective == "place":
        return f"Seat {solution.seat} can force place {solution.value}."
    return f"Seat {solution.seat} {outcome(solution.objective, solution.value)}."
