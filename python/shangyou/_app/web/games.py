"""The routes of games that the server keeps: against bots, and at a real table."""

from collections.abc import Callable
from typing import TypeAlias

from fastapi import APIRouter, Request, Response

import shangyou as sy
from shangyou._app.web import bodies
from shangyou._app.web.bodies import Data
from shangyou._app.web.bot_game import BotGame
from shangyou._app.web.forms import advice_form, move_form
from shangyou._app.web.real_game import RealGame
from shangyou._app.web.replies import Refusal
from shangyou._app.web.store import Store, Stored, reading_game
from shangyou._app.web.work import off_loop
from shangyou._games import readings

_Game: TypeAlias = BotGame | RealGame
_KINDS: dict[str, Callable[[Data], _Game]] = {BotGame.KIND: BotGame, RealGame.KIND: RealGame}

router = APIRouter(prefix="/api")


def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


def _opened(stored: Stored) -> _Game:
    with reading_game():
        return _KINDS[stored.kind](stored.data)


def _described(stored: Stored, game: _Game, description: Data) -> Data:
    rules = {"game": game.game.name, "options": game.game.options}
    return {"id": stored.id, "kind": stored.kind, "revision": stored.revision} | rules | description


def _started(request: Request, game: _Game) -> Data:
    description = game.describe()
    stored = _store(request).add(game.KIND, game.game.name, game.data())
    return _described(stored, game, description)


def _changed(
    request: Request, id: str, body: bodies.Change, change: Callable[[_Game], None]
) -> Data:
    """Nothing is stored unless the whole change works, and its result can be shown."""
    stored = _store(request).get(id)
    if body.revision not in (None, stored.revision):
        raise Refusal(409, "game_changed")
    change(game := _opened(stored))
    description = game.describe()
    return _described(_store(request).replace(stored, game.data()), game, description)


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


@router.post("/tables")
@off_loop
def start_table(request: Request, body: bodies.NewTable) -> Data:
    """Starts to follow a game at a real table."""
    return _started(request, RealGame.start(body))


@router.get("/games/{id}")
@off_loop
def show_game(request: Request, id: str) -> Data:
    """A game as its person may see it."""
    game = _opened(stored := _store(request).get(id))
    return _described(stored, game, game.describe())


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
    return _changed(request, id, body, lambda game: game.move(body.move))


@router.post("/games/{id}/readings")
@off_loop
def list_readings(request: Request, id: str, body: bodies.Move) -> Data:
    """The person's legal moves with the cards of this one. Only wild cards make more than one."""
    view = _opened(_store(request).get(id)).view()
    if not isinstance(view, sy.ClimbingView | sy.GuandanView):
        return {"moves": []}
    return {"moves": [move_form(move, view) for move in readings(view, body.move)]}


@router.post("/games/{id}/undo")
@off_loop
def undo(request: Request, id: str, body: bodies.Change) -> Data:
    """Takes back the last move that the person gave."""
    return _changed(request, id, body, lambda game: game.take_back())


@router.post("/games/{id}/next")
@off_loop
def next_round(request: Request, id: str, body: bodies.NextRound) -> Data:
    """Goes on from a round that is over."""
    return _changed(request, id, body, lambda game: game.next_round(body.deal))


@router.post("/games/{id}/leftovers")
@off_loop
def reveal(request: Request, id: str, body: bodies.Leftovers) -> Data:
    """At a real table, the cards that each seat still held at the end."""

    def change(game: _Game) -> None:
        if not isinstance(game, RealGame):
            raise Refusal(400, "wrong_kind", kinds=RealGame.KIND)
        game.reveal(body.hands)

    return _changed(request, id, body, change)


@router.post("/games/{id}/advice")
@off_loop
def advise(request: Request, id: str, body: bodies.Hint) -> Data:
    """Advice for the person, who must be to move."""
    view = _opened(_store(request).get(id)).view()
    with request.app.state.searches.place():
        return advice_form(view, body)


@router.get("/games/{id}/record")
@off_loop
def download_record(request: Request, id: str, round: int | None = None) -> Response:
    """The record, as its file. A real table has one for each round, by default the latest."""
    game = _opened(_store(request).get(id))
    headers = {"content-disposition": f'attachment; filename="{game.game.name}-{id[:6]}.yaml"'}
    return Response(game.record_text(round), headers=headers, media_type="text/yaml")
