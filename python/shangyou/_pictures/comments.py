"""What there is to say about the moves of a review."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import shangyou as sy
from shangyou._catalogue import word
from shangyou._pictures.phrases import meaning, move_text, outcome, sentences
from shangyou._solving.confidence import Z95

_LISTED, _LINE_SHOWN = 8, 12
# By the field of a row: its format, and what the last digit counts. A row is judged by the first
# of them that it has.
_DIGITS = {"place": (".1f", 0.1), "payoff": (".1f", 0.1), "chance": (".0%", 0.01)}
_NOISE = 1e-6  # of the core's sums


class Comment(NamedTuple):
    value: str = ""
    text: str = ""
    mistake: bool = False  # or a costly move


def measure_of(row: sy.ReviewRow) -> str | None:
    """What the move is judged by, or None if it has no estimate."""
    return next((name for name in _DIGITS if getattr(row, name) is not None), None)


def measures_in(review: sy.Review) -> list[str]:
    found = set(map(measure_of, review.rows))
    return [name for name in reversed(_DIGITS) if name in found]


def estimate_text(row: sy.ReviewRow) -> str:
    """With its 95% interval rounded up, and no more digits than it deserves."""
    if (measure := measure_of(row)) is None:
        return ""
    style, unit = _DIGITS[measure]
    value = round(getattr(row, measure) / unit) * unit  # which is never a negative zero
    margin = math.ceil((Z95 * (row.error or 0) - _NOISE) / unit) * unit
    sign = "+" * (measure == "payoff" and value > 0)
    return f"{value:{sign}{style}}" + f" ± {margin:{style}}" * (margin > 0)


def least_cost(row: sy.ReviewRow) -> tuple[str, str] | None:
    """A measure, and the cost in it rounded down. None if that leaves nothing to mention."""
    costs = {"place": row.place_cost, "payoff": row.payoff_cost, "chance": row.cost}
    for measure, cost in costs.items():
        if hundredths := math.floor(100 * ((cost or 0) + _NOISE)):
            return measure, f"{hundredths}%" if measure == "chance" else f"{hundredths / 100:.2f}"
    return None


def is_out_of_time(review: sy.Review, row: sy.ReviewRow, before: sy.Match) -> bool:
    """A revoke, and a pass that only open bidding asks for, get no estimate in any time."""
    return not (measure_of(row) or row.index in review.record.revokes or before.is_idle)


def shortfall(review: sy.Review) -> str:
    """A sentence on the moves that the time left without an estimate, if there are any."""
    stages = zip(review.rows, review.record.iter_matches(), strict=False)
    count = sum(is_out_of_time(review, row, before) for row, before in stages)
    return word("review.out_of_time", count=count) if count else ""


def listed(moves: Sequence[sy.Move]) -> str:
    first = word("list.or").join(map(move_text, moves[:_LISTED]))
    more = len(moves) - _LISTED
    return word("list.more", moves=first, count=more) if more > 0 else first


def refutation(row: sy.ReviewRow, text_of: Callable[[sy.Move], str] = move_text) -> str:
    """The start of the line that punishes a mistake."""
    moves = [
        *map(text_of, row.refutation[:_LINE_SHOWN]),
        *["…"] * (len(row.refutation) > _LINE_SHOWN),
    ]
    return word("strategy.gap").join(moves)


def has_verdict(row: sy.ReviewRow) -> bool:
    return row.exact and row.telling


def legend(review: sy.Review) -> list[str]:
    """A sentence for each kind of estimate that the review has."""
    return [word(f"review.legend.{measure}") for measure in measures_in(review)]


def withheld(review: sy.Review) -> str:
    """A sentence on the moves that were solved and have no verdict, if there are any."""
    count = sum(row.exact and not row.telling for row in review.rows)
    return word("review.withheld", count=count) if count else ""


def summary(review: sy.Review) -> str:
    return sentences(*legend(review), shortfall(review), _reach(review), withheld(review))


def _reach(review: sy.Review) -> str:
    if review.exact_from is None:
        return word("review.nothing_exact")
    reach = word(
        "review.exact",
        first=review.exact_from + 1,
        exact=sum(row.exact for row in review.rows),
        moves=len(review.rows),
        count=len(review.mistakes),
    )
    values = word("review.values.points" if review.objective == "points" else "review.values.mover")
    return sentences(reach, values * any(map(has_verdict, review.rows)))


def comments(review: sy.Review, names: Sequence[str]) -> list[Comment]:
    """One for each move."""
    found, poor = [], {row.index for row in review.mistakes + review.costly}
    for row, before in zip(review.rows, review.record.iter_matches(), strict=False):
        first = has_verdict(row) and (row.index == 0 or not review.rows[row.index - 1].exact)
        text = sentences(
            word("review.exact_here") * first,
            _advised(row, names[row.seat]),
            _mistake(row, before, review.objective, names),
        )
        found.append(Comment(_value(review, row, before), text, row.index in poor))
    return found


def _value(review: sy.Review, row: sy.ReviewRow, before: sy.Match) -> str:
    if has_verdict(row):
        return outcome(review.objective, row.after)
    if measure := measure_of(row):
        return word(f"review.estimate.{measure}", value=estimate_text(row))
    return word("review.no_estimate") * is_out_of_time(review, row, before)


def _advised(row: sy.ReviewRow, who: str) -> str:
    if row.advised is None or (cost := least_cost(row)) is None:
        return ""
    measure, gain = cost
    return word(f"review.gain.{measure}", who=who, move=move_text(row.advised), gain=gain)


def _mistake(row: sy.ReviewRow, before: sy.Match, objective: str, names: Sequence[str]) -> str:
    if not row.mistake or row.before is None:
        return ""
    state, names = before.state, [names[seat] for seat in before.seats]
    verdict = meaning(state, state.turn, objective, row.before, names)
    punished = word("review.refutation", line=refutation(row)) if row.refutation else ""
    return sentences(word("review.mistake", moves=listed(row.better), verdict=verdict), punished)
