"""Sheng Ji at the command line."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich.cells import set_cell_size
from rich.text import Text

import shangyou as sy
from shangyou._app.cli.arguments import split_hands
from shangyou._app.cli.families.base import Family
from shangyou._app.cli.families.bids import view_before_play, view_while_bidding
from shangyou._app.cli.output import coloured, say, tell, write, write_table
from shangyou._catalogue import word
from shangyou._pictures.phrases import levels_text, points_meaning, sentences, standing

SIDES = ("even seats", "odd seats")


class Shengji(Family[sy.ShengjiGame, sy.ShengjiState, sy.ShengjiView]):
    between_moves = ", "  # a move has spaces inside it
    bid_form = "cli.form.naming"
    plays_matches = True

    def check_hand_count(self, hands: int) -> None:
        if hands not in (4, 6):
            raise sy.Error(word("cli.give_shengji_hands", hands=hands))

    def view_keywords(self, flags: dict[str, Any]) -> dict[str, Any]:
        shown = split_hands([flags["shown"]]) if "shown" in flags else ()
        return {**flags, "shown": shown}

    def seen(self, move: str) -> str | tuple[str, ...]:
        return tuple(move.split(">")) if ">" in move else move

    def opening_view(
        self, game: sy.ShengjiGame, hand: str, flags: Mapping[str, Any]
    ) -> sy.OpeningView | None:
        known = {"level", "trump", "dealer"}
        if "naming" not in flags and not _includes_kitty(game, hand, flags):
            return view_while_bidding(game, hand, flags, known)
        view = view_before_play(game, hand, flags, known)
        if view.phase == "burying" and ("naming" in flags or not {"bids", "trump"} & flags.keys()):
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
        trump = word("table.trump", suit=state.trump) if state.trump else word("table.no_trump")
        facts = word("cli.heading", level=state.level, trump=trump, seat=state.dealer)
        kitty = word("cli.heading_kitty", cards=state.kitty) if len(state.kitty) else ""
        attackers = word(f"side.{state.game.sides[state.roles.index('attacker')]}")
        return [facts + kitty, word("cli.heading_points", side=attackers, points=state.points)]

    def to_answer(self, state: sy.ShengjiState) -> str:
        return word("cli.to_follow", moves=self.moves_text(state.trick))

    def write_line(self, state: sy.ShengjiState, line: Sequence[sy.Move]) -> None:
        """A row a trick, with the attackers' total after it."""
        seats, rows = [word("seat.lower", seat=seat) for seat in range(state.game.players)], []
        for move in line:
            state = state.after(move)
            if not state.trick and (trick := state.last_trick):
                rows.append([seats[trick.leader], *trick.plays, state.points])
        write_table([word("cli.lead"), *seats, word("cli.points")], rows)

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
        job = "play.you_attack" if view.roles[view.seat] == "attacker" else "play.you_defend"
        tell("play.round_facts", level=view.level, trump=trump_text(view.trump), seat=view.dealer)
        tell(job, side=word(f"side.{view.game.sides[view.seat]}"), points=view.points)
        for seat, shown in enumerate(view.shown):
            if len(shown) and seat != view.seat:
                tell("play.shows", seat=seat, cards=self.cards(shown))
        if view.kitty:
            tell("play.buried", cards=self.cards(view.kitty))
        if view.trick:
            tell("play.trick")
        for turn, play in enumerate(view.trick, view.leader):
            seat = turn % view.game.players
            winning = word("cli.task", task=word("table.winning")) * (seat == view.by)
            say(f"  {word('seat.lower', seat=seat)}   ", self.cards(play), winning)
        self.show_hand(view.hand, view.order)

    def show_hand(self, hand: sy.Hand, order: sy.TrumpOrder) -> None:
        suits = defaultdict(list)
        for card in order.sort(list(hand)):
            suits[order.suit(card)].append(card)
        tell("play.your_cards", cards=word("cards", count=len(hand)))
        for suit in ("trump", "S", "H", "C", "D"):
            if suit in suits:
                name = set_cell_size(word(f"suit.{suit}"), 9)
                say(Text(f"  {name}", "yellow" if suit == "trump" else ""), self.cards(suits[suit]))

    def tell_move(
        self, before: sy.ShengjiState, move: sy.Move, after: sy.ShengjiState, seats: Sequence[int]
    ) -> None:
        seat, cards = before.turn, self.cards(move)
        if after.trick and len(after.trick[0]) < len(move):
            tell("play.throw_fails", seat=seat, cards=cards, led=self.cards(after.trick[0]))
        else:
            tell("play.plays", seat=seat, cards=cards)
        if not after.trick and not after.is_over and (trick := after.last_trick):
            gain = after.points - before.points
            key = "play.takes_points" if gain else "play.takes"
            tell(key, "yellow", seat=trick.winner, points=gain)

    def totals(self, end: sy.ShengjiState) -> list[str]:
        return [word("play.total", points=end.points), points_meaning(end.game, end.points)]

    def show_match(self, match: sy.Match, seat: int) -> None:
        tell("play.round", number=match.rounds + 1, levels=levels_text(match.score))
        if match.state is not None:
            return
        level = match.score.level
        if match.phase == "naming" and match.dealer is not None:
            tell("play.dealer", seat=match.dealer)
        if match.phase == "burying":
            tell("play.you_deal", level=level, trump=trump_text(match.trump))
        elif match.bid is None:
            tell("play.no_trump_yet", level=level)
        else:
            tell("play.best_bid", level=level, seat=match.bid[0], cards=self.cards(match.bid[1]))
        self.show_hand(match.hands[seat], sy.trump_order(level, match.trump))

    def tell_opening(self, before: sy.Match, move: sy.Move, after: sy.Match) -> None:
        if before.phase == "burying":
            tell("play.buries", seat=before.turn, cards=word("cards", count=len(move)))
        elif len(move):  # only a seat that could bid gets to pass, so a pass must stay unseen
            tell("play.names", seat=before.turn, cards=self.cards(move))

    def tell_round(self, after: sy.Match) -> None:
        assert after.last_round is not None
        over = word("play.round_over", number=after.rounds)
        say(sentences(over, *self.totals(after.last_round)), style="bold")
        if not after.is_over:
            say(_score_text(after.score), style="bold")

    def show_match_result(self, end: sy.Match, seat: int) -> None:
        result = word("round.you_win" if end.payoffs[seat] > 0 else "round.you_lose")
        say(sentences(_score_text(end.score), result), style="bold")


def _includes_kitty(game: sy.ShengjiGame, hand: str, flags: Mapping[str, Any]) -> bool:
    with_kitty = len(game.deal(0).hands[0]) + game.options["kitty"]
    bare = not {"kitty", "played", "unseen", "moves", "trick"} & flags.keys()
    return bare and game.options["kitty"] > 0 and len(game.hand(hand)) == with_kitty


def _score_text(score: sy.Score) -> str:
    return sentences(word("round.levels", levels=levels_text(score)), standing(score))


def trump_text(suit: str | None) -> str:
    return word("cli.trump", suit=word(f"suit.{suit}")) if suit else word("table.no_trump")
