"""Thousands of tables, stepped together."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, TypeAlias, cast

from numpy.typing import ArrayLike

from shangyou import _core
from shangyou._env.encoding import Encoding, other_game
from shangyou._env.step import Step, as_actions, as_step
from shangyou._errors import RulesError, bad_argument
from shangyou._games import Deals, Game, State, description_of, require
from shangyou._system.cancel import heeding
from shangyou._system.machine import threads_for

_Start: TypeAlias = Game | Deals | State

_EVERY_TRUMP = ("S", "H", "D", "C", "none")
_MOST_STARTS = 1_000_000


class Tables:
    """Many tables of one game, stepped together. A table deals again as soon as a deal ends.

    The deals at table i depend on `seed` and i alone. `threads=None` uses all cores. In place of a
    game it takes constrained deals, a state, or a list of those to draw from. `levels` and `trumps`
    are lists to draw from, or "all". `bots` has a policy for each seat, or None for the learner.
    `played`, `recent` (a number of moves), `hands` and `scores` ("expert" or "expert:FILE") add
    those arrays to each step. With `openings` the tables play whole matches, so that the learner
    also bids, buries and pays tribute.
    """

    def __init__(
        self,
        game: _Start | Iterable[_Start],
        tables: int,
        seed: int = 0,
        threads: int | None = None,
        *,
        levels: str | Iterable[str | int] | None = None,
        trumps: str | Iterable[str | None] | None = None,
        bots: Iterable[str | Callable[[Any], Any] | None] | None = None,
        played: bool = False,
        recent: int = 0,
        hands: bool = False,
        scores: str | None = None,
        openings: bool = False,
    ) -> None:
        rules, starts = _starts(game)
        if levels is not None or trumps is not None:
            starts = _at_levels(game, levels, trumps)
        if openings and starts:
            message = "tables with openings play whole matches, so they take only a game"
            raise bad_argument(message, "openings")
        self.encoding = Encoding(rules, openings)
        extras = bool(played), recent, bool(hands), scores
        self._core = self.encoding._core.tables(
            tables, seed, threads_for(threads), starts, bots, extras
        )

    def reset(self, seed: int | None = None) -> Step:
        """Start every table again from its first deal, under a new seed if one is given."""
        return as_step(self.encoding, self._core.reset(seed))

    def step(self, actions: ArrayLike) -> Step:
        """Take one action at each table. If any is refused, no table changes."""
        return as_step(self.encoding, self._core.step(as_actions(actions, len(self))))

    def state(self, table: int) -> State:
        """One table with all hands open, without the cards of an unfinished move."""
        if (state := self._core.state(table)) is None:
            raise bad_argument(f"table {table} has no state until its first lead", "table")
        return state

    def __len__(self) -> int:
        return len(self._core)

    def __repr__(self) -> str:
        return f"Tables({self.encoding.game!r}, {len(self)})"


def _starts(given: _Start | Iterable[_Start]) -> tuple[Game, list[_Start]]:
    """The game, and what its deals are drawn from unless they are plain."""
    if isinstance(given, Game):
        return given, []
    several = isinstance(given, Iterable) and not isinstance(given, str)
    starts: list[Any] = (
        list(islice(heeding(cast(Any, given)), _MOST_STARTS + 1)) if several else [given]
    )
    if not starts:
        raise bad_argument("give at least one start for the tables", "game")
    for start in starts:
        require(start, _Start, "a game, such as sy.game('doudizhu'), its deals or a state")
    game, *others = dict.fromkeys(
        start if isinstance(start, Game) else start.game for start in starts
    )
    if others:
        raise other_game("the tables play one game, not {} and {}", game, others[0])
    return game, starts


def _at_levels(game: object, levels: Any, trumps: Any) -> list[_Start]:
    if not isinstance(game, _core.ShengjiGame):
        message = "levels and trumps go with a game of Sheng Ji; other starts have their own"
        raise bad_argument(message, "levels", RulesError)
    # As in `game.deals`, no trump given means the one that is named.
    suits: list[str | None] = [None]
    if trumps is not None:
        suits = [suit or "none" for suit in _choices("trumps", trumps, _EVERY_TRUMP)]
    every = description_of(game).levels
    ranks = every[:1] if levels is None else _choices("levels", levels, every)
    return [game.deals(level=level, trump=suit) for level in ranks for suit in suits]


def _choices(name: str, given: Any, every: Iterable[str]) -> list[Any]:
    if isinstance(given, str | int):
        return list(every) if given == "all" else [given]
    most = 100
    if not 0 < len(choices := list(islice(given, most + 1))) <= most:
        raise bad_argument(f"{name} must list from 1 to {most} choices", name)
    return choices
