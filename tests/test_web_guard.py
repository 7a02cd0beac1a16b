"""Who may reach the server, and what a request may cost. Everything here is on loopback."""

import json
import signal
import socket
import threading
from contextlib import ExitStack, contextmanager

import pytest
import uvicorn

import shangyou as sy
from shangyou._app.web import analysis, guard, work
from shangyou._app.web.app import create_app
from shangyou._app.web.server import Server, access_at
from web_support import Client, position, serving

HARD = {"position": sy.game("tractor").deal(1).to_dict(), "time_limit": 60}
EASY = {"position": position("doudizhu", ["3", "4", "5"])}


@contextmanager
def in_thread(folder, access):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = uvicorn.Config(create_app(folder, access), lifespan="off", log_config=None)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield Client(listener.getsockname()[1])
        finally:
            server.should_exit = True
            thread.join()


@pytest.mark.parametrize(
    "host", ["example.test", "localhost.example.test", "127.0.0.1.example.test", "192.0.2.1", ""]
)
def test_a_foreign_host_header_is_refused(api, host):
    answer = api.send("GET", "/api/about", headers={"host": host})
    assert (answer.status, answer.error["code"]) == (403, "foreign_host")


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]:8054"])
def test_the_names_of_loopback_are_known(api, host):
    assert api.send("GET", "/", headers={"host": host}).status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://example.test"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site", "sec-fetch-dest": "document"},
    ],
)
def test_another_site_cannot_call(api, headers):
    answer = api.send("POST", "/api/games", {"game": "puke"}, headers)
    assert (answer.status, answer.error["code"]) == (403, "other_site")
    assert api.get("games")["games"] == []


def test_another_site_may_link_to_the_page_but_not_frame_it(api):
    elsewhere = {"sec-fetch-site": "cross-site"}
    page = api.send("GET", "/", headers=elsewhere | {"sec-fetch-dest": "document"})
    assert page.status == 200
    assert page.headers["content-security-policy"].startswith("default-src 'self'")
    assert api.send("GET", "/", headers=elsewhere | {"sec-fetch-dest": "iframe"}).status == 403


@pytest.mark.parametrize("path", ["/static/../app.py", "/static/..%2Fapp.py", "/docs", "/static/"])
def test_only_the_assets_are_served(api, path):
    assert api.send("GET", path).status == 404


def test_only_loopback_needs_no_token():
    assert access_at("127.0.0.1", "localhost").token == access_at("::1", "::1").token == ""
    tokens = {access_at(address, address).token for address in ("0.0.0.0", "::", "192.0.2.1")}
    assert len(tokens) == 3 and min(map(len, tokens)) >= 20


def test_a_token_is_taken_from_the_link_a_cookie_or_a_header(tmp_path):
    with in_thread(tmp_path, guard.Access(token="secret")) as api:
        for path in ("/", "/api/games", "/static/main.js", "/?token=secre", "/?token=%E4%B8%8A"):
            assert api.send("GET", path).error["code"] == "needs_token"
        cookie = api.send("GET", "/?token=secret").headers["set-cookie"]
        assert "HttpOnly" in cookie and "SameSite=Strict" in cookie
        for headers in ({"cookie": cookie.partition(";")[0]}, {"authorization": "Bearer secret"}):
            assert api.send("GET", "/api/games", headers=headers).status == 200
        foreign = api.send("GET", "/?token=secret", headers={"host": "example.test"})
        assert foreign.error["code"] == "foreign_host"


def test_a_large_body_is_refused(api):
    answer = api.send("POST", "/api/review", {"record": "#" * guard.MOST_BYTES})
    assert (answer.status, answer.error["code"]) == (413, "body_too_large")


def test_a_body_that_never_comes_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "BODY_SECONDS", 0.05)
    with in_thread(tmp_path, guard.Access()) as api:
        assert api.send("POST", "/api/rules", b"{", {"content-length": "9"}).status == 408


def test_work_past_its_time_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(work, "SPARE_SECONDS", 0.1 - 2 * HARD["time_limit"])
    with in_thread(tmp_path, guard.Access()) as api:
        assert api.send("POST", "/api/solve", HARD).error["code"] == "timed_out"


def first_of(api, status):
    """Asks an easy question until the answer has this status: far sooner than HARD's limit."""
    answers = (api.send("POST", "/api/solve", EASY) for _ in range(15))
    return next((answer for answer in answers if answer.status == status), None)


def test_hard_searches_freeze_nothing_and_end_when_their_clients_go(api):
    with ExitStack() as connections:
        for _ in range(work.SEARCHES):
            api.start(connections.enter_context(api.connect()), "POST", "/api/solve", HARD)
        while (answer := api.send("POST", "/api/solve", EASY)).status == 200:
            pass  # until they have all begun
        assert answer.error["code"] == "busy"
        assert api.post("position", **EASY)["turn"] == 0
    assert first_of(api, 200)


def test_ctrl_c_ends_a_search_with_a_refusal_and_no_traceback(tmp_path):
    with serving(tmp_path) as api, api.connect() as connection:
        api.start(connection, "POST", "/api/solve", HARD)
        api.get("about")  # so the server has taken the search
        api.process.send_signal(signal.SIGINT)
        response = connection.getresponse()
        assert (response.status, json.load(response)["error"]["code"]) == (503, "stopping")
        assert api.process.stderr.read().split() == ["interrupted"]


def test_ctrl_c_refuses_a_request_whose_body_is_still_coming(tmp_path):
    with serving(tmp_path) as api, api.connect() as connection:
        api.start(connection, "POST", "/api/solve", b"{", {"content-length": "100"})
        api.get("about")
        api.process.send_signal(signal.SIGINT)
        assert json.load(connection.getresponse())["error"]["code"] == "stopping"
        assert "Traceback" not in api.process.stderr.read()


def test_a_fault_of_the_server_is_told_in_json(tmp_path, monkeypatch):
    monkeypatch.setattr(analysis, "rules_form", lambda game: 1 / 0)
    with in_thread(tmp_path, guard.Access()) as api:
        answer = api.send("POST", "/api/rules", {"game": "puke"})
    assert (answer.status, answer.error["code"]) == (500, "server_fault")


def test_connections_do_not_hold_back_small_answers(tmp_path):
    with (
        Server("127.0.0.1", 0, tmp_path)._socket as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
