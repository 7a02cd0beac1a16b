"""When to ask a person for a bid. Sheng Ji's auction has a turn for almost every card dealt."""

from collections.abc import Sequence

import shangyou as sy


def must_pass(now: sy.State | sy.Match) -> bool:
    """Is this a turn that only open bidding gives, to a seat with nothing to show?"""
    naming = isinstance(now, sy.Match) and now.phase == "naming"
    return naming and now.count_moves() == 1 and now.is_legal("pass")


def needs_no_asking(stages: Sequence[sy.State | sy.Match]) -> bool:
    """Can the seat to move only pass, or did it pass at its last turn with the same choices?

    `stages` is the match at each move so far. The first turn with a whole hand is always asked,
    since waiting for more cards is no longer a choice.
    """
    now = stages[-1]
    if not isinstance(now, sy.Match) or now.phase != "naming":
        return False
    if must_pass(now):
        return True
    for at in reversed(range(len(stages) - 1)):
        then, after = stages[at], stages[at + 1]
        assert isinstance(then, sy.Match) and isinstance(after, sy.Match)
        if then.phase != "naming":
            break
        if then.turn == now.turn:
            return after.bid == then.bid and _choices(then) == _choices(now)
    return False


def _choices(match: sy.Match) -> tuple[object, ...]:
    whole = len(match.hands[match.turn]) == len(match.game.deal(0).hands[0])
    return match.bid, whole, *map(str, match.legal_moves())
