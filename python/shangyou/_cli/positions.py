"""Positions from the command line's hands and flags, and back to JSON."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import shangyou as sy
from shangyou._cli.arguments import NO_CARDS, flag_name, given, split_plays
from shangyou._cli.families import family_of
from shangyou._cli.games import GameChoice, game_json, typed_by_user

GOAL_KEYS = ("seat", "objective")


class Question(NamedTuple):
    state: sy.State
    goal: dict[str, Any]  # those of GOAL_KEYS that are given


def foreign_flags(flags: Iterable[str], method: Callable[..., object]) -> set[str]:
    """Those of the flags that a game's `position`, `view` or `hand` does not take."""
    return {*flags} - {*inspect.signature(method).parameters}


def refuse_foreign(game: sy.Game, flags: Iterable[str], method: Callable[..., object]) -> None:
    if foreign := foreign_flags(flags, method):
        raise sy.Error(f"{flag_name(min(foreign))} does not apply to {game.name}")


def build_position(choice: GameChoice, hands: list[str], flags: Mapping[str, Any]) -> sy.State:
    details = given(flags)
    seed, moves = details.pop("deal", None), details.pop("after", ())
    if seed is not None:
        if hands or details:
            other = "hands" if hands else flag_name(next(iter(details)))
            raise sy.Error(f"--deal makes the whole position, so it cannot go with {other}")
        return choice.build().deal(seed).after(*moves)
    usual = choice.usual()  # A wrong or forgotten game is the likelier mistake, so name it first.
    refuse_foreign(usual, details, usual.position)
    family_of(usual).check_hand_count(len(hands))
    if "trick" in details:
        details["trick"] = split_plays(details["trick"])
    with typed_by_user():
        return choice.build(len(hands)).position(hands, **details).after(*moves)


def hand_text(hand: sy.Hand) -> str:
    return str(hand) or NO_CARDS


def moves_text(game: sy.Game, moves: Iterable[sy.Move]) -> str:
    return family_of(game).moves_text(moves)


def position_fields(state: sy.State) -> dict[str, Any]:
    """The state as a JSON line of a file of positions."""
    return {**game_json(state.game), "position": family_of(state.game).position(state)}
