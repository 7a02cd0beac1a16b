"""A review's estimates as text, with no more digits than they deserve."""

import math

import shangyou as sy
from shangyou._catalogue import word
from shangyou._solving.confidence import Z95

# By the field of a row: its format, and what the last digit counts. A row is judged by the first
# of them that it has.
_DIGITS = {"place": (".1f", 0.1), "payoff": (".1f", 0.1), "chance": (".0%", 0.01)}
_NOISE = 1e-6  # of the core's sums


def measure_of(row: sy.ReviewRow) -> str | None:
    """What the move is judged by, or None if it has no estimate."""
    return next((name for name in _DIGITS if getattr(row, name) is not None), None)


def measures_in(review: sy.Review) -> list[str]:
    found = set(map(measure_of, review.rows))
    return [name for name in reversed(_DIGITS) if name in found]


def estimate_text(row: sy.ReviewRow) -> str:
    """With its 95% interval, rounded up."""
    if (measure := measure_of(row)) is None:
        return ""
    style, unit = _DIGITS[measure]
    value = round(getattr(row, measure) / unit) * unit  # which is never a negative zero
    margin = math.ceil((Z95 * (row.error or 0) - _NOISE) / unit) * unit
    return f"{value:{'+' * (measure == 'payoff')}{style}}" + f" ± {margin:{style}}" * (margin > 0)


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
