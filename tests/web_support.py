"""A server on loopback, and requests to it."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode

import pytest


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str

    @property
    def error(self):
        return json.loads(self.text)["error"]


class Client:
    def __init__(self, port, process=None):
        self.port, self.url, self.process = port, f"http://127.0.0.1:{port}/", process

    def connect(self):
        return closing(HTTPConnection("127.0.0.1", self.port, timeout=100))

    def start(self, connection, method, path, body=None, headers=()):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = {"content-type": "application/json", **dict(headers)}
        connection.request(method, path, data, headers)

    def send(self, method, path, body=None, headers=()):
        with self.connect() as connection:
            self.start(connection, method, path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, dict(response.headers), response.read().decode())

    def _json(self, method, path, body=None):
        answer = self.send(method, f"/api/{path}", body)
        assert answer.status == 200, answer.text
        return json.loads(answer.text)

    def get(self, path):
        return self._json("GET", path)

    def post(self, path, /, **body):
        return self._json("POST", path, body)

    def refused(self, path, /, **body):
        answer = self.send("POST", f"/api/{path}", body)
        assert 400 <= answer.status < 500, answer.text
        return answer.error


@contextmanager
def serving(folder, port=0):
    """`shangyou serve` in a process of its own, which must log nothing."""
    command = [sys.executable, "-m", "shangyou", "serve", "--no-browser"]
    command += ["--port", str(port), "--folder", str(folder)]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command,
        stdout=pipe,
        stderr=pipe,
        encoding="utf-8",
        # A test run started in the background ignores SIGINT, and its children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            link = re.fullmatch(r"Open http://127\.0\.0\.1:(\d+)/\n", server.stdout.readline())
            assert link
            yield Client(int(link[1]), server)
        finally:
            server.kill()
        assert server.stderr.read() == ""


def chromium_path():
    """CI must have a browser, so that these tests cannot go unrun there."""
    path = shutil.which("chromium")
    if path is None:
        stop = pytest.fail if "CI" in os.environ else pytest.skip
        stop("needs chromium on the PATH")
    return path


def position(game, hands, options=None, moves=(), **keys):
    start = {"hands": hands, **keys}
    return {
        "kind": "record",
        "game": game,
        "options": options or {},
        "position": start,
        "moves": [*moves],
    }


class Person(NamedTuple):
    """One seat of a kept game. Its key is empty if it plays alone."""

    api: Client
    id: str
    seat: int
    key: str

    def _path(self, route, **query):
        return f"games/{self.id}{route}?{urlencode({'key': self.key, **query})}"

    def send(self, method, route, **query):
        return self.api.send(method, f"/api/{self._path(route, **query)}")

    def get(self, **query):
        return self.api.get(self._path("", **query))

    def post(self, route, /, **body):
        return self.api.post(self._path(f"/{route}"), **body)

    def refused(self, route, /, **body):
        return self.api.refused(self._path(f"/{route}"), **body)


def shared_table(api, **asked):
    """The host and the guests, who have all sat down."""
    game = api.post("games", bots="greedy", **asked)
    invited = [Person(api, game["id"], it["seat"], it["key"]) for it in game["company"]["people"]]
    return [*map(sit_down, invited)]


def sit_down(invited):
    people = invited.post("seat")["company"]["people"]
    return invited._replace(key=next(it["key"] for it in people if it["seat"] == invited.seat))


def faces(cards):
    return [card["face"] for card in cards]
