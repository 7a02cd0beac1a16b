"""What a person at the table sees. Nothing here prints a card that is hidden from them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.cells import set_cell_size
from rich.text import Text

import shangyou as sy
from shangyou._app.cli.output import say, tell
from shangyou._app.commentary import remarks
from shangyou._catalogue import cards_text, language, side_name, signed, word
from shangyou._pictures.cards import order_of
from shangyou._pictures.phrases import (
    levels_text,
    points_meaning,
    reading_text,
    sentences,
    standing,
    totals_text,
)
from shangyou._pictures.scene import shown_cards

_SUIT_STYLES = {"S": "bold", "H": "bold red", "C": "bold green", "D": "bold cyan"}
_RANK_STYLES = {"R": "bold red", "B": "bold magenta", "2": "bold yellow"}
_TONES = {"quiet": "dim", "plain": "", "result": "yellow", "surprise": "bold yellow"}
_WITH_SUITS = sy.ShengjiHand, sy.ShengjiMove, sy.GuandanHand, sy.GuandanMove


def coloured(cards: Iterable[str], gap: str = "") -> Text:
    """As they are typed. The colour is by suit, or by rank where suits play no part."""
    has_suits = isinstance(cards, _WITH_SUITS)
    faces = [
        Text(cards_text(card), _SUIT_STYLES.get(card[1:]) or _RANK_STYLES.get(card, "bold"))
        for card in cards
    ]
    return Text(" " if any(len(face) > 1 for face in faces) or has_suits else gap).join(faces)


def hand_text(hand: sy.Hand) -> Text:
    if isinstance(hand, _WITH_SUITS):
        return coloured(hand)
    return Text(" ").join(coloured(same) for _, same in groupby(hand))


def show(now: sy.Match, seat: int) -> None:
    """Where the match stands, and the table for a seat that is to move."""
    if (now.deals or 1) > 1:
        tell("play.deal", number=now.rounds + 1, deals=now.deals)
    if now.stake is not None:
        tell("play.stake" if now.bid else "play.no_bid", stake=now.stake)
    if now.levels:
        tell("play.round", number=now.rounds + 1, levels=levels_text(now))
    view = now.view(seat)
    if isinstance(view, sy.GuandanView | sy.GuandanOpeningView):
        tell("play.level_wild", level=cards_text(view.level), cards=coloured([view.wild]))
    if isinstance(view, sy.ClimbingView | sy.GuandanView):
        _show_climbing(view, now.seats)
    elif isinstance(view, sy.ShengjiView):
        _show_shengji(view)
    elif isinstance(view, sy.ShengjiOpeningView):
        _show_naming(view, now.bid)
    else:
        tell("play.your_hand", cards=hand_text(view.hand))


def _show_climbing(view: sy.ClimbingView | sy.GuandanView, seats: Sequence[int]) -> None:
    """`seats` has the number by which the table knows each seat of the view."""
    sides = view.game.sides
    for seat, size in enumerate(view.sizes):
        marks = {
            "you": seat == view.seat and language.get() == "en",  # Chinese names the seat so
            "partner": seat != view.seat and sides[seat] == sides[view.seat],
            "landlord": view.roles[seat] == "landlord",
            "passed": seat in view.passed,
        }
        notes = word("list.comma").join(word(f"role.{m}") for m, has in marks.items() if has)
        held = word("cards", count=size) if size else word("play.out")
        held += notes and word("play.notes", notes=notes)
        tell("cli.hand", seat=seats[seat], cards=held)
    for seat, shown in shown_cards(view).items():
        if len(shown) and seat != view.seat:
            key = "play.landlord_shows" if view.roles[seat] == "landlord" else "play.shows"
            tell(key, seat=seats[seat], cards=hand_text(shown))
    if isinstance(view, sy.ClimbingView) and view.bombs:
        tell("play.bombs", bombs=view.bombs)
    if view.to_beat is not None:
        tell("play.to_beat", cards=_with_reading(view.to_beat, view), seat=seats[view.by or 0])
    tell("play.your_hand", cards=hand_text(view.hand))


def _with_reading(move: sy.Move, view: sy.View) -> Text:
    reading = reading_text(move, order_of(view))
    return coloured(move) + (reading and word("play.notes", notes=reading))


def _show_shengji(view: sy.ShengjiView) -> None:
    job = "play.you_attack" if view.roles[view.seat] == "attacker" else "play.you_defend"
    tell(
        "play.round_facts",
        level=cards_text(view.level),
        trump=_trump_text(view.trump),
        seat=view.dealer,
    )
    tell(job, side=side_name(view.game.sides[view.seat]), points=view.points)
    for seat, shown in enumerate(view.shown):
        if len(shown) and seat != view.seat:
            tell("play.shows", seat=seat, cards=coloured(shown))
    if view.kitty:
        tell("play.buried", cards=coloured(view.kitty))
    if view.trick:
        tell("play.trick")
    for turn, play in enumerate(view.trick, view.leader):
        seat = turn % view.game.players
        winning = word("cli.task", task=word("table.winning")) * (seat == view.by)
        say(f"  {word('seat.lower', seat=seat)}   ", coloured(play), winning)
    _show_suits(view.hand, view.order)


def _show_naming(view: sy.ShengjiOpeningView, bid: tuple[int, sy.Move] | None) -> None:
    if view.phase == "naming" and view.dealer is not None:
        tell("play.dealer", seat=view.dealer)
    if view.phase == "burying":
        tell("play.you_deal", level=cards_text(view.level), trump=_trump_text(view.trump))
    elif bid is None:
        tell("play.no_trump_yet", level=cards_text(view.level))
    else:
        tell("play.best_bid", level=cards_text(view.level), seat=bid[0], cards=coloured(bid[1]))
    _show_suits(view.hand, sy.trump_order(view.level, view.trump))


def _show_suits(hand: sy.Hand, order: sy.TrumpOrder) -> None:
    suits = defaultdict(list)
    for card in order.sort(list(hand)):
        suits[order.suit(card)].append(card)
    tell("play.your_cards", cards=word("cards", count=len(hand)))
    for suit in filter(suits.get, ("trump", "S", "H", "C", "D")):
        name = set_cell_size(word(f"suit.{suit}"), 9)
        say(Text(f"  {name}", "yellow" if suit == "trump" else ""), coloured(suits[suit], " "))


def _trump_text(suit: str | None) -> str:
    return word("cli.trump", suit=word(f"suit.{suit}")) if suit else word("table.no_trump")


def tell_events(now: sy.Match, viewer: int) -> None:
    """The last move and what came of it."""
    for key, facts, tone in remarks(now, viewer, _shown):
        tell(key, _TONES[tone], **facts)
    if not any(event.kind == "score" for event in now.events):
        return
    over = word("play.round_over", number=now.rounds)
    if now.levels:
        say(sentences(over, *_totals(now.last_round)), style="bold")
        if not now.is_over:
            say(_score_text(now), style="bold")
    elif not now.is_over:
        say(sentences(over, word("round.totals", scores=totals_text(now.totals))), style="bold")


def _shown(cards: Iterable[str]) -> Text:
    return hand_text(cards) if isinstance(cards, sy.Hand) else coloured(cards)


def show_result(end: sy.Match, seat: int) -> None:
    payoff = end.payoffs[seat]
    if end.levels:
        result = word("round.you_win" if payoff > 0 else "round.you_lose")
        say(sentences(_score_text(end), result), style="bold")
        return
    for line in _totals(end.last_round):
        say(line)
    over = word("play.game_over", scores=totals_text(end.payoffs))
    say(sentences(over, word("round.you_score", payoff=signed(payoff))), style="bold")


def _totals(end: sy.State) -> list[str]:
    if not isinstance(end, sy.ShengjiState):
        return []
    return [word("play.total", points=end.points), points_meaning(end.game, end.points)]


def _score_text(now: sy.Match) -> str:
    return sentences(word("round.levels", levels=levels_text(now)), standing(now.score or now))
