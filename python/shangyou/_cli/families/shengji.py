"""Sheng Ji at the command line."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from rich.text import Text

import shangyou as sy
from shangyou._cli.arguments import split_hands
from shangyou._cli.families.base import Family
from shangyou._cli.output import coloured, counted, say, write_table

SIDES = ("even seats", "odd seats")
_SUITS = {"trump": "trumps", "S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}


class Shengji(Family[sy.ShengjiGame, sy.ShengjiState, sy.ShengjiView]):
    between_moves = ", "  # a move has spaces inside it
    has_matches = True

    def check_hand_count(self, hands: int) -> None:
        if hands not in (4, 6):
            raise sy.Error(
                f"give a hand for every seat, 4 or 6 and not {hands}, "
                "with quotes round any spaces, such as 'AH KH;5H 3S;TH 4C;4H 6H'"
            )

    def view_keywords(self, flags: dict[str, Any]) -> dict[str, Any]:
        shown = split_hands([flags["shown"]]) if "shown" in flags else ()
        return {**flags, "shown": shown}

    def seen(self, move: str) -> str | tuple[str, ...]:
        return tuple(move.split(">")) if ">" in move else move

    def leads(self, game: sy.ShengjiGame, hand: str) -> None:
        return None

    def every_pattern(self, game: sy.ShengjiGame) -> Sequence[sy.Move]:
        hands = ["KH AH", *(f"{rank}S {rank}C" for rank in "34567")][: game.players]
        return game.position([hand.split() * game.options["decks"] for hand in hands]).legal_moves()

    def position(self, state: sy.ShengjiState) -> dict[str, Any]:
        return state.arguments()

    def heading(self, state: sy.ShengjiState) -> list[str]:
        trump = f"trump {state.trump}" if state.trump else "no trump suit"
        kitty = f", kitty {state.kitty}" if len(state.kitty) else ""
        attackers = SIDES[state.game.sides[state.roles.index("attacker")]]
        return [
            f"Level {state.level}, {trump}, dealer {state.dealer}{kitty}",
            f"The {attackers} attack, with {state.points} points",
        ]

    def to_answer(self, state: sy.ShengjiState) -> str:
        return f"to follow {self.moves_text(state.trick)}"

    def write_line(self, state: sy.ShengjiState, line: Sequence[sy.Move]) -> None:
        """A row a trick, with the attackers' total after it."""
        seats, rows = range(state.game.players), []
        for move in line:
            state = state.after(move)
            if not state.trick and (trick := state.last_trick):
                rows.append([f"seat {trick.leader}", *trick.plays, state.points])
        write_table(["lead", *(f"seat {seat}" for seat in seats), "points"], rows)

    def ending(self, end: sy.ShengjiState) -> tuple[dict[str, Any], str]:
        return {"points": end.points}, f"The attackers' points: {end.points}"

    def cards(self, held: Iterable[str]) -> Text:
        return coloured(held, " ")

    def show_view(self, view: sy.ShengjiView) -> None:
        job = "attack" if view.roles[view.seat] == "attacker" else "defend"
        side = SIDES[view.game.sides[view.seat]]
        say(f"Level {view.level}, {trump_text(view.trump)}, seat {view.dealer} dealt.")
        say(f"You {job} with the {side}. The attackers have {view.points} points.")
        for seat, shown in enumerate(view.shown):
            if len(shown) and seat != view.seat:
                say(f"Seat {seat} showed and still holds: ", self.cards(shown))
        if view.kitty:
            say("You buried: ", self.cards(view.kitty))
        if view.trick:
            say("The trick:")
        for turn, play in enumerate(view.trick, view.leader):
            seat = turn % view.game.players
            say(f"  seat {seat}   ", self.cards(play), "  (winning)" * (seat == view.by))
        self.show_hand(view.hand, view.order)

    def show_hand(self, hand: sy.Hand, order: sy.TrumpOrder) -> None:
        suits = defaultdict(list)
        for card in order.sort(list(hand)):
            suits[order.suit(card)].append(card)
        say(f"Your hand, {counted(len(hand), 'card')}:")
        for suit, name in _SUITS.items():
            if suit in suits:
                label = Text(f"  {name:9}", "yellow" if suit == "trump" else "")
                say(label, self.cards(suits[suit]))

    def tell_move(self, before: sy.ShengjiState, move: sy.Move, after: sy.ShengjiState) -> None:
        who = f"Seat {before.turn}"
        if after.trick and len(after.trick[0]) < len(move):
            led = self.cards(after.trick[0])
            say(f"{who} throws ", self.cards(move), ", fails, and must lead ", led, ".")
        else:
            say(f"{who} plays ", self.cards(move), ".")
        if not after.trick and not after.is_over and (trick := after.last_trick):
            gain = after.points - before.points
            news = f": {gain} points to the attackers" if gain else ""
            say(f"Seat {trick.winner} takes the trick{news}.", style="yellow")

    def totals(self, end: sy.ShengjiState) -> list[str]:
        return [f"The attackers finish with {end.points} points, kitty included."]


def trump_text(suit: str | None) -> str:
    return f"{_SUITS[suit]} are trump" if suit else "no trump suit"
