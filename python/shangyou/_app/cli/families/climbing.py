"""The climbing games at the command line."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from rich.text import Text

import shangyou as sy
from shangyou._app.cli.arguments import given
from shangyou._app.cli.families.base import Family, say_payoffs
from shangyou._app.cli.families.bids import view_before_play, view_while_bidding
from shangyou._app.cli.output import coloured, tell, write, write_table
from shangyou._catalogue import name_of, word
from shangyou._pictures.phrases import move_word

_ONE_DECK = "3456789TJQKA2" * 4 + "BR"
_ANNOUNCE_BELOW = 3  # for the games that have no such option


class Climbing(Family[sy.ClimbingGame, sy.ClimbingState, sy.ClimbingView]):
    between_moves = " "
    bid_form = "cli.form.bid"
    plays_matches = False

    def check_hand_count(self, hands: int) -> None:
        if hands < 2:
            raise sy.Error(word("cli.give_hands"))

    def view_keywords(self, flags: dict[str, Any]) -> dict[str, Any]:
        return flags

    def opening_view(
        self, game: sy.ClimbingGame, hand: str, flags: Mapping[str, Any]
    ) -> sy.OpeningView | None:
        if "naming" in flags:
            return view_before_play(game, hand, flags, set())
        if "bids" in flags and len(game.hand(hand)) == len(game.deal(0).hands[0]):
            return None  # only a landlord holds so many
        return view_while_bidding(game, hand, flags, set())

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
        return word("cli.to_beat", move=state.to_beat, seat=state.by)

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
            rows[-1][state.turn] = move_word(move)
            previous, state = state.turn, state.after(move)
        write_table((word("seat.lower", seat=seat) for seat in seats or range(players)), rows)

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
            notes = word("list.comma").join(word(f"role.{m}") for m, has in marks.items() if has)
            held = word("cards", count=size) if size else word("play.out")
            held += notes and word("play.notes", notes=notes)
            tell("cli.hand", seat=seats[seat], cards=held)
        if len(view.shown) and view.roles[view.seat] != "landlord":
            tell("play.landlord_shows", cards=self.hand(view.shown))
        if view.bombs:
            tell("play.bombs", bombs=view.bombs)
        if view.to_beat is not None:
            tell("play.to_beat", cards=self.cards(view.to_beat), seat=seats[view.by or 0])
        tell("play.your_hand", cards=self.hand(view.hand))

    def tell_move(
        self, before: sy.ClimbingState, move: sy.Move, after: sy.ClimbingState, seats: Sequence[int]
    ) -> None:
        seat = seats[before.turn]
        if not len(move):
            tell("play.passes", "dim", seat=seat)
            return
        pattern = name_of("pattern", move.pattern)
        tell("play.plays_pattern", seat=seat, cards=self.cards(move), pattern=pattern)
        left = len(after.hands[before.turn])
        if not left:
            tell(
                "play.is_out", "yellow", seat=seat, place=after.finish_order.index(before.turn) + 1
            )
        elif left < after.game.options.get("announce_below", _ANNOUNCE_BELOW):
            tell("play.announces", "bold yellow", seat=seat, cards=word("cards", count=left))

    def totals(self, end: sy.ClimbingState) -> list[str]:
        return []

    def show_match(self, match: sy.Match, seat: int) -> None:
        tell("play.stake" if match.bid else "play.no_bid", stake=match.stake)
        if match.state is None:
            tell("play.your_hand", cards=self.hand(match.hands[seat]))

    def tell_opening(self, before: sy.Match, move: sy.Move, after: sy.Match) -> None:
        said = "points" if str(move).isdigit() else move
        tell(f"play.said.{said}", seat=before.turn, bid=move)
        if after.state is not None:
            shown = self.hand(after.state.shown)
            tell("play.landlord", "yellow", seat=after.landlord, stake=after.stake, cards=shown)
        elif not after.view(0).history:
            tell("play.redeal", "yellow")

    def show_match_result(self, end: sy.Match, seat: int) -> None:
        say_payoffs(end.payoffs, seat)
