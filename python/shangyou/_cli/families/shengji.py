"""Sheng Ji at the command line."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich.text import Text

import shangyou as sy
from shangyou._cli.arguments import split_hands
from shangyou._cli.families.base import Family
from shangyou._cli.families.bids import asks_for_bids, opening_keywords
from shangyou._cli.output import coloured, counted, say, write, write_table

SIDES = ("even seats", "odd seats")
_SUITS = {"trump": "trumps", "S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}


class Shengji(Family[sy.ShengjiGame, sy.ShengjiState, sy.ShengjiView]):
    between_moves = ", "  # a move has spaces inside it
    plays_matches = True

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

    def opening_view(
        self, game: sy.ShengjiGame, hand: str, flags: Mapping[str, Any]
    ) -> sy.OpeningView | None:
        if not asks_for_bids(flags) and not _includes_kitty(game, hand, flags):
            return None
        keywords = opening_keywords(flags, {"level", "trump", "dealer"}, "SEAT:CARDS, such as 1:2S")
        view = game.opening_view(hand, **keywords)
        if view.phase == "burying" and (
            "naming" in flags or not (keywords["bids"] or "trump" in flags)
        ):
            raise sy.Error(
                f"these {len(view.hand)} cards include the kitty, which is taken up once trump is "
                "named: give --trump for what to bury, or the cards as dealt with --naming"
            )
        return view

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

    def winner(self, end: sy.Match) -> int:
        return int(end.score.winner)

    def write_match(self, end: sy.Match) -> None:
        rows: list[list[object]] = []
        for match in sy.Record(end).states():
            if (last := match.last_round) and match.rounds > len(rows):
                facts = last.dealer, last.trump or "none", last.points, *match.score.levels
                rows.append([match.rounds, *facts])
        write_table(["round", "dealer", "trump", "points", *SIDES], rows)
        write(standing(end.score))

    def cards(self, held: Iterable[str]) -> Text:
        return coloured(held, " ")

    def show_view(self, view: sy.ShengjiView, seats: Sequence[int]) -> None:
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

    def tell_move(
        self, before: sy.ShengjiState, move: sy.Move, after: sy.ShengjiState, seats: Sequence[int]
    ) -> None:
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

    def show_match(self, match: sy.Match, seat: int) -> None:
        say(f"Round {match.rounds + 1}: {_levels(match.score)}.")
        if match.state is not None:
            return
        level = match.score.level
        if match.phase == "naming" and match.dealer is not None:
            say(f"Seat {match.dealer} is the dealer.")
        if match.phase == "burying":
            say(
                f"Level {level}, {trump_text(match.trump)}. ",
                "You are the dealer, and have taken the kitty.",
            )
        elif match.bid is None:
            say(f"Level {level}. Nobody has named trump.")
        else:
            say(f"Level {level}. Seat {match.bid[0]} has bid ", self.cards(match.bid[1]), ".")
        self.show_hand(match.hands[seat], sy.trump_order(level, match.trump))

    def tell_opening(self, before: sy.Match, move: sy.Move, after: sy.Match) -> None:
        if before.phase == "burying":
            say(f"Seat {before.turn} buries {counted(len(move), 'card')}.")
        elif len(move):  # only a seat that could bid gets to pass, so a pass must stay unseen
            say(f"Seat {before.turn} shows ", self.cards(move), " to name trump.")

    def tell_round(self, after: sy.Match) -> None:
        assert after.last_round is not None
        say(f"Round {after.rounds} is over. ", *self.totals(after.last_round), style="bold")
        if not after.is_over:
            say(f"Levels: {_levels(after.score)}. {standing(after.score)}", style="bold")

    def show_match_result(self, end: sy.Match, seat: int) -> None:
        outcome = "win" if end.payoffs[seat] > 0 else "lose"
        say(f"Levels: {_levels(end.score)}. {standing(end.score)} You {outcome}.", style="bold")


def _includes_kitty(game: sy.ShengjiGame, hand: str, flags: Mapping[str, Any]) -> bool:
    with_kitty = len(game.deal(0).hands[0]) + game.options["kitty"]
    bare = not {"kitty", "played", "moves", "trick"} & flags.keys()
    return bare and game.options["kitty"] > 0 and len(game.hand(hand)) == with_kitty


def _levels(score: sy.Score) -> str:
    return ", ".join(f"{side} at {level}" for side, level in zip(SIDES, score.levels, strict=True))


def standing(score: sy.Score) -> str:
    if score.winner is None:
        return f"Seat {score.dealer} deals next, at level {score.level}."
    return f"The {SIDES[score.winner]} win the match."


def trump_text(suit: str | None) -> str:
    return f"{_SUITS[suit]} are trump" if suit else "no trump suit"
