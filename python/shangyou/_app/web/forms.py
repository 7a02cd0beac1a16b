"""The library's values and the pictures' scenes as JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

import shangyou as sy
from shangyou._app.fields import advice_fields
from shangyou._app.web.bodies import Data, Hint, Rules
from shangyou._app.web.replies import Refusal
from shangyou._catalogue import cards_text, signed, word
from shangyou._games import description_of
from shangyou._pictures.cards import Card, arranged, order_of
from shangyou._pictures.log import Group
from shangyou._pictures.phrases import levels_text, points_meaning, reading_text, standing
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


def unseen_form(view: sy.View | sy.OpeningView) -> list[Data]:
    return cards_form(arranged(view.unseen, order_of(view))) if isinstance(view, sy.View) else []


def levels_form(score: sy.Score | sy.Match | None) -> str | None:
    return score and word("round.levels", levels=levels_text(score))


def turn_form(now: sy.Match, seat: int) -> Data:
    """What a seat may do, which is nothing unless it is to move."""
    view, is_mine, facts = now.view(seat), now.turn == seat, description_of(now.game)
    bids = view.legal_moves() if is_mine and now.phase in ("bidding", "naming") else []
    can_pass = is_mine and view.is_legal("pass")
    return {
        "phase": now.phase,
        "turn": now.turn,
        "can_pass": can_pass,
        "must_pass": can_pass and view.count_moves() == 1,
        "bids": [move_form(bid, view) for bid in bids],
        "to_bury": facts.kitty if now.phase == "burying" else 0,
        "has_wild_cards": facts.has_wild_cards,
    }


def move_form(move: sy.Move, at: sy.State | sy.View | sy.OpeningView) -> Data:
    """`move` is what a request takes, and the rest is for showing it."""
    order = order_of(at)
    text = reading_text(move, order) if len(move) else cards_text(move)
    return {"move": str(move), "cards": cards_form(arranged(move, order)), "text": text}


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
    found = advice_fields(advice)
    for fields, row, (_, worth), said in zip(
        found["moves"], advice, cells, advice.verdicts(), strict=True
    ):
        fields |= move_form(row.move, view) | {"worth": worth, "judged": said}
    return found | {"title": advice.title, "heading": heading, "why": _why(advice)}


def _why(advice: sy.Advice) -> str:
    """How the first move stands to the next."""
    (_, measure), (move, worth), *others = advice.table()
    other, other_worth = others[0] if others else ("", "")
    facts = {"move": move, "worth": worth, "other": other, "other_worth": other_worth}
    return word(f"advice.why.{advice[0].verdict}", measure=measure, **facts)


def result_form(
    end: sy.Match | sy.View, score: sy.Score | sy.Match | None, payoff: int | None
) -> list[str]:
    """How a round ended, in sentences. `score` is the one after it."""
    lines = []
    for kind, _, _, number, *_ in end.events:
        if kind == "spring":
            lines.append(word("round.spring"))
        elif kind == "kitty":
            lines.append(word("round.kitty_taken", points=number))
        elif kind == "score" and isinstance(end.game, sy.ShengjiGame):
            lines += [word("verdict.points", value=number), points_meaning(end.game, number)]
    if score is not None:
        lines += [word("round.levels", levels=levels_text(score)), standing(score)]
    if payoff is not None and score is not None:
        lines.append(word("round.you_win" if payoff > 0 else "round.you_lose"))
    elif payoff is not None:
        lines.append(word("round.you_score", payoff=signed(payoff)))
    return lines
