"""The application: the page, the routes, and how each failure is told."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

import shangyou as sy
from shangyou._app.web import analysis, games, learning
from shangyou._app.web.guard import Access, Guard
from shangyou._app.web.replies import Refusal, language_of, refuse, reply
from shangyou._app.web.store import Store
from shangyou._app.web.work import Searches
from shangyou._catalogue import LANGUAGES, words_in

# Not the system's table of types, which on Windows may call a script plain text.
_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


def create_app(
    folder: Path, access: Access, is_stopping: Callable[[], bool] = lambda: False
) -> Guard:
    # FastAPI's own pages of documentation would load scripts from elsewhere.
    app = FastAPI(
        title="shangyou",
        version=sy.__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.store, app.state.searches = Store(folder), Searches()
    app.state.is_stopping = is_stopping
    app.include_router(analysis.router)
    app.include_router(games.router)
    app.include_router(learning.router)
    assets = {asset.name: asset for asset in files(__package__).joinpath("static").iterdir()}
    assets["look.css"] = files("shangyou._pictures").joinpath("look.css")

    @app.get("/static/{name}", include_in_schema=False)
    async def asset(name: str) -> Response:
        if name not in assets:
            raise Refusal(404, "no_such_route")
        return Response(assets[name].read_bytes(), media_type=_TYPES[name.rpartition(".")[2]])

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return await asset("index.html")

    @app.get("/api/about")
    async def about(request: Request) -> Response:
        """The release, its games, and the catalogue in the request's language."""
        code = language_of(request)
        facts: dict[str, object] = {"version": sy.__version__, "games": sy.game_names()}
        facts["is_guest"] = request.scope.get("is_guest", False)
        return reply(facts | {"lang": code, "tag": LANGUAGES[code], "words": words_in(code)})

    for failure in (Refusal, sy.Error, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(failure, _refuse)
    return Guard(app, access, partial(games.is_seat_key, app.state.store))


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))[:100]
        error = Refusal(400, "bad_request", where=where, problem=first["msg"])
    elif isinstance(error, HTTPException) and error.status_code in (404, 405):
        error = Refusal(error.status_code, "no_such_route")
    elif isinstance(error, HTTPException):
        error = Refusal(400, "bad_request", where="body", problem=error.detail)
    elif not isinstance(error, Refusal | sy.Error):  # Starlette goes on to log it
        error = Refusal(500, "server_fault")
    return refuse(request, error)
