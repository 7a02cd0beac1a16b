"""A whole Sheng Ji match, and the score of one played at a real table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, Any

from shangyou import _core, _pickling
from shangyou._games import Cards, Game, MaybeNone, require


def shengji_game(game: Game) -> _core.ShengjiGame:
    require(game, Game, "a game from sy.game()")
    if not isinstance(game, _core.ShengjiGame):
        raise _core.RulesError(f"only shengji and tractor have matches, not {game.name}")
    return game


@dataclass(frozen=True, init=False, repr=False)
class Score:
    """Where a match stands between rounds. Side 0 has the even seats and side 1 the odd ones."""

    game: _core.ShengjiGame
    _score: _core.MatchScore

    def __init__(self, game: Game, dealer: int = 0, levels: Iterable[str | int] = ("2", "2")):
        game = shengji_game(game)
        vars(self).update(game=game, _score=_core.match_score(game, dealer, levels))

    def _at(self, score: _core.MatchScore) -> "Score":
        other = object.__new__(Score)
        vars(other).update(game=self.game, _score=score)
        return other

    @property
    def dealer(self) -> int:
        """The dealer of the next round, or of the last once the match is over."""
        return self._score.dealer

    @property
    def levels(self) -> tuple[str, str]:
        """Each side's level."""
        return self._score.levels

    @property
    def level(self) -> str:
        """The level of the next round, which is the defenders'."""
        return self._score.level

    @property
    def winner(self) -> int | MaybeNone:
        """The side that has won the match, or None until one has."""
        return self._score.winner

    @property
    def is_over(self) -> bool:
        """Whether a side has won the match."""
        return self.winner is not None

    def after(self, *points: int) -> "Score":
        """The score after rounds in which the attackers took these totals, kitty included."""
        score = self._score
        for total in points:
            score = score.after(self.game, total)
        return self._at(score)

    def __repr__(self) -> str:
        text = f"sy.Score({self.game!r}, dealer={self.dealer}, levels={self.levels})"
        return f"{text}.after(0)" if self.is_over else text

    def __reduce__(self) -> tuple[Any, ...]:
        last_round = (0,) if self.is_over else ()
        return _pickling.reduced("score", self.game, self.dealer, self.levels, last_round)


@dataclass(frozen=True, init=False, repr=False)
class Match:
    """A match at one of its decisions. It is its game, seed, index and moves, and nothing more."""

    game: _core.ShengjiGame
    seed: int
    index: int
    _now: _core.MatchState = field(compare=False)
    # A tuple a round, so that a move does not copy those of earlier rounds.
    _moves: tuple[tuple[_core.ShengjiMove, ...], ...]
    _revokes: tuple[int, ...] = ()  # indexes in `moves`

    def __init__(self, game: Game, seed: int, index: int = 0):
        game = shengji_game(game)
        now = _core.match_state(game, seed, index)
        vars(self).update(game=game, seed=int(seed), index=int(index), _now=now, _moves=((),))

    @property
    def phase(self) -> str:
        """What is being decided: "naming", "burying" or "playing"; at the end, "over"."""
        return self._now.phase

    @property
    def turn(self) -> int | MaybeNone:
        """The seat that decides, or None once the match is over."""
        return self._now.turn

    @property
    def is_over(self) -> bool:
        """Whether a side has won the match."""
        return self.turn is None

    @property
    def hands(self) -> tuple[_core.ShengjiHand, ...]:
        """The cards dealt so far. The dealer's include the kitty while it is burying."""
        return self._now.hands

    @property
    def dealer(self) -> int | MaybeNone:
        """The round's dealer. The first round has none until trump is named."""
        return self._now.dealer

    @property
    def roles(self) -> tuple[str | None, ...]:
        """For each seat, "dealer", "defender" or "attacker", or None while there is no dealer."""
        return self._now.roles

    @property
    def trump(self) -> str | None:
        """The suit named so far, if any."""
        return self._now.trump

    @property
    def bid(self) -> tuple[int, _core.ShengjiMove] | None:
        """The seat that has named trump so far this round, and the cards it showed."""
        return self._now.bid

    @property
    def state(self) -> _core.ShengjiState | None:
        """The position, while cards are being played."""
        return self._now.state

    @property
    def last_round(self) -> _core.ShengjiState | None:
        """The final position of the latest finished round."""
        return self._now.last_round

    @property
    def rounds(self) -> int:
        """The number of finished rounds."""
        return self._now.rounds

    @property
    def score(self) -> Score:
        """The levels and the dealer after the finished rounds."""
        return Score(self.game)._at(self._now.score)

    @property
    def moves(self) -> tuple[_core.ShengjiMove, ...]:
        """Every move so far."""
        return tuple(chain.from_iterable(self._moves))

    def _last_move(self) -> _core.ShengjiMove:
        return (self._moves[-1] or self._moves[-2])[-1]

    def view(self, seat: int) -> _core.ShengjiView | _core.OpeningView:
        """What this seat knows of the round, with its history. Once over, of the last round."""
        return self._now.view(seat)

    def legal_moves(self) -> list[_core.ShengjiMove]:
        """Every legal move, in a fixed order."""
        return self._now.legal_moves()

    def iter_moves(self) -> Iterator[_core.ShengjiMove]:
        """The legal moves, one at a time."""
        return self._now.iter_moves()

    def count_moves(self) -> int:
        """The number of legal moves."""
        return self._now.count_moves()

    def is_legal(self, move: Cards) -> bool:
        """Would after() accept this move?"""
        return self._now.is_legal(move)

    def choice(self, policy: str = "greedy") -> _core.ShengjiMove:
        """The move that this policy makes here, which is the same each time it is asked."""
        return self._now.choice(policy)

    def after(self, *moves: Cards) -> "Match":
        """The match after these moves. The last move of a round scores it and deals the next."""
        match = self
        for given in moves:
            match = match._then(*match._now.after(given))
        return match

    def after_revoke(self, move: Cards) -> "Match":
        """The match after a follow that broke its duties: it cannot win, and costs 10 points."""
        return self._then(*self._now.after_revoke(move), revoke=True)

    if TYPE_CHECKING:  # `data`, which is built on this class, adds it

        def to_dict(self) -> dict[str, Any]: ...

    def _then(
        self, now: _core.MatchState, move: _core.ShengjiMove, revoke: bool = False
    ) -> "Match":
        history = (*self._moves[:-1], (*self._moves[-1], move))
        if now.rounds == len(history):
            history += ((),)
        revokes = (*self._revokes, len(self.moves)) if revoke else self._revokes
        other = object.__new__(Match)
        vars(other).update(vars(self), _now=now, _moves=history, _revokes=revokes)
        return other

    def __repr__(self) -> str:
        score = self.score
        stage = (
            f"won by side {score.winner} in {self.rounds} rounds"
            if self.is_over
            else f"round {self.rounds + 1}, seat {self.turn} {self.phase}"
        )
        return f"<Match of {self.game.name}, levels {' and '.join(score.levels)}, {stage}>"

    def __reduce__(self) -> tuple[Any, ...]:
        moves = tuple(map(str, self.moves))
        return _pickling.reduced("match", self.game, self.seed, self.index, moves, self._revokes)


_pickling.register(
    "score", lambda game, dealer, levels, points: Score(game, dealer, levels).after(*points)
)
