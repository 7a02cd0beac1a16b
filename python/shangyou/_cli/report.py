"""Positions, lines of play and the solver's values, in words and tables."""

from collections.abc import Sequence

import shangyou as sy
from shangyou._cli import output
from shangyou._cli.positions import hand_text


def write_hands(state: sy.State) -> None:
    for seat, hand in enumerate(state.hands):
        note = ""
        if seat == state.turn:
            table = state.to_beat
            note = "  (to lead)" if table is None else f"  (to beat {table} from seat {state.by})"
        output.write(f"Seat {seat}: {hand_text(hand)}{note}")


def write_line(state: sy.State, line: Sequence[sy.Move]) -> None:
    """A column a seat, and a row each time round the table."""
    players = state.game.players
    rows: list[list[str]] = []
    previous = players
    for move in line:
        assert state.turn is not None
        if state.turn <= previous:
            rows.append([""] * players)
        rows[-1][state.turn] = str(move)
        previous, state = state.turn, state.after(move)
    output.write_table((f"seat {seat}" for seat in range(players)), rows)


def outcome(objective: str, value: int | None) -> str:
    """A value as what happens to the seat that it is about."""
    if value is None:
        return "unknown"
    if objective == "win":
        return "wins" if value else "loses"
    return f"{objective} {value}"


def verdict(solution: sy.Solution) -> str:
    if not solution.exact:
        low, high = solution.bounds
        return f"Unknown: a limit stopped the search, with the value between {low} and {high}."
    if solution.objective == "place":
        return f"Seat {solution.seat} can force place {solution.value}."
    return f"Seat {solution.seat} {outcome(solution.objective, solution.value)}."
