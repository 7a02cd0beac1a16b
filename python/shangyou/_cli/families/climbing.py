"""The climbing games at the command line."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from rich.text import Text

import shangyou as sy
from shangyou._cli.arguments import given
from shangyou._cli.families.base import Family, say_payoffs
from shangyou._cli.families.bids import asks_for_bids, opening_keywords
from shangyou._cli.output import coloured, counted, say, write, write_table

_ONE_DECK = "3456789TJQKA2" * 4 + "BR"
_ANNOUNCE_BELOW = 3  # for the games that have no such option


class Climbing(Family[sy.ClimbingGame, sy.ClimbingState, sy.ClimbingView]):
    between_moves = " "
    plays_matches = False

    def check_hand_count(self, hands: int) -> None:
        if hands < 2:
            raise sy.Error("give a hand for every seat, such as 'KK5543;225543'")

    def view_keywords(self, flags: dict[str, Any]) -> dict[str, Any]:
        return flags

    def opening_view(
        self, game: sy.ClimbingGame, hand: str, flags: Mapping[str, Any]
    ) -> sy.OpeningView | None:
        if not asks_for_bids(flags):
            return None
        return game.opening_view(
            hand, **opening_keywords(flags, set(), "SEAT:BID, such as 0:pass or 1:2")
        )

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

    def write_line(
        self, state: sy.ClimbingState, line: Sequence[sy.Move], seats: Sequence[int] = ()
    ) -> None:
        """A row each time round the table."""
        players = state.game.players
        rows: list[list[str]] = []
        previous = players
        for move in line:
            if state.turn <= previous:
                rows.append([""] * players)
            rows[-1][state.turn] = str(move)
            previous, state = state.turn, state.after(move)
        write_table((f"seat {seat}" for seat in seats or range(players)), rows)

    def ending(self, end: sy.ClimbingState) -> tuple[dict[str, Any], str]:
        order = end.finish_order
        return {"finish_order": order}, f"Finishing order: {', '.join(map(str, order))}"

    def winner(self, end: sy.Match) -> int:
        assert end.last_round is not None
        return int(end.seats[end.last_round.finish_order[0]])

    def write_match(self, end: sy.Match) -> None:
        stages = sy.Record(end).states()
        bids = next(at for at, match in enumerate(stages) if match.state is not None)
        for at, bid in enumerate(end.moves[:bids]):
            self.tell_opening(stages[at], bid, stages[at + 1])
        for seat, hand in enumerate(stages[bids].hands):
            write(f"Seat {seat}: {hand}")
        write()
        start: Any = stages[bids].state
        self.write_line(start, end.moves[bids:], end.seats)
        write()
        write(f"Payoffs by seat: {', '.join(f'{payoff:+}' for payoff in end.payoffs)}")

    def cards(self, held: Iterable[str]) -> Text:
        return coloured(held, "")

    def hand(self, held: sy.Hand) -> Text:
        return Text(" ").join(self.cards(same) for _, same in groupby(held))

    def show_view(self, view: sy.ClimbingView, seats: Sequence[int]) -> None:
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
            say(f"Seat {seats[seat]}: {held}", notes and f" ({notes})")
        if len(view.shown) and view.roles[view.seat] != "landlord":
            say("The landlord showed and still holds: ", self.hand(view.shown))
        if view.bombs:
            say(f"Bombs played: {view.bombs}")
        if view.to_beat is not None:
            say("To beat: ", self.cards(view.to_beat), f" from seat {seats[view.by or 0]}")
        say("Your hand: ", self.hand(view.hand))

    def tell_move(
        self, before: sy.ClimbingState, move: sy.Move, after: sy.ClimbingState, seats: Sequence[int]
    ) -> None:
        seat, who = before.turn, f"Seat {seats[before.turn]}"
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

    def show_match(self, match: sy.Match, seat: int) -> None:
        say(f"The starting stake is {match.stake}." if match.bid else "Nobody has bid.")
        if match.state is None:
            say("Your hand: ", self.hand(match.hands[seat]))

    def tell_opening(self, before: sy.Match, move: sy.Move, after: sy.Match) -> None:
        said = {"pass": "passes", "call": "calls", "grab": "grabs"}.get(str(move), f"bids {move}")
        say(f"Seat {before.turn} {said}.")
        if after.state is not None:
            say(
                f"Seat {after.landlord} is the landlord, for a stake of {after.stake}, and takes ",
                self.hand(after.state.shown),
                ".",
                style="yellow",
            )
        elif not after.view(0).history:
            say("All passed, so the cards are dealt again.", style="yellow")

    def show_match_result(self, end: sy.Match, seat: int) -> None:
        say_payoffs(end.payoffs, seat)
