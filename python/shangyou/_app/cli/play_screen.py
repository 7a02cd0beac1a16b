"""What a person at a deal or a match sees. Nothing here prints a card that is hidden from them."""

import shangyou as sy
from shangyou._app.cli.families import family_of
from shangyou._app.cli.families.base import say_payoffs
from shangyou._app.cli.output import say


def show(now: sy.State | sy.Match, seat: int) -> None:
    family = family_of(now.game)
    if not isinstance(now, sy.Match):
        family.show_view(now.view(seat), range(now.game.players))
        return
    family.show_match(now, seat)
    if now.state is not None:
        family.show_view(now.view(seat), now.seats)


def tell_move(before: sy.State | sy.Match, move: sy.Move, after: sy.State | sy.Match) -> None:
    """A move and what follows from it, as everyone at the table learns them."""
    family = family_of(before.game)
    if not (isinstance(before, sy.Match) and isinstance(after, sy.Match)):
        family.tell_move(before, move, after, range(before.game.players))
    elif before.state is None:
        family.tell_opening(before, move, after)
    else:
        family.tell_move(before.state, move, before.state.after(move), before.seats)
        if after.rounds > before.rounds:
            family.tell_round(after)


def show_result(end: sy.State | sy.Match, seat: int) -> None:
    family = family_of(end.game)
    if isinstance(end, sy.Match):
        family.show_match_result(end, seat)
        return
    for line in family.totals(end):
        say(line)
    say_payoffs(end.payoffs, seat)
