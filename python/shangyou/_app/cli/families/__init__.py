"""What is typed and shown differently in the climbing games and in Sheng Ji."""

from typing import Any

import shangyou as sy
from shangyou._app.cli.families.base import Family
from shangyou._app.cli.families.climbing import Climbing
from shangyou._app.cli.families.shengji import Shengji

_FAMILIES: dict[type, Family[Any, Any, Any]] = {
    sy.ClimbingGame: Climbing(),
    sy.ShengjiGame: Shengji(),
}


def family_of(game: sy.Game) -> Family[Any, Any, Any]:
    """The command line's one switch on the kind of game."""
    return _FAMILIES[type(game)]
