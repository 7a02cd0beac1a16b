"""What every request must pass before a route sees it."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from hmac import compare_digest
from ipaddress import ip_address
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from shangyou._app.web.replies import Refusal, refuse

MOST_BYTES = 256 * 1024
BODY_SECONDS = 10

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^:\[\]]+))(?::[0-9]{1,5})?")
_KEY = re.compile(r"[0-9a-f]+-[0-9a-f]+")
_FOR_GUESTS = re.compile(r"/|/static/[^/]+|/api/(about|rules|position|review|retry)")
_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


class Access(NamedTuple):
    """The names that the server goes by, and the token if it can be reached from elsewhere."""

    names: frozenset[str] = frozenset()
    token: str = ""

    def knows(self, host: str) -> bool:
        """Another site can point its own name at this machine, but it cannot own an address."""
        found = _HOST.fullmatch(host)
        name = found[1] or found[2] if found else ""
        with suppress(ValueError):
            return ip_address(name).is_loopback or bool(self.token)
        return bool(name) and name in {"localhost", *self.names}


class Guard:
    """The token opens everything. A seat's key opens its own game, and what it takes to show it."""

    def __init__(self, app: ASGIApp, access: Access, is_seat_key: Callable[[str], bool]) -> None:
        self._app, self._access, self._is_seat_key = app, access, is_seat_key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, headers = Request(scope, receive), dict(_HEADERS)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        try:
            self._check_source(request)
            headers |= await self._check_token(request)
            unread = [{"type": "http.request", "body": await _body_in_time(request)}]
        except Refusal as refusal:
            return await refuse(request, refusal)(scope, receive, send_with_headers)
        except asyncio.CancelledError:  # by a server that stops while the body is on its way
            response = refuse(request, Refusal(503, "stopping"))
            return await response(scope, receive, send_with_headers)
        except ClientDisconnect:
            return

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send_with_headers)

    def _check_source(self, request: Request) -> None:
        sent = request.headers
        host = sent.get("host", "").lower()
        if not self._access.knows(host):
            raise Refusal(403, "foreign_host")
        # Another site may link to the page, but not frame it or call it.
        asked = request.method, request.scope["path"], sent.get("sec-fetch-dest")
        followed_link = asked == ("GET", "/", "document")
        from_elsewhere = sent.get("sec-fetch-site", "none") not in ("none", "same-origin")
        own_origin = f"http://{host}"
        if sent.get("origin", own_origin) != own_origin or (from_elsewhere and not followed_link):
            raise Refusal(403, "other_site")

    async def _check_token(self, request: Request) -> dict[str, str]:
        """Returns the header that lets a browser go on without the token in its address."""
        token = self._access.token
        if not token:
            return {}
        cookie = f"shangyou-{request.scope['server'][1]}"  # all ports of a host share its cookies
        offers = [
            request.query_params.get("token", ""),
            request.cookies.get(cookie, ""),
            request.headers.get("authorization", "").removeprefix("Bearer "),
        ]
        if any(compare_digest(offer.encode(), token.encode()) for offer in offers):
            return _cookie(cookie, token)
        # An invitation that has been used is no key any more, but its phone has the cookie.
        for key in request.query_params.get("key", ""), request.cookies.get(f"{cookie}-seat", ""):
            if _KEY.fullmatch(key) is not None and await self._knows(key):
                break
        else:
            raise Refusal(401, "needs_token")
        path, own_game = request.scope["path"], f"/api/games/{key.partition('-')[0]}"
        is_own = path.startswith(f"{own_game}/") or (request.method, path) == ("GET", own_game)
        if not (is_own or _FOR_GUESTS.fullmatch(path)):
            raise Refusal(403, "guests_may_not")
        request.scope["is_guest"] = True
        return _cookie(f"{cookie}-seat", key)

    async def _knows(self, key: str) -> bool:
        return await run_in_threadpool(self._is_seat_key, key)


def _cookie(name: str, value: str) -> dict[str, str]:
    return {"set-cookie": f"{name}={value}; Path=/; HttpOnly; SameSite=Strict"}


async def _body_in_time(request: Request) -> bytes:
    try:
        return await asyncio.wait_for(_body(request), BODY_SECONDS)
    except asyncio.TimeoutError:
        raise Refusal(408, "timed_out", seconds=BODY_SECONDS) from None


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            raise Refusal(413, "body_too_large", most=MOST_BYTES)
    return bytes(body)
