"""Positions and lines of play with every hand open, and advice, in words and tables."""

from collections.abc import Iterable, Sequence

import shangyou as sy
from shangyou._app.cli.arguments import NO_CARDS
from shangyou._app.cli.output import write, write_table
from shangyou._catalogue import SUITS, cards_text, language, side_name, word
from shangyou._games import description_of

SIDES = ("even seats", "odd seats")


def hand_text(hand: sy.Hand) -> str:
    return cards_text(hand) or NO_CARDS


def moves_text(game: sy.Game, moves: Iterable[sy.Move]) -> str:
    """A move with suits has spaces inside it."""
    gap = word("list.suited_moves" if description_of(game).has_suits else "list.moves")
    return gap.join(map(cards_text, moves))


def line_text(line: Iterable[sy.Move]) -> str:
    return word("strategy.gap").join(map(cards_text, line))


def _suit_text(suit: str) -> str:
    return SUITS[suit] if language.get() == "zh" else suit


def write_hands(state: sy.State) -> None:
    if isinstance(state, sy.ShengjiState):
        trump = (
            word("table.trump", suit=_suit_text(state.trump))
            if state.trump
            else word("table.no_trump")
        )
        kitty = word("cli.heading_kitty", cards=hand_text(state.kitty)) if len(state.kitty) else ""
        attackers = side_name(state.game.sides[state.roles.index("attacker")])
        write(
            word("cli.heading", level=cards_text(state.level), trump=trump, seat=state.dealer)
            + kitty
        )
        write(word("cli.heading_points", side=attackers, points=state.points))
        answer = word("cli.to_follow", moves=moves_text(state.game, state.trick))
    else:
        answer = word("cli.to_beat", move=cards_text(state.to_beat), seat=state.by)
    if isinstance(state, sy.GuandanState):
        write(word("play.level_wild", level=cards_text(state.level), cards=cards_text(state.wild)))
    task = word("cli.task", task=word("table.to_lead") if state.by is None else answer)
    hands: Sequence[sy.Hand] = state.hands
    for seat, hand in enumerate(hands):
        write(word("cli.hand", seat=seat, cards=hand_text(hand)) + task * (seat == state.turn))


def write_line(state: sy.State, line: Sequence[sy.Move], seats: Sequence[int] = ()) -> None:
    """A column for each seat. A row is a trick, or in a climbing game one time round the table."""
    headings = [word("seat.lower", seat=seat) for seat in seats or range(state.game.players)]
    rows: list[list[object]] = []
    previous = len(headings)
    for move in line:
        mover, state = state.turn, state.after(move)
        if not isinstance(state, sy.ShengjiState):
            if mover <= previous:
                rows.append([""] * len(headings))
            rows[-1][previous := mover] = cards_text(move)
        elif not state.trick and (trick := state.last_trick):
            rows.append([headings[trick.leader], *map(cards_text, trick.plays), state.points])
    if isinstance(state, sy.ShengjiState):
        headings = [word("cli.lead"), *headings, word("cli.points")]
    write_table(headings, rows)


def write_advice(advice: sy.Advice, most: int | None = None) -> None:
    headings, *rows = advice.table()
    write(advice.title)
    judged = [[*row, verdict] for row, verdict in zip(rows, advice.verdicts(), strict=True)]
    write_table([*headings, ""], judged[:most])
    for sentence in advice.reasons():
        write(sentence)
