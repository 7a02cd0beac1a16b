"""A dealt game as one of its people sees it. While a round lasts, that is the seat's view."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import shangyou as sy
from shangyou._app.commentary import Remark, remarks
from shangyou._app.web.bodies import Data
from shangyou._app.web.bot_game import BotGame
from shangyou._app.web.forms import (
    levels_form,
    log_form,
    result_form,
    scene_form,
    turn_form,
    unseen_form,
)
from shangyou._catalogue import cards_text, signed, word
from shangyou._games import description_of
from shangyou._pictures.cards import arranged
from shangyou._pictures.log import Log
from shangyou._pictures.phrases import BOT, PERSON, score_of, scores_text, seat_names
from shangyou._pictures.scene import Scene, shown_cards, table, table_after


def summary(game: BotGame) -> Data:
    """What anyone may know."""
    names, now = seat_names(game.game.players, game.names), game.now
    standing = levels_form(score_of(now)) or scores_text(names, game.totals())
    return {
        "names": names,
        "standing": standing,
        "is_over": now.is_over,
        "is_shared": bool(game.company.people),
    }


def describe(game: BotGame, id: str, changes: int) -> Data:
    """The `steps` and what is `said` are of so many of the latest changes."""
    seat, now, kept = game.seat, game.now, game.kept
    first = game.start_of_round(kept.rounds_seen)
    stages, names, log = game.stages[first:], _names(game), Log(seat)
    news, last_asked = game.first_move_since(changes), game.last_decision(seat) or 0
    steps: list[Data] = []
    said: list[Remark] = []
    notices: list[Remark] = []
    for made, (before, after) in enumerate(pairwise(stages), first):
        if not log.add(before, after):
            continue
        if made >= news:
            said += remarks(after, seat, cards_text)
            steps.append(scene_form(_scene(game, game.stages[first : made + 2], names, log)))
        if made >= last_asked:
            notices += (
                each for each in remarks(after, seat, cards_text) if each.tone == "surprise"
            )
    found = {
        "seat": seat,
        "table": scene_form(_scene(game, stages, names, log)),
        "steps": steps,
        "said": [word(each.key, **each.facts) for each in said],
        "notices": [word(each.key, **each.facts) for each in notices],
        "log": log_form(log.groups, names, numbered=False),
        "levels": now.levels,
        "standing": levels_form(score_of(now)),
        "totals": game.totals(),
        "games": len(kept.earlier) + now.is_over,
        "can_undo": game.can_undo,
        "may_advise": game.may_advise,
        "has_record": bool(now.rounds or kept.earlier),
        "company": _company(game, id) if game.company.people else None,
    }
    if game.round_is_over:
        phase = "over" if now.is_over else "round_over"
        return found | {"phase": phase, "turn": None, "result": _result(game, stages, names)}
    view = game.view()
    shown = {"unseen": unseen_form(view), "view": None if kept.hide_counts else view.to_dict()}
    return found | turn_form(now, seat) | shown


def _names(game: BotGame) -> list[str]:
    """Only the viewer is "you", and a person's name never passes for a bot's."""
    names = [*game.names]
    for seat in (person.seat for person in game.company.people):
        if names[seat] in ("", PERSON) or BOT.fullmatch(names[seat]):
            names[seat] = PERSON * (seat == game.seat)
    return seat_names(len(names), names)


def _company(game: BotGame, id: str) -> Data:
    company = game.company
    keys = {person.seat: f"{id}-{person.secret}" for person in company.invitations(game.seat)}
    people = [
        person.model_dump(include={"seat", "joined", "away"}) | {"key": keys.get(person.seat)}
        for person in company.people
    ]
    return company.model_dump(include={"asking", "refused"}) | {
        "people": people,
        "awaited": company.awaited(),
    }


def _scene(game: BotGame, stages: Sequence[sy.Match], names: Sequence[str], log: Log) -> Scene:
    """At the last of a round's stages."""
    now, seat = stages[-1], game.seat
    if now.rounds > stages[0].rounds:
        scene = table_after(stages[-2], now, names, log)._replace(bottom=seat)
    else:
        hidden = game.kept.hide_counts
        scene = table(now.view(seat), names, log.latest, seats=now.seats, hide_counts=hidden)
    lead = _first_lead(stages)
    if lead is None or not description_of(game.game).has_landlord:
        return scene
    times = [event.number for event in _raises(stages)][-1:] or [1]
    stake = word("table.stake", stake=lead.stake or 1), word("table.times", times=times[0])
    return scene._replace(kitty=arranged(shown_cards(lead.state)[0]), facts=(*stake, *scene.facts))


def _first_lead(stages: Sequence[sy.Match]) -> sy.Match | None:
    return next((stage for stage in stages if stage.state is not None), None)


def _raises(stages: Sequence[sy.Match]) -> Iterator[sy.Event]:
    """The first stage's events are the last round's."""
    return (it for stage in stages[1:] for it in stage.events if it.kind in ("stake", "spring"))


def _result(game: BotGame, stages: Sequence[sy.Match], names: Sequence[str]) -> list[str]:
    now, lead = stages[-1], _first_lead(stages)
    if now.levels:
        payoff = now.payoffs[game.seat] if now.is_over else None
        lines = result_form(now, score_of(now), payoff)
    else:
        had = stages[0].totals or [0] * len(names)
        payoffs = [new - old for new, old in zip(now.totals or now.payoffs, had, strict=True)]
        if lead is not None and description_of(game.game).has_stake:
            lines = [_stake_sum(lead.stake or 1, [*_raises(stages)])]
        else:
            lines = result_form(now, None, None)
        lines.append(word("round.scores", scores=scores_text(names, payoffs)))
        lines.append(word("round.you_score", payoff=signed(payoffs[game.seat])))
    if game.kept.earlier or (now.deals or 1) > 1:
        lines.append(word("round.totals", scores=scores_text(names, game.totals())))
    return lines


def _stake_sum(stake: int, raises: Sequence[sy.Event]) -> str:
    steps = [word(f"round.raised.{each.kind}", stake=stake * each.number) for each in raises]
    return " → ".join([word("round.stake", stake=stake), *steps])
