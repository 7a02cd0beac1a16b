"""Where a stored game starts: at a position, or at the first deal of a match."""

from functools import partial

from shangyou._core import Match
from shangyou._games import Game, State
from shangyou._stored.migration import under

# What a file may say of a match, beside its game.
KEYWORDS = ["seed", "index", "decks", "first", "levels", "dealer", "open_bidding", "deals"]

# Files, data and pickles name open bidding only if a match has it, whatever the game's default.
stored_match = partial(Match, open_bidding=False)


def start_of(match: Match, game: Game | None = None) -> State | Match:
    """Before its first move, with all its decks. `game` may differ in how to follow."""
    if match._position is None:
        return stored_match(game or match.game, match.seed, match.index, **match._keywords())
    position: State = under(game or match.game, match._position)
    return position


def as_match(start: State | Match) -> Match:
    return start if isinstance(start, Match) else Match(start)
