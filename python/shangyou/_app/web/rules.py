"""What a form needs to know of a game, all of it asked of the library."""

import re
from collections.abc import Callable

import shangyou as sy
from shangyou._app.web.bodies import Data
from shangyou._games import keywords_of

_CONSTANTS = {"True": True, "False": False, "None": None}
_RANGE = re.compile(r"(\d+) to (\d+)(?: in steps of (\d+))?")
_LIST = "a list of any of "
_OBJECTIVES = ("win", "points", "place", "payoff")


def accepts(call: Callable[[], object]) -> bool:
    try:
        call()
    except sy.Error:
        return False
    return True


def whole_deck(game: sy.Game) -> list[str]:
    view = game.deal(0).view(0)
    cards = [*view.hand, *view.unseen, *(getattr(view, "kitty", None) or ())]
    return list(game.hand(" ".join(cards)))


def rules_form(game: sy.Game) -> Data:
    deal = game.deal(0)
    options = {
        name: {"value": value, "choices": _choices(game.option_help[name], value)}
        for name, value in game.options.items()
    }
    return {
        "game": game.name,
        "players": game.players,
        "options": options,
        "faces": [*dict.fromkeys(whole_deck(game))],
        "position_keys": keywords_of(game.position),
        "objectives": [name for name in _OBJECTIVES if _can_solve(deal, name)],
        "has_matches": accepts(lambda: sy.Match(game)),
        "has_levels": accepts(lambda: sy.Score(game)),
        "has_landlord": "landlord" in deal.roles,
    }


def _can_solve(state: sy.State, objective: str) -> bool:
    return accepts(lambda: state.is_decided(0, objective))


def _choices(help: str, value: object) -> list[object]:
    """From an option's help, such as "0 to 25, or None"."""
    if help.startswith(_LIST):
        return [*help.removeprefix(_LIST).split(", ")]
    choices: list[object] = []
    for part in re.split(",? or ", help):
        if numbers := _RANGE.fullmatch(part):
            choices += range(int(numbers[1]), int(numbers[2]) + 1, int(numbers[3] or 1))
        elif part.isdigit() and not isinstance(value, str):
            choices.append(int(part))
        else:
            choices.append(_CONSTANTS.get(part, part))
    return choices
