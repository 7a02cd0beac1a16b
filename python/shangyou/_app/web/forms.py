"""The library's values and the pictures' scenes as JSON."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import shangyou as sy
from shangyou._app.web.bodies import Data, Hint, Rules
from shangyou._app.web.replies import Refusal
from shangyou._pictures.cards import Card, arranged
from shangyou._pictures.log import Group
from shangyou._pictures.phrases import move_word
from shangyou._pictures.scene import Scene, places
from shangyou._stored.migration import LATEST


def game_of(rules: Rules) -> sy.Game:
    game: sy.Game = read({"kind": "game", "game": rules.game, "options": rules.options}, "game")
    return game


def read(data: Data, *kinds: str) -> Any:
    """The value of one of the library's JSON forms, whose version may be left out."""
    if data.get("kind") not in kinds:
        raise Refusal(400, "wrong_kind", kinds=" / ".join(kinds))
    return sy.from_dict({"shangyou": LATEST, **data})


def cards_form(cards: Iterable[Card]) -> list[Data]:
    return [card._asdict() for card in cards]


def order_of(at: sy.State | sy.View | sy.OpeningView) -> sy.TrumpOrder | None:
    if isinstance(at, sy.ShengjiOpeningView):
        return sy.trump_order(at.level, at.trump)
    return at.order if isinstance(at, sy.ShengjiState | sy.ShengjiView) else None


def move_form(move: sy.Move, at: sy.State | sy.View | sy.OpeningView) -> Data:
    """`move` is what a request takes, and the rest is for showing it."""
    text = "" if len(move) else move_word(move, bidding=isinstance(at, sy.OpeningView))
    return {"move": str(move), "cards": cards_form(arranged(move, order_of(at))), "text": text}


def scene_form(scene: Scene) -> Data:
    seats = [
        seat._asdict() | {"hand": cards_form(seat.hand), "play": cards_form(seat.play)}
        for seat in scene.seats
    ]
    return {
        "title": scene.title,
        "facts": scene.facts,
        "seats": seats,
        "kitty": cards_form(scene.kitty),
        "places": places(scene),
    }


def log_form(groups: Iterable[Group], names: Sequence[str], numbered: bool = True) -> list[Data]:
    """The numbers of moves would give away passes that a player may not see."""
    return [
        {
            "round": group.round,
            "phase": group.phase,
            "title": group.title,
            "result": group.result(names),
            "winner": group.winner,
            "entries": [
                {"seat": seat, "name": names[seat], "cards": cards_form(cards), "text": text}
                | ({"at": at} if numbered else {})
                for at, seat, cards, text in group.entries
            ],
        }
        for group in groups
    ]


def advice_form(view: sy.View | sy.OpeningView, asked: Hint) -> Data:
    advice = sy.advise(view, objective=asked.objective, time_limit=asked.time_limit, threads=1)
    (_, heading), *cells = advice.table()
    rows = [
        move_form(move, view)
        | {"estimate": estimate, "error": error if math.isfinite(error) else None, "worth": worth}
        for (move, estimate, error), (_, worth) in zip(advice, cells, strict=True)
    ]
    facts = {name: value for name, value in vars(advice).items() if name != "rows"}
    return {**facts, "title": advice.title, "heading": heading, "moves": rows}
