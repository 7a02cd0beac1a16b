"""Positions, lines of play and the solver's values, in words and tables."""

from collections.abc import Sequence

import shangyou as sy
from shangyou import _core
from shangyou._cli import output
from shangyou._cli.positions import hand_text, moves_text


def write_hands(state: sy.State) -> None:
    if isinstance(state, _core.ShengjiState):
        trump = f"trump {state.trump}" if state.trump else "no trump suit"
        kitty = f", kitty {state.kitty}" if len(state.kitty) else ""
        output.write(f"Level {state.level}, {trump}, dealer {state.dealer}{kitty}")
        output.write(
            f"The {('odd', 'even')[state.dealer % 2]} seats attack, with {state.points} points"
        )
    hands: Sequence[sy.Hand] = state.hands
    for seat, hand in enumerate(hands):
        note = f"  ({_task(state)})" if seat == state.turn else ""
        output.write(f"Seat {seat}: {hand_text(hand)}{note}")


def _task(state: sy.State) -> str:
    if state.by is None:
        return "to lead"
    if isinstance(state, _core.ShengjiState):
        return f"to follow {moves_text(state.game, state.trick)}"
    return f"to beat {state.to_beat} from seat {state.by}"


def write_line(state: sy.State, line: Sequence[sy.Move]) -> None:
    """A column a seat, and a row each time round the table."""
    if isinstance(state, _core.ShengjiState):
        _write_tricks(state, line)
        return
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


def _write_tricks(state: _core.ShengjiState, line: Sequence[sy.Move]) -> None:
    """A row a trick, with the attackers' total after it."""
    players = state.game.players
    rows, plays = [], [*state.trick, *line]
    for start in range(0, len(plays), players):
        assert state.turn is not None
        leader, trick = (state.turn - len(state.trick)) % players, plays[start : start + players]
        state = state.after(*trick[len(state.trick) :])
        by_seat = (trick[(seat - leader) % players] for seat in range(players))
        rows.append([f"seat {leader}", *by_seat, state.points])
    output.write_table(["lead", *(f"seat {seat}" for seat in range(players)), "points"], rows)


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
