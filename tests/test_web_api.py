"""The HTTP API answers as the library does."""

import json
import re
from pathlib import Path

import pytest

import shangyou as sy
from web_support import position

MANUAL = (Path(__file__).parents[1] / "docs/http.md").read_text(encoding="utf-8")
PUZZLE = position("doudizhu", ["KK5543", "225543"], {"players": 2})


def test_the_manual_names_every_route(api):
    routes = api.get("openapi.json")["paths"]
    served = {f"{method.upper()} {path}" for path in routes for method in routes[path]}
    assert served == set(re.findall(r"^\| `((?:GET|POST|DELETE) \S+)`", MANUAL, re.MULTILINE))


def test_the_manuals_request_is_answered(api):
    path, body = re.search(r"curl localhost:8054/api/(\S+).*?-d '(.*?)'", MANUAL, re.S).groups()
    assert api.post(path, **json.loads(body))["verdict"] == "Seat 0 wins."


@pytest.mark.parametrize("name", sy.game_names())
def test_each_offered_choice_is_one_that_its_option_reads(api, name):
    rules = api.post("rules", game=name)
    assert rules["options"].keys() == sy.game(name).options.keys()
    for option, offer in rules["options"].items():
        is_list = isinstance(offer["value"], list)
        assert is_list or offer["value"] in offer["choices"]
        for choice in offer["choices"]:
            try:
                sy.game(name, **{option: [choice] if is_list else choice})
            except sy.RulesError as error:  # it may still clash with another option
                assert error.code not in ("not_a_choice", "out_of_range"), error


def test_solving_follows_the_moves(api):
    state = sy.game("doudizhu", players=2).position(["KK5543", "225543"])
    for moves in ([], ["KK"], ["4", "5"]):
        now, asked = state.after(*moves), PUZZLE | {"moves": moves}
        assert api.post("solve", position=asked)["value"] == sy.solve(now).value
        rows = api.post("move-values", position=asked)["moves"]
        expected = {str(move): value for move, value in sy.move_values(now).items()}
        assert {row["move"]: row["value"] for row in rows} == expected
        assert rows[0]["best"]
        assert sy.from_dict(api.post("position", position=asked)["state"]) == now


def test_the_stake_and_the_level_are_put_in_words(api):
    stake = position("doudizhu", ["33JJJJ", "4", "5"])
    answer = api.post("solve", position=stake, objective="payoff")
    assert (answer["value"], answer["best_move"]["move"]) == (4, "JJJJ")
    ending = position("tractor", ["AH", "5H", "3S", "4H"], trump="H", points=45)
    assert api.post("solve", position=ending)["verdict"] == (
        "The attackers finish with 45 points. The defenders hold, and rise one."
    )
    assert "庄家" in api.post("solve?lang=zh", position=ending)["verdict"]


def test_a_lost_puzzle_names_the_rules_that_would_win(api):
    lost = position("doudizhu", ["3456", "A"], {"players": 2})
    state = sy.game("doudizhu", players=2).position(["3456", "A"])
    expected = json.loads(json.dumps(sy.solve(state).winning_rules()))
    assert expected and api.post("winning-rules", position=lost)["rules"] == expected


def test_a_limit_gives_no_guess(api):
    deal = sy.game("tractor").deal(1).to_dict()
    answer = api.post("solve", position=deal, time_limit=0.05)
    assert (answer["exact"], answer["value"], answer["best_move"]) == (False, None, None)


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("solve", {}, "bad_request"),
        ("solve", {"position": PUZZLE, "time_limit": 61}, "bad_request"),
        ("solve", {"position": PUZZLE, "threads": 9}, "bad_request"),
        ("solve", {"position": {"kind": "game", "game": "puke"}}, "wrong_kind"),
        ("solve", {"position": PUZZLE | {"game": "bridge"}}, "unknown_game"),
        ("position", {"position": position("tractor", [""] * 4)}, "all_hands_empty"),
        ("solve", {"position": position("tractor", [""] * 4)}, "all_hands_empty"),
        ("games", {"game": "doudizhu", "bots": "@os:system"}, "bad_request"),
        ("games", {"game": "doudizhu", "bots": "level:9"}, "bad_request"),
        ("games", {"game": "doudizhu", "bots": "search:ours.net"}, "bad_request"),
        ("games", {"game": "doudizhu", "seat": 3}, "not_a_seat"),
        ("games/0123/moves", {"move": "3"}, "no_such_game"),
        ("nothing", {}, "no_such_route"),
    ],
)
def test_a_refusal_has_a_code_and_both_languages(api, path, body, code):
    english, chinese = api.refused(path, **body), api.refused(f"{path}?lang=zh", **body)
    assert english["code"] == chinese["code"] == code
    assert english["message"].isascii() and not chinese["message"].isascii()


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"\xff", b"[" * 100_000, b'{"game": "\\ud800"}', b'{"game": NaN}']
)
def test_broken_json_is_refused(api, body):
    assert api.send("POST", "/api/rules", body).status == 400


def test_the_language_follows_the_browser(api):
    for header, code in [("zh-CN,zh;q=0.9,en;q=0.8", "zh"), ("fr,en;q=0.5,zh;q=0.1", "en")]:
        answer = api.send("GET", "/api/about", headers={"accept-language": header})
        assert json.loads(answer.text)["lang"] == code


def test_a_review_of_three_sides_is_by_place_and_takes_a_seed(api):
    record = position("zhengshangyou", ["3468QA", "5799K2", "45TJJA"], moves=["3"])
    (expected,) = sy.review(sy.from_dict({"shangyou": 1, **record}), None, seed=1).rows
    review = api.post("review", record=record, seed=1, time_limit=60)
    (row,) = review["rows"]
    assert (row["place"], row["telling"]) == (expected.place, False)
    assert re.fullmatch(r"place \d\.\d ± 0\.\d", row["value"])
    assert "expected place" in review["summary"]


def test_a_review_takes_a_file_or_its_data(api):
    record = sy.from_dict({"shangyou": 1, **PUZZLE, "moves": ["KK", "22"]})
    for given in (record.to_text(), record.to_dict()):
        rows = api.post("review", record=given)["rows"]
        assert [row["mistake"] for row in rows] == [row.mistake for row in sy.review(record).rows]
        assert "Mistake. With 4 or 5: Seat 0 wins. It is punished by: 2 2;" in rows[0]["comment"]
