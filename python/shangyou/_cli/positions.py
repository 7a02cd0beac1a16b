"""Positions from the command line's hands and flags, and back to JSON."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import shangyou as sy
from shangyou._cli.games import GameChoice, game_fields, typed_by_user

_OUT = "-"


def split_hands(texts: Iterable[str]) -> list[str]:
    """Hands given one by one, or joined by semicolons."""
    hands = [hand.strip() for text in texts for hand in re.split("[;；]", text)]
    if "" in hands:
        # A stray semicolon must not quietly add a seat that has already won.
        raise sy.NotationError(
            f"the hand of seat {hands.index('')} is blank: "
            f"write {_OUT} for a seat that is out, or remove the extra ';'"
        )
    return ["" if hand == _OUT else hand for hand in hands]


def given(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The position flags that the user set, so that the library's defaults apply to the rest."""
    return {name: value for name, value in flags.items() if value not in (None, ())}


def flag_name(argument: str) -> str:
    return "--" + argument.replace("_", "-")


def build_position(choice: GameChoice, hands: list[str], flags: Mapping[str, Any]) -> sy.State:
    details = given(flags)
    seed, moves = details.pop("deal", None), details.pop("after", ())
    if seed is not None:
        if hands or details:
            other = "hands" if hands else flag_name(next(iter(details)))
            raise sy.Error(f"--deal makes the whole position, so it cannot go with {other}")
        return choice.build().deal(seed).after(*moves)
    if len(hands) < 2:
        choice.build()  # A wrong or forgotten game is the likelier mistake, so name it first.
        raise sy.Error("give a hand for every seat, such as 'KK5543;225543'")
    with typed_by_user():
        return choice.build(len(hands)).position(hands, **details).after(*moves)


def hand_text(hand: sy.Hand) -> str:
    return str(hand) or _OUT


def position_fields(state: sy.State) -> dict[str, Any]:
    """The state as a JSON line of a file of positions."""
    position = {
        "hands": [str(hand) for hand in state.hands],
        "turn": state.turn,
        "to_beat": None if state.to_beat is None else str(state.to_beat),
        "by": state.by,
        "passed": state.passed,
        "finish_order": state.finish_order,
        "bombs": state.bombs,
    }
    return {**game_fields(state.game), "position": given(position)}
