"""Solutions and reviews as the steps of a page."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from shangyou import Match, Move, Review, ReviewRow, Solution, Solver, State
from shangyou._pictures.page import Frame, page
from shangyou._pictures.scene import SUITS, Scene, seat_name, table

# A solution's page looks for the mistakes to avoid within these limits at each step.
_SIDE_NODES = 200_000
_SIDE_MOVES = 1_000
_LISTED = 8


def solution_page(solution: Solution, solver: Solver, names: Sequence[str]) -> str:
    state, whose = solution.state, seat_name(solution.seat, names)
    line = solution.line
    steps = [Frame(table(state, names), "Start")]
    for move in line:
        after = state.after(move)
        traps = _traps(solver, solution, state, whose)
        steps.append(
            Frame(_scene(state, move, after, names), _played(state, move, names), "", traps)
        )
        state = after
    if solution.value is None:
        low, high = solution.bounds
        summary = f"A limit stopped the search, with the value between {low} and {high}."
    else:
        summary = f"With best play: {_outcome(solution.objective, solution.value, whose)}."
    return page(f"A {state.game.name} solution", summary, steps)


def _traps(solver: Solver, solution: Solution, state: State, whose: str) -> str:
    """The moves here that are proved to change the value, and so to be worse for the mover."""
    if state.count_moves() > _SIDE_MOVES:
        return ""
    values = solver.move_values(
        state, seat=solution.seat, objective=solution.objective, node_limit=_SIDE_NODES
    )
    worse = defaultdict(list)
    for move, value in values.items():
        if value is not None and value != solution.value:
            worse[value].append(move)
    return " ".join(
        f"After {_listed(moves)} instead, {_outcome(solution.objective, value, whose)}."
        for value, moves in sorted(worse.items())
    )


def review_page(review: Review, names: Sequence[str]) -> str:
    record = review.record
    states = record.states()
    steps = [Frame(table(record.start, names), "Start")]
    for row, (before, after) in zip(review.rows, pairwise(states), strict=True):
        played = _played(before, row.move, names)
        if row.index in record.revokes:
            played += " (revoke)"
        elif isinstance(before, Match) and before.phase != "playing":
            played += f" ({before.phase})"
        step = Frame(_scene(before, row.move, after, names), played)
        first = row.index == 0 or not review.rows[row.index - 1].exact
        steps.append(_judged(step, row, review.objective, seat_name(row.seat, names), first))
    exact, wrong = sum(row.exact for row in review.rows), len(review.mistakes)
    summary = "No move is analysed exactly."
    if review.exact_from is not None:
        summary = (
            f"Exact analysis begins at move {review.exact_from + 1}. It covers {exact} of "
            f"{len(review.rows)} moves and finds {wrong} {'mistake' if wrong == 1 else 'mistakes'}."
        )
        whose = "attackers' final total" if review.objective == "points" else "mover's result"
        summary += f" Beside each of those is the {whose} under perfect play from there."
    summary += " A percentage is the mover's chance of winning, from what it could see."
    return page(f"A {record.start.game.name} review", summary, steps)


def _judged(step: Frame, row: ReviewRow, objective: str, whose: str, first: bool) -> Frame:
    comments = ["Exact analysis begins here."] if first and row.exact else []
    if row.advised is not None:
        gain = (
            f"wins {row.cost:.1%} more often"
            if row.payoff is None
            else f"pays {row.payoff_cost:.2f} more"
        )
        comments.append(f"From what {whose} could see, {_text(row.advised)} {gain}.")
    if row.before is None or row.after is None:
        value = "not analysed" if row.chance is None else f"{row.chance:.0%}"
        if row.payoff is not None:
            value = f"payoff {row.payoff:+.2f}"
        return step._replace(value=value, comment=" ".join(comments))
    if row.mistake:
        comments.append(
            f"Mistake. With {_listed(row.better)}, {_outcome(objective, row.before, whose)}."
        )
    if objective == "win":
        value = "wins" if row.after else "loses"
    else:
        value = f"{row.after} points" if objective == "points" else f"place {row.after}"
    return step._replace(value=value, comment=" ".join(comments), mistake=row.mistake)


def _outcome(objective: str, value: int, whose: str) -> str:
    if objective == "points":
        return f"the attackers get {value} points"
    if objective == "place":
        return f"{whose} takes place {value}"
    return f"{whose} {'wins' if value else 'loses'}"


def _text(move: Move) -> str:
    """A move as its cards are drawn."""
    faces = (card[0].replace("T", "10") + SUITS.get(card[1:], "") for card in move)
    return " ".join(faces) or str(move)


def _listed(moves: Sequence[Move]) -> str:
    more = f" or {len(moves) - _LISTED} more" if len(moves) > _LISTED else ""
    return " or ".join(map(_text, moves[:_LISTED])) + more


def _played(before: State | Match, move: Move, names: Sequence[str]) -> str:
    return f"{seat_name(before.turn, names)}: {_text(move)}"


def _scene(before: State | Match, move: Move, after: State | Match, names: Sequence[str]) -> Scene:
    """The table after a move, with the trick still on it if the move ended one."""
    if isinstance(before, Match) and isinstance(after, Match) and after.rounds > before.rounds:
        assert after.last_round is not None
        if not after.is_over:
            after = after.last_round  # the match has dealt the next round already
    elif isinstance(before, Match) and before.phase != "playing":
        return table(after, names)
    return table(after, names, {before.turn: move})
