"""JSON answers and refusals, in the language of the request."""

import json
from collections.abc import Mapping
from typing import Any

from starlette.requests import HTTPConnection
from starlette.responses import Response

import shangyou as sy
from shangyou._catalogue import LANGUAGES, speaking, word, worded


class Refusal(Exception):
    """What the server itself will not do. `code` is a `refusal.` key of the catalogue."""

    def __init__(self, status: int, code: str, **facts: object) -> None:
        self.status, self.code, self.facts = status, code, facts


def language_of(request: HTTPConnection) -> str:
    """`?lang=`, or else the first of ours in Accept-Language, which browsers send in order."""
    tags = [request.query_params.get("lang", "")]
    tags += request.headers.get("accept-language", "").split(",")
    codes = (tag.partition(";")[0].partition("-")[0].strip().lower() for tag in tags)
    return next((code for code in codes if code in LANGUAGES), "en")


def reply(data: Mapping[str, Any], status: int = 200) -> Response:
    # In ASCII, since a lone surrogate from a client has no UTF-8.
    return Response(json.dumps(data), status, media_type="application/json")


def refuse(request: HTTPConnection, error: Refusal | sy.Error) -> Response:
    with speaking(language_of(request)):
        if isinstance(error, Refusal):
            status, message = error.status, word(f"refusal.{error.code}", **error.facts)
        else:
            status, message = 400, worded(error)
    return reply({"error": {"code": error.code, "facts": error.facts, "message": message}}, status)
