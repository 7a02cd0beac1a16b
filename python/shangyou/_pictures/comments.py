"""What there is to say about the moves of a review."""

from collections.abc import Sequence
from typing import NamedTuple

import shangyou as sy
from shangyou._catalogue import word
from shangyou._pictures import estimates
from shangyou._pictures.phrases import meaning, move_text, outcome, sentences

_LISTED = 8


class Comment(NamedTuple):
    value: str = ""
    text: str = ""
    mistake: bool = False  # or a costly move


def listed(moves: Sequence[sy.Move]) -> str:
    first = word("list.or").join(map(move_text, moves[:_LISTED]))
    more = len(moves) - _LISTED
    return word("list.more", moves=first, count=more) if more > 0 else first


def has_verdict(row: sy.ReviewRow) -> bool:
    return row.exact and row.telling


def legend(review: sy.Review) -> list[str]:
    """A sentence for each kind of estimate that the review has."""
    return [word(f"review.legend.{measure}") for measure in estimates.measures_in(review)]


def withheld(review: sy.Review) -> str:
    """A sentence on the moves that were solved and have no verdict, if there are any."""
    count = sum(row.exact and not row.telling for row in review.rows)
    return word("review.withheld", count=count) if count else ""


def summary(review: sy.Review) -> str:
    return sentences(*legend(review), estimates.shortfall(review), _reach(review), withheld(review))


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
    if measure := estimates.measure_of(row):
        return word(f"review.estimate.{measure}", value=estimates.estimate_text(row))
    return word("review.no_estimate") * estimates.is_out_of_time(review, row, before)


def _advised(row: sy.ReviewRow, who: str) -> str:
    if row.advised is None or (cost := estimates.least_cost(row)) is None:
        return ""
    measure, gain = cost
    return word(f"review.gain.{measure}", who=who, move=move_text(row.advised), gain=gain)


def _mistake(row: sy.ReviewRow, before: sy.Match, objective: str, names: Sequence[str]) -> str:
    if not row.mistake or row.before is None:
        return ""
    state, names = before.state, [names[seat] for seat in before.seats]
    verdict = meaning(state, state.turn, objective, row.before, names)
    return word("review.mistake", moves=listed(row.better), verdict=verdict)
