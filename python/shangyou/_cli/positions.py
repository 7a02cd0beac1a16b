"""Positions from the command line's hands and flags, and back to JSON."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import shangyou as sy
from shangyou import _core
from shangyou._cli.arguments import CLIMBING_FLAGS, SHENGJI_FLAGS
from shangyou._cli.games import GameChoice, game_fields, is_shengji, typed_by_user

_OUT = "-"


def split_plays(texts: Iterable[str]) -> list[str]:
    return [part.strip() for text in texts for part in re.split("[;；]", text)]


def split_hands(texts: Iterable[str]) -> list[str]:
    """Hands given one by one, or joined by semicolons."""
    hands = split_plays(texts)
    if "" in hands:
        # A stray semicolon must not quietly add a seat that has already won.
        raise sy.NotationError(
            f"the hand of seat {hands.index('')} is blank: "
            f"write {_OUT} for a seat with no cards, or remove the extra ';'"
        )
    return ["" if hand == _OUT else hand for hand in hands]


def given(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The position flags that the user set, so that the library's defaults apply to the rest."""
    return {name: value for name, value in flags.items() if value not in (None, ())}


def flag_name(argument: str) -> str:
    return "--" + argument.replace("_", "-")


def foreign_flags(game: sy.Game) -> frozenset[str]:
    """The position flags of the other family of games."""
    return CLIMBING_FLAGS if is_shengji(game) else SHENGJI_FLAGS


def build_position(choice: GameChoice, hands: list[str], flags: Mapping[str, Any]) -> sy.State:
    details = given(flags)
    seed, moves = details.pop("deal", None), details.pop("after", ())
    if seed is not None:
        if hands or details:
            other = "hands" if hands else flag_name(next(iter(details)))
            raise sy.Error(f"--deal makes the whole position, so it cannot go with {other}")
        return choice.build().deal(seed).after(*moves)
    usual = choice.usual()  # A wrong or forgotten game is the likelier mistake, so name it first.
    if foreign := sorted(foreign_flags(usual) & details.keys()):
        raise sy.Error(f"{flag_name(foreign[0])} does not apply to {usual.name}")
    if is_shengji(usual) and len(hands) not in (4, 6):
        raise sy.Error(
            f"give a hand for every seat, 4 or 6 and not {len(hands)}, "
            "with quotes round any spaces, such as 'AH KH;5H 3S;TH 4C;4H 6H'"
        )
    if len(hands) < 2:
        raise sy.Error("give a hand for every seat, such as 'KK5543;225543'")
    if "trick" in details:
        details["trick"] = split_plays(details["trick"])
    with typed_by_user():
        return choice.build(len(hands)).position(hands, **details).after(*moves)


def hand_text(hand: sy.Hand) -> str:
    return str(hand) or _OUT


def moves_text(game: sy.Game, moves: Iterable[sy.Move]) -> str:
    """Sheng Ji's moves have spaces inside them, so they need commas between."""
    return (", " if is_shengji(game) else " ").join(map(str, moves))


def position_fields(state: sy.State) -> dict[str, Any]:
    """The state as a JSON line of a file of positions."""
    if isinstance(state, _core.ShengjiState):
        return {**game_fields(state.game), "position": state._arguments()}
    known = state._arguments()
    position = {
        "hands": [str(hand) for hand in state.hands],
        "turn": state.turn,
        "to_beat": None if state.to_beat is None else str(state.to_beat),
        "by": state.by,
        "passed": state.passed,
        "finish_order": state.finish_order,
        "bombs": state.bombs,
        **{name: known.get(name) for name in ("played", "shown")},
    }
    return {**game_fields(state.game), "position": given(position)}
