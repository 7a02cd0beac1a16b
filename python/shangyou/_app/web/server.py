"""Listening."""

import secrets
import socket
from ipaddress import ip_address
from pathlib import Path

import uvicorn

from shangyou._app.web.app import create_app
from shangyou._app.web.guard import Access

_MOST_CONNECTIONS = 200


def access_at(address: str, host: str) -> Access:
    """For a socket bound to `address`, which the user gave as `host`."""
    if ip_address(address).is_loopback:
        return Access(frozenset([host.lower(), address]))
    machine = socket.gethostname().lower()
    names = frozenset([host.lower(), machine, f"{machine}.local"])
    return Access(names, secrets.token_urlsafe(16))


class Server:
    def __init__(self, host: str, port: int, folder: Path) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self._socket = socket.create_server((host, port), family=family)
        except TypeError as error:  # what a name that cannot be encoded raises
            raise OSError(f"cannot listen on {host!r}: {error}") from None
        # Connections inherit it. Without it, each answer's body waits for its head to be acked.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address, port, *_ = self._socket.getsockname()
        access = access_at(address, host)
        self.token = access.token
        if ip_address(address).is_unspecified:
            address = socket.gethostname()
        name = f"[{address}]" if ":" in address else address
        self.url = f"http://{name}:{port}/" + (f"?token={self.token}" if self.token else "")
        config = uvicorn.Config(
            create_app(folder, access, lambda: self._server.should_exit),
            log_level="error",
            access_log=False,  # a link's token would be in it
            proxy_headers=False,
            ws="none",
            lifespan="off",
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        self._server: uvicorn.Server = uvicorn.Server(config)

    def run(self) -> None:
        self._server.run([self._socket])
