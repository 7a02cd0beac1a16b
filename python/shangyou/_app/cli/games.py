"""Games from what the user typed."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any

import click

import shangyou as sy
from shangyou._app.cli.arguments import setting, words
from shangyou._catalogue import word
from shangyou._stored.migration import version_of

_CONSTANTS = {
    **dict.fromkeys(["true", "yes", "on"], True),
    **dict.fromkeys(["false", "no", "off"], False),
    "none": None,
}


@contextmanager
def typed_by_user() -> Iterator[None]:
    """Around a call whose arguments the user chose, a wrong type is the user's mistake."""
    try:
        yield
    except TypeError as error:
        raise sy.Error(str(error)) from error


_usual = lru_cache(sy.game)


@dataclass(frozen=True)
class GameChoice:
    """The game flags. The number of seats may have to wait for the hands or the policies."""

    name: str | None
    players: int | None
    settings: Sequence[tuple[str, str]]

    def usual(self) -> sy.Game:
        """The named game with no house rules."""
        if self.name is None:
            raise sy.Error(word("cli.name_a_game"))
        with typed_by_user():
            return _usual(self.name) if isinstance(self.name, str) else sy.game(self.name)

    def build(self, seats: int | None = None, overrides: Mapping[str, Any] = {}) -> sy.Game:
        """The game, for `seats` players unless the user named a number."""
        usual = self.usual()
        options: dict[str, Any] = {} if seats is None else {"players": seats}
        if self.players is not None:
            options["players"] = self.players
        with typed_by_user():
            options.update(self._options(usual.options))
            if self.players not in (None, options.get("players")):
                raise sy.Error("--players and --option players disagree; give only one")
            options.update(overrides)
            if "name" in options:  # Python would take it for a second name of the game
                known = ", ".join(usual.options)
                raise sy.RulesError(f"{usual.name} has no option 'name'; its options are {known}")
            return sy.game(usual.name, **options)

    def _options(self, defaults: Mapping[str, Any]) -> dict[str, Any]:
        options: dict[str, Any] = {}
        for name, text in self.settings:
            default = defaults.get(name)
            if isinstance(default, list | tuple):
                listed = [] if text.lower() == "none" else words(text)
                options[name] = [*options.get(name, []), *listed]
            else:
                options[name] = text if isinstance(default, str) else _scalar(text)
        return options


def game_flags(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets these flags and its argument `game` as one `choice`."""

    @click.option("-p", "--players", type=int, metavar="N", help="The number of seats.")
    @click.option(
        "-o",
        "--option",
        "settings",
        type=setting,
        multiple=True,
        metavar="NAME=VALUE",
        help="A house rule; repeatable. `shangyou rules GAME` lists them.",
    )
    @wraps(command)
    def with_choice(game: str | None, players: int | None, settings: Any, **others: Any) -> None:
        command(choice=GameChoice(game, players, settings), **others)

    return with_choice


def _scalar(text: str) -> object:
    with suppress(ValueError):
        return int(text)
    return _CONSTANTS.get(text.lower(), text)


def option_text(value: object) -> str:
    """An option's value as `--option` takes it."""
    if isinstance(value, list | tuple):
        return ", ".join(value) or "none"
    if value is None:
        return "none"
    return value if isinstance(value, str) else json.dumps(value)


@lru_cache  # listing the options takes longer than solving an easy position
def game_json(game: sy.Game) -> Mapping[str, Any]:
    return {"version": version_of(game), "game": game.name, "options": game.options}
