"""A game's rules as the page shows them: its forms, its presets and how it is played."""

import json
from importlib.resources import files

import shangyou as sy
from shangyou._app.web.bodies import Data
from shangyou._app.web.forms import cards_form
from shangyou._catalogue import seated, side_name, word
from shangyou._games import description_of, example_leads, keywords_of
from shangyou._pictures.cards import arranged

# By game, the ways in which tables often play, beside the usual one.
PRESETS: dict[str, dict[str, Data]] = json.loads(
    files(__package__).joinpath("presets.json").read_bytes()
)
_PLAIN = (
    "players decks sides levels phases objectives "
    "has_matches has_levels has_landlord has_stake has_wild_cards"
)


def rules_form(game: sy.Game) -> Data:
    facts = description_of(game)
    presets: dict[str, Data] = {"usual": {}, **PRESETS.get(game.name, {})}
    told_as = facts.family if isinstance(game, sy.ShengjiGame) else game.name
    leads = () if isinstance(game, sy.ShengjiGame) else example_leads(game)
    return {
        "game": game.name,
        "options": {
            each.name: {"value": each.value, "choices": each.choices} for each in facts.options
        },
        "faces": [*dict.fromkeys(facts.deck)],
        "position_keys": keywords_of(game.position),
        "patterns": {lead.pattern: cards_form(arranged(lead)) for lead in leads},
        "presets": presets,
        "preset": next((it for it in presets if sy.game(game.name, **presets[it]) == game), None),
        "how_to_play": word(f"how.{told_as}").split("\n"),
        "names": [_names_from(seat, game) for seat in range(game.players)],
    } | {name: getattr(facts, name) for name in _PLAIN.split()}


def _names_from(viewer: int, game: sy.Game) -> Data:
    with seated(viewer, game.sides):
        seats = [word("seat", seat=seat) for seat in range(game.players)]
        return {"seats": seats, "sides": [side_name(0), side_name(1)]}
