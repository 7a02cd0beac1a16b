"""The score of a Sheng Ji match, which may be played at a real table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from shangyou import _core, _pickling
from shangyou._errors import RulesError
from shangyou._games import Game, MaybeNone, require


@dataclass(frozen=True, init=False, repr=False)
class Score:
    """Where a match stands between rounds. Side 0 has the even seats and side 1 the odd ones."""

    game: _core.ShengjiGame
    _score: _core.MatchScore

    def __init__(self, game: Game, dealer: int = 0, levels: Iterable[str | int] = ("2", "2")):
        require(game, Game, "a game from sy.game()")
        if not isinstance(game, _core.ShengjiGame):
            raise RulesError(
                f"only shengji and tractor have matches for levels, not {game.name}",
                code="not_for_this_game",
                game=game.name,
            )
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


_pickling.register(
    "score", lambda game, dealer, levels, points: Score(game, dealer, levels).after(*points)
)
