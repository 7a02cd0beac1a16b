"""The climbing games at the command line."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from rich.text import Text

import shangyou as sy
from shangyou._cli.arguments import given
from shangyou._cli.families.base import Family
from shangyou._cli.output import coloured, counted, say, write_table

_ONE_DECK = "3456789TJQKA2" * 4 + "BR"
_ANNOUNCE_BELOW = 3  # for the games that have no such option


class Climbing(Family[sy.ClimbingGame, sy.ClimbingState, sy.ClimbingView]):
    between_moves = " "
    has_matches = False

    def check_hand_count(self, hands: int) -> None:
        if hands < 2:
            raise sy.Error("give a hand for every seat, such as 'KK5543;225543'")

    def view_keywords(self, flags: dict[str, Any]) -> dict[str, Any]:
        return flags

    def leads(self, game: sy.ClimbingGame, hand: str) -> Sequence[sy.Move]:
        return game.leads(hand)

    def every_pattern(self, game: sy.ClimbingGame) -> Sequence[sy.Move]:
        return game.leads(_ONE_DECK)

    def position(self, state: sy.ClimbingState) -> dict[str, Any]:
        known = state.arguments()
        fields = {
            "hands": known["hands"],
            "turn": state.turn,
            "to_beat": known.get("to_beat"),
            "by": state.by,
            "passed": state.passed,
            "finish_order": state.finish_order,
            "bombs": state.bombs,
            "played": known.get("played"),
            "shown": known.get("shown"),
            "pattern": known.get("pattern"),
            "plays": known.get("plays"),
        }
        return given(fields)

    def heading(self, state: sy.ClimbingState) -> list[str]:
        return []

    def to_answer(self, state: sy.ClimbingState) -> str:
        return f"to beat {state.to_beat} from seat {state.by}"

    def write_line(self, state: sy.ClimbingState, line: Sequence[sy.Move]) -> None:
        """A row each time round the table."""
        players = state.game.players
        rows: list[list[str]] = []
        previous = players
        for move in line:
            if state.turn <= previous:
                rows.append([""] * players)
            rows[-1][state.turn] = str(move)
            previous, state = state.turn, state.after(move)
        write_table((f"seat {seat}" for seat in range(players)), rows)

    def ending(self, end: sy.ClimbingState) -> tuple[dict[str, Any], str]:
        order = end.finish_order
        return {"finish_order": order}, f"Finishing order: {', '.join(map(str, order))}"

    def cards(self, held: Iterable[str]) -> Text:
        return coloured(held, "")

    def hand(self, held: sy.Hand) -> Text:
        return Text(" ").join(self.cards(same) for _, same in groupby(held))

    def show_view(self, view: sy.ClimbingView) -> None:
        sides = view.game.sides
        for seat, size in enumerate(view.sizes):
            marks = {
                "you": seat == view.seat,
                "partner": seat != view.seat and sides[seat] == sides[view.seat],
                "landlord": view.roles[seat] == "landlord",
                "passed": seat in view.passed,
            }
            notes = ", ".join(mark for mark, has in marks.items() if has)
            held = counted(size, "card") if size else "out"
            say(f"Seat {seat}: {held}", notes and f" ({notes})")
        if len(view.shown) and view.roles[view.seat] != "landlord":
            say("The landlord showed and still holds: ", self.hand(view.shown))
        if view.bombs:
            say(f"Bombs played: {view.bombs}")
        if view.to_beat is not None:
            say("To beat: ", self.cards(view.to_beat), f" from seat {view.by}")
        say("Your hand: ", self.hand(view.hand))

    def tell_move(self, before: sy.ClimbingState, move: sy.Move, after: sy.ClimbingState) -> None:
        seat, who = before.turn, f"Seat {before.turn}"
        if not len(move):
            say(f"{who} passes.", style="dim")
            return
        say(f"{who} plays ", self.cards(move), f" ({move.pattern.replace('_', ' ')}).")
        left = len(after.hands[seat])
        if not left:
            say(f"{who} is out, in place {after.finish_order.index(seat) + 1}.", style="yellow")
        elif left < after.game.options.get("announce_below", _ANNOUNCE_BELOW):
            say(f"{who} announces: {counted(left, 'card')} left!", style="bold yellow")

    def totals(self, end: sy.ClimbingState) -> list[str]:
        return []
