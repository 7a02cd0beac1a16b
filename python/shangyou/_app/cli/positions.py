"""Positions from the command line's hands and flags, and back to JSON."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import shangyou as sy
from shangyou._app.cli.arguments import flag_name, given, split_plays
from shangyou._app.cli.games import GameChoice, game_json
from shangyou._app.cli.move_log import after_typed
from shangyou._catalogue import word
from shangyou._games import description_of, keywords_of
from shangyou._pictures.phrases import with_cards

GOAL_KEYS = ("seat", "objective")
_ALWAYS_STATED = ("turn", "by", "passed", "finish_order", "bombs")


class Question(NamedTuple):
    state: sy.State
    goal: Mapping[str, Any]  # those of GOAL_KEYS that are given


def foreign_flags(flags: Iterable[str], method: Callable[..., object]) -> set[str]:
    """Those of the flags that a game's `position`, `view` or `hand` does not take."""
    return {*flags} - {*keywords_of(method)}


def refuse_foreign(game: sy.Game, flags: Iterable[str], method: Callable[..., object]) -> None:
    if foreign := foreign_flags(flags, method):
        raise sy.Error(f"{flag_name(min(foreign))} does not apply to {game.name}")


class Positions:
    """Makes positions under one set of flags, which it checks once for all of them."""

    def __init__(self, choice: GameChoice, flags: Mapping[str, Any]) -> None:
        self._choice, self._details = choice, given(flags)
        self._seed, self._moves = self._details.pop("deal", None), self._details.pop("after", ())
        self._games: dict[int, sy.Game] = {}  # by the number of hands
        usual = choice.usual()  # A wrong or forgotten game is the likelier mistake, so it is first.
        if self._seed is None:
            refuse_foreign(usual, self._details, usual.position)
        if "trick" in self._details:
            self._details["trick"] = split_plays(self._details["trick"])

    def of(self, hands: list[str]) -> sy.State:
        details, moves = self._details, self._moves
        if self._seed is not None:
            if hands or details:
                other = "hands" if hands else flag_name(next(iter(details)))
                raise sy.Error(f"--deal makes the whole position, so it cannot go with {other}")
            return after_typed(self._choice.build().deal(self._seed), sy.settle_jokers(moves))
        if len(hands) not in self._games:
            _check_hand_count(self._choice.usual(), len(hands))
            self._games[len(hands)] = self._choice.build(len(hands))
        if moves:
            hands, details, moves = sy.settle_jokers((hands, details, moves))
        state = with_cards(self._games[len(hands)].position(hands, **details))
        return after_typed(state, moves) if moves else state


def build_position(choice: GameChoice, hands: list[str], flags: Mapping[str, Any]) -> sy.State:
    return Positions(choice, flags).of(hands)


def _check_hand_count(game: sy.Game, hands: int) -> None:
    """Refuses, with an example, a number of hands that makes no position."""
    seats = next(each.choices for each in description_of(game).options if each.name == "players")
    if isinstance(game, sy.ShengjiGame) and hands not in seats:
        raise sy.Error(word("cli.give_shengji_hands", hands=hands))
    if isinstance(game, sy.GuandanGame) and hands not in seats:
        raise sy.Error(word("cli.give_guandan_hands", hands=hands))
    if hands < 2:
        raise sy.Error(word("cli.give_hands"))


def position_fields(state: sy.State) -> dict[str, Any]:
    """The state as a JSON line of a file of positions."""
    position = state.arguments()
    if isinstance(state, sy.ClimbingState):  # whose lines state these even where they are usual
        stated = {name: getattr(state, name) for name in _ALWAYS_STATED}
        keys = keywords_of(state.game.position)
        position = given({key: stated.get(key, position.get(key)) for key in keys})
    return {**game_json(state.game), "position": position}
