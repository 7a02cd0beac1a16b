"""Positions again, each under one common house rule that an app may not have stated."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from shangyou import _core
from shangyou._errors import Error
from shangyou._games import Game, State

_COMMON: dict[str, list[Any]] = {
    "kickers": ["strict", "free", "distinct"],
    "chain_top": ["A", "2"],
    "min_straight": [5, 3],
    "min_pair_chain": [3, 2],
    "last_only": [[], ["trio"]],
    "pass_locks": [False, True],
}
# Patterns that a table plays or does without, together.
_OPTIONAL = [
    ["trio"],
    ["trio_single"],
    ["trio_pair"],
    ["trio_chain"],
    ["plane_singles", "plane_pairs"],
    ["four_singles"],
    ["four_pairs"],
    ["four_singles", "four_pairs"],
    ["rocket"],
]


def under_house_rules(state: State) -> Iterator[tuple[dict[str, Any], State]]:
    """Each change of the options under which the position can arise, and that position."""
    game, seen = state.game, {state.game}
    for change in _changes(game):
        with suppress(Error):
            other = _core.game(game.name, game.options | change)
            if other not in seen:
                seen.add(other)
                yield change, other.position(**state.arguments())


def _changes(game: Game) -> Iterator[dict[str, Any]]:
    options = game.options
    for name, values in _COMMON.items():
        yield from ({name: value} for value in values if name in options)
    if "allow" not in options:
        return
    for patterns in _OPTIONAL:
        for join, leave in [("allow", "ban"), ("ban", "allow")]:
            if set(patterns) <= set(options[leave]):
                yield {leave: [name for name in options[leave] if name not in patterns]}
            else:
                yield {join: list(dict.fromkeys(options[join] + patterns))}
