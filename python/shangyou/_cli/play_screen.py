"""What a person at the table sees. No function here prints a card that is hidden from them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from rich.console import Console
from rich.text import Text

import shangyou as sy
from shangyou import _core
from shangyou._cli.score import standing

_SUITS = {"trump": "trumps", "S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}
_SUIT_STYLES = {"S": "bold", "H": "bold red", "C": "bold green", "D": "bold cyan"}
_RANK_STYLES = {"R": "bold red", "B": "bold magenta", "2": "bold yellow"}
_ANNOUNCE_BELOW = 3  # for the games that have no such option


def say(*parts: str | Text, style: str = "") -> None:
    Console(soft_wrap=True).print(Text.assemble(*parts, style=style))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def cards(held: Iterable[str]) -> Text:
    """Cards as they are typed: coloured by suit, or by rank where suits play no part."""
    if isinstance(held, _core.ClimbingHand):
        groups = (Text("".join(same), _style(rank)) for rank, same in groupby(held))
        return Text(" ").join(groups)
    gap = "" if isinstance(held, _core.ClimbingMove) else " "
    return Text(gap).join(Text(card, _style(card)) for card in held) or Text("pass", "dim")


def _style(card: str) -> str:
    return _SUIT_STYLES.get(card[1:]) or _RANK_STYLES.get(card, "bold")


def _show_hand(hand: sy.Hand, order: sy.TrumpOrder) -> None:
    suits = defaultdict(list)
    for card in order.sort(list(hand)):
        suits[order.suit(card)].append(card)
    say(f"Your hand, {counted(len(hand), 'card')}:")
    for suit, name in _SUITS.items():
        if suit in suits:
            say(Text(f"  {name:9}", "yellow" if suit == "trump" else ""), cards(suits[suit]))


def _trump(suit: str | None) -> str:
    return f"{_SUITS[suit]} are trump" if suit else "no trump suit"


def show_view(view: sy.View) -> None:
    if isinstance(view, _core.ShengjiView):
        _show_tricks(view)
    else:
        _show_climbing(view)


def _show_climbing(view: _core.ClimbingView) -> None:
    sides = _core.sides(view.game)
    for seat, size in enumerate(view.sizes):
        roles = {
            "you": seat == view.seat,
            "partner": seat != view.seat and sides[seat] == sides[view.seat],
            "landlord": seat == 0 and view.game.name == "doudizhu",
            "passed": seat in view.passed,
        }
        notes = ", ".join(role for role, has in roles.items() if has)
        say(f"Seat {seat}: {counted(size, 'card') if size else 'out'}", notes and f" ({notes})")
    if len(view.shown) and view.seat != 0:
        say("The landlord showed and still holds: ", cards(view.shown))
    if view.bombs:
        say(f"Bombs played: {view.bombs}")
    if view.to_beat is not None:
        say("To beat: ", cards(view.to_beat), f" from seat {view.by}")
    say("Your hand: ", cards(view.hand))


def _show_tricks(view: _core.ShengjiView) -> None:
    assert view.turn is not None
    job = "defend" if view.seat % 2 == view.dealer % 2 else "attack"
    say(f"Level {view.level}, {_trump(view.trump)}, seat {view.dealer} dealt.")
    say(f"You {job} with the {_side(view.seat)}. The attackers have {view.points} points.")
    for seat, shown in enumerate(view.shown):
        if len(shown) and seat != view.seat:
            say(f"Seat {seat} showed and still holds: ", cards(shown))
    if view.kitty:
        say("You buried: ", cards(view.kitty))
    if view.trick:
        say("The trick:")
    for turn, play in enumerate(view.trick, view.turn - len(view.trick)):
        seat = turn % view.game.players
        say(f"  seat {seat}   ", cards(play), "  (winning)" * (seat == view.by))
    _show_hand(view.hand, view.order)


def _side(seat: int) -> str:
    return f"{('even', 'odd')[seat % 2]} seats"


def _levels(score: sy.Score) -> str:
    return f"even seats at {score.levels[0]}, odd seats at {score.levels[1]}"


def show_match(match: sy.Match, seat: int) -> None:
    say(f"Round {match.rounds + 1}: {_levels(match.score)}.")
    if match.state is not None:
        show_view(match.state.view(seat))
        return
    level = match.score.level
    if match.phase == "naming" and match.rounds:
        say(f"Seat {match.dealer} is the dealer.")
    if match.phase == "burying":
        say(f"Level {level}, {_trump(match.trump)}. You are the dealer, and have taken the kitty.")
    elif match.bid is None:
        say(f"Level {level}. Nobody has named trump.")
    else:
        say(f"Level {level}. Seat {match.bid[0]} has bid ", cards(match.bid[1]), ".")
    _show_hand(match.hands[seat], sy.trump_order(level, match.trump))


def tell_move(before: sy.State | sy.Match, move: sy.Move, after: sy.State | sy.Match) -> None:
    """A move and what follows from it, as everyone at the table learns them."""
    who = f"Seat {before.turn}"
    if isinstance(before, sy.Match):
        assert isinstance(after, sy.Match)
        _tell_match(who, before, move, after)
    elif isinstance(after, _core.ShengjiState):
        assert isinstance(before, _core.ShengjiState)
        _tell_trick(who, before, move, after)
    else:
        assert isinstance(after, _core.ClimbingState) and before.turn is not None
        _tell_climb(who, before.turn, move, after)


def _tell_climb(who: str, seat: int, move: sy.Move, after: _core.ClimbingState) -> None:
    if not len(move):
        say(f"{who} passes.", style="dim")
        return
    say(f"{who} plays ", cards(move), f" ({move.pattern.replace('_', ' ')}).")
    left = len(after.hands[seat])
    if not left:
        say(f"{who} is out, in place {after.finish_order.index(seat) + 1}.", style="yellow")
    elif left < after.game.options.get("announce_below", _ANNOUNCE_BELOW):
        say(f"{who} announces: {counted(left, 'card')} left!", style="bold yellow")


def _tell_trick(
    who: str, before: _core.ShengjiState, move: sy.Move, after: _core.ShengjiState
) -> None:
    if after.trick and len(after.trick[0]) < len(move):
        say(f"{who} throws ", cards(move), ", fails, and must lead ", cards(after.trick[0]), ".")
    else:
        say(f"{who} plays ", cards(move), ".")
    if not after.trick and not after.is_over:
        gain = after.points - before.points
        news = f": {gain} points to the attackers" if gain else ""
        say(f"Seat {after.turn} takes the trick{news}.", style="yellow")


def _tell_match(who: str, before: sy.Match, move: sy.Move, after: sy.Match) -> None:
    if before.state is not None:
        _tell_trick(who, before.state, move, before.state.after(move))
    elif before.phase == "burying":
        say(f"{who} buries {counted(len(move), 'card')}.")
    elif len(move):  # only a seat that could bid gets to pass, so a pass must stay unseen
        say(f"{who} shows ", cards(move), " to name trump.")
    if after.rounds > before.rounds:
        assert after.last_round is not None
        say(f"Round {after.rounds} is over. {_total(after.last_round)}", style="bold")
        if not after.is_over:
            say(f"Levels: {_levels(after.score)}. {standing(after.score)}", style="bold")


def _total(end: _core.ShengjiState) -> str:
    return f"The attackers finish with {end.points} points, kitty included."


def show_result(end: sy.State | sy.Match, seat: int) -> None:
    if isinstance(end, sy.Match):
        outcome = "win" if end.score.winner == seat % 2 else "lose"
        say(f"Levels: {_levels(end.score)}. {standing(end.score)} You {outcome}.", style="bold")
        return
    assert end.payoffs is not None
    if isinstance(end, _core.ShengjiState):
        say(_total(end))
    scores = (f"seat {other} {payoff:+}" for other, payoff in enumerate(end.payoffs))
    say(f"Game over: {', '.join(scores)}. You score {end.payoffs[seat]:+}.", style="bold")
