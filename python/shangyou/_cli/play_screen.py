"""What a person at a deal or a match sees. Nothing here prints a card that is hidden from them."""

import shangyou as sy
from shangyou._cli.families import family_of
from shangyou._cli.families.shengji import SIDES, Shengji, trump_text
from shangyou._cli.output import counted, say
from shangyou._cli.score import standing

_SHENGJI = Shengji()


def show(now: sy.State | sy.Match, seat: int) -> None:
    if isinstance(now, sy.Match):
        _show_match(now, seat)
    else:
        family_of(now.game).show_view(now.view(seat))


def _levels(score: sy.Score) -> str:
    return ", ".join(f"{side} at {level}" for side, level in zip(SIDES, score.levels, strict=True))


def _show_match(match: sy.Match, seat: int) -> None:
    say(f"Round {match.rounds + 1}: {_levels(match.score)}.")
    if match.state is not None:
        show(match.state, seat)
        return
    level = match.score.level
    if match.phase == "naming" and match.rounds:
        say(f"Seat {match.dealer} is the dealer.")
    if match.phase == "burying":
        trump = trump_text(match.trump)
        say(f"Level {level}, {trump}. You are the dealer, and have taken the kitty.")
    elif match.bid is None:
        say(f"Level {level}. Nobody has named trump.")
    else:
        say(f"Level {level}. Seat {match.bid[0]} has bid ", _SHENGJI.cards(match.bid[1]), ".")
    _SHENGJI.show_hand(match.hands[seat], sy.trump_order(level, match.trump))


def tell_move(before: sy.State | sy.Match, move: sy.Move, after: sy.State | sy.Match) -> None:
    """A move and what follows from it, as everyone at the table learns them."""
    if isinstance(before, sy.Match) and isinstance(after, sy.Match):
        _tell_match(before, move, after)
    else:
        family_of(before.game).tell_move(before, move, after)


def _tell_match(before: sy.Match, move: sy.Move, after: sy.Match) -> None:
    who = f"Seat {before.turn}"
    if before.state is not None:
        _SHENGJI.tell_move(before.state, move, before.state.after(move))
    elif before.phase == "burying":
        say(f"{who} buries {counted(len(move), 'card')}.")
    elif len(move):  # only a seat that could bid gets to pass, so a pass must stay unseen
        say(f"{who} shows ", _SHENGJI.cards(move), " to name trump.")
    if after.rounds > before.rounds:
        assert after.last_round is not None
        say(f"Round {after.rounds} is over. ", *_SHENGJI.totals(after.last_round), style="bold")
        if not after.is_over:
            say(f"Levels: {_levels(after.score)}. {standing(after.score)}", style="bold")


def show_result(end: sy.State | sy.Match, seat: int) -> None:
    if isinstance(end, sy.Match):
        outcome = "win" if end.score.winner == end.game.sides[seat] else "lose"
        say(f"Levels: {_levels(end.score)}. {standing(end.score)} You {outcome}.", style="bold")
        return
    for line in family_of(end.game).totals(end):
        say(line)
    scores = (f"seat {other} {payoff:+}" for other, payoff in enumerate(end.payoffs))
    say(f"Game over: {', '.join(scores)}. You score {end.payoffs[seat]:+}.", style="bold")
