"""A game's rules as the page shows them: its forms, its presets and how it is played."""

import shangyou as sy
from shangyou._app.web.bodies import Data
from shangyou._app.web.forms import cards_form
from shangyou._catalogue import name_of, seated, side_name, word
from shangyou._games import description_of, example_leads, keywords_of
from shangyou._pictures.cards import arranged

# The ways in which tables often play, beside each game's usual one.
PRESETS: dict[str, dict[str, Data]] = {
    "zhengshangyou": {
        "trios": {"allow": ["trio", "trio_pair", "trio_chain", "rocket"]},
        "wild_tribute": {"wild": ["B", "R"], "tribute": True},
        "partners": {"players": 4, "decks": 2, "teams": True, "after_out": "partner_leads"},
    },
    "doudizhu": {"apps": {"auction": "grab", "spring": True, "kickers": "free"}},
    "paodekuai": {"fifteen": {"cards": 15}, "free_pass": {"must_answer": False}},
    "puke": {"wild_jokers": {"jokers": "wild"}, "three_a_side": {"players": 6, "teams": True}},
    "shengji": {"one_deck": {"decks": 1}, "six": {"players": 6}},
    "tractor": {"must_play": {"must_play": ["5", "T", "K"]}, "three_decks": {"decks": 3}},
}
_PLAIN = (
    "players decks sides levels phases objectives "
    "has_matches has_levels has_landlord has_stake has_wild_cards"
)


def rules_form(game: sy.Game) -> Data:
    facts = description_of(game)
    presets: dict[str, Data] = {"usual": {}, **PRESETS.get(game.name, {})}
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
        "how_to_play": name_of("how", "shengji" if facts.family == "shengji" else game.name).split(
            "\n"
        ),
        "names": [_names_from(seat, game) for seat in range(game.players)],
    } | {name: getattr(facts, name) for name in _PLAIN.split()}


def _names_from(viewer: int, game: sy.Game) -> Data:
    with seated(viewer, game.sides):
        seats = [word("seat", seat=seat) for seat in range(game.players)]
        return {"seats": seats, "sides": [side_name(0), side_name(1)]}
