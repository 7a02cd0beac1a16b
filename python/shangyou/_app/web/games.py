"""The routes of games that the server keeps: against bots, and at a real table."""

from collections.abc import Callable
from io import BytesIO
from typing import TypeAlias

import segno
from fastapi import APIRouter, Request, Response

import shangyou as sy
from shangyou._app.web import bodies, seat_view
from shangyou._app.web.bodies import Data
from shangyou._app.web.bot_game import BotGame
from shangyou._app.web.company import Company
from shangyou._app.web.forms import advice_form, move_form
from shangyou._app.web.positions import record_of
from shangyou._app.web.real_game import RealGame
from shangyou._app.web.replies import Refusal
from shangyou._app.web.store import Store, Stored, new_id, reading_game
from shangyou._app.web.work import off_loop, searches_of
from shangyou._catalogue import sit_at
from shangyou._games import readings

_Game: TypeAlias = BotGame | RealGame
_KINDS: dict[str, Callable[[Data], _Game]] = {BotGame.KIND: BotGame, RealGame.KIND: RealGame}

router = APIRouter(prefix="/api")


def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


def _read(stored: Stored) -> _Game:
    with reading_game():
        return _KINDS[stored.kind](stored.data)


def _opened(request: Request, stored: Stored, to_join: bool = False) -> _Game:
    """For the seat whose key the request has, if the table is shared."""
    game = _read(stored)
    game.admit(request.query_params.get("key", "").removeprefix(f"{stored.id}-"), to_join)
    return game


def _dealt(game: _Game) -> BotGame:
    if not isinstance(game, BotGame):
        raise Refusal(400, "wrong_kind", kinds=BotGame.KIND)
    return game


def _description(game: _Game, id: str, changes: int) -> Data:
    found = seat_view.describe(game, id, changes) if isinstance(game, BotGame) else game.describe()
    return {
        "id": id,
        "kind": game.KIND,
        "game": game.game.name,
        "options": game.game.options,
    } | found


def _started(request: Request, game: _Game) -> Data:
    description = _description(game, id := new_id(), changes=1)
    return description | {
        "revision": _store(request).add(id, game.KIND, game.game.name, game.data()).revision
    }


def _changed(
    request: Request,
    id: str,
    revision: int | None,
    change: Callable[[_Game], None],
    to_join: bool = False,
) -> Data:
    """Nothing is stored unless the whole change works, and its result can be shown."""
    stored = _store(request).get(id)
    game = _opened(request, stored, to_join)
    if revision not in (None, stored.revision):
        raise Refusal(409, "game_changed")
    if isinstance(game, BotGame):
        game.begin_change()
    change(game)
    after = request.query_params.get("after", "")
    missed = stored.revision - int(after) if after.isdecimal() and len(after) < 10 else 0
    description = _description(game, id, changes=1 + max(missed, 0))
    return description | {"revision": _store(request).replace(stored, game.data()).revision}


def is_seat_key(store: Store, key: str) -> bool:
    """A key is a game's id and a seat's secret, with a dash between them."""
    id, _, secret = key.partition("-")
    try:
        with reading_game():
            company = Company.model_validate(store.get(id).data["company"])
    except Refusal:
        return False
    return company.holder_of(secret) is not None


@router.get("/games")
@off_loop
def list_games(request: Request) -> Data:
    """The games that are kept, the latest first."""
    return {"games": _store(request).listing()}


@router.post("/games")
@off_loop
def start_game(request: Request, body: bodies.NewGame) -> Data:
    """Deals a game against bots, and plays up to the person's first decision."""
    return _started(request, BotGame.start(body))


@router.post("/play-on")
@off_loop
def play_on(request: Request, body: bodies.PlayOn) -> Data:
    """Starts a game against bots from a point of a record, in the seat that is to move."""
    return _started(request, BotGame.going_on(record_of(body), body.bots))


@router.post("/tables")
@off_loop
def start_table(request: Request, body: bodies.NewTable) -> Data:
    """Starts to follow a game at a real table."""
    return _started(request, RealGame.start(body))


@router.get("/games/{id}")
@off_loop
def show_game(request: Request, id: str, after: int | None = None) -> Data:
    """A game as its person may see it. If it is still at the revision `after`, only that."""
    stored = _store(request).get(id)
    if stored.revision == after:
        return {"id": id, "revision": after}
    changes = 0 if after is None else stored.revision - after
    return _description(_opened(request, stored), id, changes) | {"revision": stored.revision}


@router.get("/games/{id}/summary")
@off_loop
def summarize(request: Request, id: str) -> Data:
    """Who plays, and how it stands."""
    game = _read(_store(request).get(id))
    if isinstance(game, RealGame):
        game.admit()
        return game.summary()
    sit_at(game.seat, game.game.sides)
    return seat_view.summary(game)


@router.delete("/games/{id}")
@off_loop
def delete_game(request: Request, id: str) -> Data:
    """Forgets a game."""
    _store(request).delete(id)
    return {}


@router.post("/games/{id}/moves")
@off_loop
def make_move(request: Request, id: str, body: bodies.Move) -> Data:
    """The person's move, which bots answer. At a real table, the move of whoever is to play."""
    return _changed(request, id, body.revision, lambda game: game.move(body.move))


@router.post("/games/{id}/readings")
@off_loop
def list_readings(request: Request, id: str, body: bodies.Move) -> Data:
    """The person's legal moves with the cards of this one. Only wild cards make more than one."""
    view = _opened(request, _store(request).get(id)).view()
    if not isinstance(view, sy.ClimbingView | sy.GuandanView):
        return {"moves": []}
    return {"moves": [move_form(move, view) for move in readings(view, body.move)]}


@router.post("/games/{id}/undo")
@off_loop
def undo(request: Request, id: str, body: bodies.Change) -> Data:
    """Takes back the last move that the person gave."""
    return _changed(request, id, body.revision, lambda game: game.take_back())


@router.post("/games/{id}/next")
@off_loop
def next_round(request: Request, id: str, body: bodies.NextRound) -> Data:
    """Goes on from a round that is over."""
    return _changed(request, id, body.revision, lambda game: game.next_round(body.deal))


@router.post("/games/{id}/again")
@off_loop
def play_again(request: Request, id: str, body: bodies.Change) -> Data:
    """Deals another game to the same table, and keeps the totals."""
    return _changed(request, id, body.revision, lambda game: _dealt(game).play_again())


@router.post("/games/{id}/hint")
@off_loop
def ask_for_hint(request: Request, id: str, body: bodies.Change) -> Data:
    """Asks a shared table to allow advice on this move."""
    return _changed(request, id, body.revision, lambda game: _dealt(game).ask_for_hint())


@router.post("/games/{id}/consent")
@off_loop
def consent(request: Request, id: str, body: bodies.Consent) -> Data:
    """Answers what another person has asked of the table."""
    return _changed(request, id, body.revision, lambda game: _dealt(game).answer(body.agrees))


@router.post("/games/{id}/seat")
@off_loop
def change_seat(request: Request, id: str, body: bodies.Seating) -> Data:
    """Joins a shared table, gives a name, or hands a seat to a bot for a while."""
    return _changed(request, id, None, lambda game: _dealt(game).change_seat(body), to_join=True)


@router.get("/games/{id}/qr")
@off_loop
def qr_code(request: Request, id: str, seat: int) -> Response:
    """A seat's link as a picture, for one who may see the link."""
    game = _dealt(_opened(request, _store(request).get(id)))
    if (person := game.company.at(seat)) not in game.company.invitations(game.seat):
        raise Refusal(403, "not_your_seat")
    link, picture = f"{request.base_url}?key={id}-{person.secret}#/play/{id}", BytesIO()
    segno.make_qr(link).save(picture, kind="svg", scale=4, light="white")
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.post("/games/{id}/leftovers")
@off_loop
def reveal(request: Request, id: str, body: bodies.Leftovers) -> Data:
    """At a real table, the cards that each seat still held at the end."""

    def change(game: _Game) -> None:
        if not isinstance(game, RealGame):
            raise Refusal(400, "wrong_kind", kinds=RealGame.KIND)
        game.reveal(body.hands)

    return _changed(request, id, body.revision, change)


@router.post("/games/{id}/advice")
@off_loop
def advise(request: Request, id: str, body: bodies.Hint) -> Data:
    """Advice for the person, who must be to move."""
    game = _opened(request, _store(request).get(id))
    view = game.view()
    if isinstance(game, BotGame) and not game.may_advise:
        raise Refusal(403, "needs_consent")
    with searches_of(request).place():
        return advice_form(view, body)


@router.get("/games/{id}/record")
@off_loop
def download_record(request: Request, id: str, round: int | None = None) -> Response:
    """The record of one round at a real table, or one game of an evening, by default the latest."""
    game = _read(_store(request).get(id))
    headers = {"content-disposition": f'attachment; filename="{game.game.name}-{id[:6]}.yaml"'}
    return Response(game.record_text(round), headers=headers, media_type="text/yaml")
