"""Seats, moves and the solver's values in the catalogue's words."""

import re
from collections.abc import Sequence
from typing import Any

import shangyou as sy
from shangyou._catalogue import SUITS, cards_text, name_of, rank_text, side_name, signed, word
from shangyou._pictures.cards import Order

BOT = re.compile(r"bot \((.+)\)")  # how a record names a bot
PERSON = "you"  # and the person who played it, if they gave no name

_STRATEGY_NODES = 3_000_000


def bot_name(policy: str) -> str:
    return f"bot ({policy})"


def with_cards(state: sy.State) -> sy.State:
    """For a position that a person entered. The library would take empty hands for a game's end."""
    if state.is_over and not any(map(len, state.hands)):
        raise sy.PositionError("every hand is empty", code="all_hands_empty")
    return state


def seat_names(players: int, names: Sequence[str] = ()) -> list[str]:
    """A different name for each seat. Bots and namesakes go by their seats."""

    def named(seat: int, name: str) -> str:
        if bot := BOT.fullmatch(name):
            name = name_of("policy", bot[1])
        elif name == PERSON:
            name = word("role.you")
        elif not name or names.count(name) == 1:
            return name or word("seat", seat=seat)
        is_plain = name == word("seat", seat=seat)
        return name if is_plain else word("seat.noted", seat=seat, note=name)

    return [named(seat, names[seat] if names else "") for seat in range(players)]


def person_in(names: Sequence[str]) -> int:
    """The seat of a record from which it is read: the first that is no bot's."""
    return next((seat for seat, name in enumerate(names) if not BOT.fullmatch(name)), 0)


def sentences(*parts: str) -> str:
    return word("sentence.gap").join(filter(None, parts))


def reading_text(move: sy.Move, order: Order) -> str:
    """What a play with wild cards counts as, which its cards do not show. Otherwise empty."""
    if not (isinstance(move, sy.ClimbingMove | sy.GuandanMove) and isinstance(order, tuple)):
        return ""
    if len(move) < 2 or not {*move} & {*order}:
        return ""
    pattern = name_of("pattern", move.pattern)
    return word("move.reading", pattern=pattern, rank=rank_text(move.rank))


def scores_text(names: Sequence[str], scores: Sequence[int]) -> str:
    said = (f"{name} {signed(score)}" for name, score in zip(names, scores, strict=True))
    return word("list.comma").join(said)


def totals_text(totals: Sequence[int]) -> str:
    return scores_text([word("seat.lower", seat=seat) for seat in range(len(totals))], totals)


def move_text(move: sy.Move) -> str:
    """A move as its cards are drawn."""
    faces = (rank_text(card[0]) + SUITS.get(card[1:], "") for card in move)
    return " ".join(faces) or cards_text(move)


def outcome(objective: str, value: int | None) -> str:
    """A value as what happens to the seat that it is about."""
    if value is None:
        return word("outcome.unknown")
    if objective == "win":
        return word("outcome.wins" if value else "outcome.loses")
    return word(f"outcome.{objective}", value=signed(value) if objective == "payoff" else value)


def verdict(solution: sy.Solution, names: Sequence[str] = ()) -> str:
    if solution.value is None:
        low, high = solution.bounds
        return word("verdict.unknown", low=low, high=high)
    return meaning(solution.state, solution.seat, solution.objective, solution.value, names)


def telling_strategy(solution: sy.Solution) -> sy.Strategy:
    """The seat's own, or the other side's if the seat has nothing to play for."""
    own = solution.strategy()
    return own if own.decisions or not own.complete else solution.strategy(against=True)


def bounded_strategy(solver: sy.Solver, solution: sy.Solution) -> sy.Strategy | None:
    """The same, or as much of it as a few seconds give, for a page that was not asked for one."""
    asked: dict[str, Any] = {"seat": solution.seat, "objective": solution.objective}
    again = solver.solve(solution.state, **asked, node_limit=_STRATEGY_NODES)
    plan = telling_strategy(again) if solution.exact and again.exact else None
    return plan if plan and plan.decisions else None


def meaning(
    state: sy.State, seat: int, objective: str, value: int, names: Sequence[str] = ()
) -> str:
    """What a value of this position means. `names` are from `seat_names`."""
    who = names[seat] if names else word("seat", seat=seat)
    if objective == "win":
        return word("verdict.wins" if value else "verdict.loses", who=who)
    if objective == "place":
        return word("verdict.place", who=who, value=value)
    if objective == "points":
        return sentences(word("verdict.points", value=value), points_meaning(state.game, value))
    if isinstance(state, sy.ShengjiState):
        return _level_change(-value if state.roles[seat] == "attacker" else value)
    return word("verdict.gains" if value > 0 else "verdict.pays", who=who, value=abs(value))


def points_meaning(game: sy.Game, points: int) -> str:
    """What a round of Sheng Ji that ends with these points does to the levels."""
    assert isinstance(game, sy.ShengjiGame)
    end = game.position([""] * game.players, None, points=points)
    return _level_change(end.payoffs[end.dealer])


def _level_change(to_defenders: int) -> str:
    """The payoff counts the levels risen, and one more for taking over."""
    if to_defenders > 0:
        return word("round.hold", levels=name_of("number", to_defenders))
    levels = -to_defenders - 1
    return word("round.take" if levels else "round.take_only", levels=name_of("number", levels))


def score_of(match: sy.Match) -> sy.Score | sy.Match | None:
    """What has the levels of a match that is played for them."""
    return match.score or (match if match.levels else None)


def levels_text(score: sy.Score | sy.Match) -> str:
    return word("list.comma").join(
        word("round.level_of", side=side_name(side), level=rank_text(level))
        for side, level in enumerate(score.levels)
    )


def winning_side(score: sy.Score | sy.Match) -> int:
    """Once the match is over."""
    return score.winner if isinstance(score, sy.Score) else score.payoffs.index(1)


def standing(score: sy.Score | sy.Match) -> str:
    if score.is_over:
        return word("round.match_won", side=side_name(winning_side(score)))
    if isinstance(score, sy.Score):
        return word("round.next", seat=score.dealer, level=rank_text(score.level))
    return word("round.next_level", level=rank_text(score.level))
