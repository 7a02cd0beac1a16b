"""What there is to say about the moves of a review."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import shangyou as sy
from shangyou._catalogue import word
from shangyou._phrases import meaning, move_text, outcome, sentences

_LISTED = 8


class Comment(NamedTuple):
    value: str = ""
    text: str = ""
    mistake: bool = False


def listed(moves: Sequence[sy.Move]) -> str:
    first = word("list.or").join(map(move_text, moves[:_LISTED]))
    more = len(moves) - _LISTED
    return word("list.more", moves=first, count=more) if more > 0 else first


def summary(review: sy.Review) -> str:
    if review.exact_from is None:
        return sentences(word("review.nothing_exact"), word("review.chances"))
    reach = word(
        "review.exact",
        first=review.exact_from + 1,
        exact=sum(row.exact for row in review.rows),
        moves=len(review.rows),
        count=len(review.mistakes),
    )
    values = word("review.values.points" if review.objective == "points" else "review.values.mover")
    return sentences(reach, values, word("review.chances"))


def comments(
    review: sy.Review, stages: Iterable[sy.State | sy.Match], names: Sequence[str]
) -> list[Comment]:
    """One for each move. `stages` are the record's states."""
    found = []
    for row, before in zip(review.rows, stages, strict=False):
        first = row.exact and (row.index == 0 or not review.rows[row.index - 1].exact)
        text = sentences(
            word("review.exact_here") * first,
            _advised(row, names[row.seat]),
            _mistake(row, before, review.objective, names),
        )
        found.append(Comment(_value(row, review.objective), text, row.mistake))
    return found


def _value(row: sy.ReviewRow, objective: str) -> str:
    if row.exact:
        return outcome(objective, row.after)
    if row.payoff is not None:
        return word("outcome.payoff", value=f"{row.payoff:+.2f}")
    return word("review.not_analysed") if row.chance is None else f"{row.chance:.0%}"


def _advised(row: sy.ReviewRow, who: str) -> str:
    if row.advised is None:
        return ""
    facts = {"who": who, "move": move_text(row.advised)}
    if row.payoff is None:
        return word("review.wins_more", gain=f"{row.cost:.1%}", **facts)
    return word("review.pays_more", gain=f"{row.payoff_cost:.2f}", **facts)


def _mistake(
    row: sy.ReviewRow, before: sy.State | sy.Match, objective: str, names: Sequence[str]
) -> str:
    if not row.mistake or row.before is None:
        return ""
    state = before.state if isinstance(before, sy.Match) else before
    assert state is not None
    if isinstance(before, sy.Match):
        names = [names[seat] for seat in before.seats]
    verdict = meaning(state, state.turn, objective, row.before, names)
    return word("review.mistake", moves=listed(row.better), verdict=verdict)
