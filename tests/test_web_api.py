"""The HTTP API answers as the library does."""

import json
import random
import re
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

import shangyou as sy
from cli_support import refusal
from reference.match import DECK
from shangyou._app.web.bodies import NewGame
from shangyou._app.web.bot_game import BotGame
from shangyou._app.web.seat_view import describe
from shengji_generators import rough_round
from web_support import position, serving

MANUAL = (Path(__file__).parents[1] / "docs/http.md").read_text(encoding="utf-8")
PUZZLE = position("doudizhu", ["KK5543", "225543"], {"players": 2})


def faces(cards):
    return [card["face"] for card in cards]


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


def move_on(api, game):
    move = sy.choose(sy.from_dict(game["view"]), "greedy")
    return api.post(f"games/{game['id']}/moves", move=str(move), revision=game["revision"])


def check_that_only_public_cards_show(game):
    """Each other hand is backs, but for the cards that the view knows it to hold."""
    view = sy.from_dict(game["view"])
    shown = getattr(view, "shown", ())
    public = Counter(card for part in shown for card in ([part] if isinstance(part, str) else part))
    for seat, place in enumerate(game["table"]["seats"]):
        if seat != game["seat"]:
            assert not Counter(filter(None, faces(place["hand"]))) - public
    assert not game["table"]["kitty"] or view.roles[0] == "landlord" or view.kitty
    assert not {"seed", "record", "decks"} & game.keys()


@pytest.mark.parametrize("name", sy.game_names())
def test_a_round_against_bots_hides_their_hands_and_leaves_a_record(api, name):
    game = api.post("games", game=name, bots="expert", seed=5, seat=1)
    early = api.send("GET", f"/api/games/{game['id']}/record")
    assert early.error["code"] == "round_not_over"
    while game["turn"] is not None:
        check_that_only_public_cards_show(game)
        game = move_on(api, game)
    assert game["result"]
    record = sy.record_from_text(api.send("GET", f"/api/games/{game['id']}/record").text)
    end = record.states()[-1]
    assert record.names[1] == "you"
    assert end.is_over == (game["phase"] == "over")
    if not end.is_over:
        assert (end.phase, end.rounds) == ("dealing", 1)  # so the next deal is not in it
        assert sorted(faces(game["table"]["kitty"])) == sorted(getattr(end.last_round, "kitty", ()))
        assert tuple(game["levels"]) == end.levels
        assert api.post(f"games/{game['id']}/next")["turn"] == 1


def test_replies_while_trump_is_named_depend_on_no_hidden_card(monkeypatch):
    """Seat 1 shows its first card, a 2. Which other bots could overbid, and when, must not show."""
    monkeypatch.setattr(
        sy,
        "choose",
        lambda view, *_, **__: "2S" if view.is_legal("2S") and view.seat == 1 else "pass",
    )
    own = ["3H"] * 2 + [rank + suit for suit in "CD" for rank in "3456789TJQK"] + ["R"]
    own[20], own[0] = "R", "2H"
    replies = []
    for seed in range(8):
        rest = list((Counter(DECK * 2) - Counter([*own, "2S"])).elements())
        random.Random(seed).shuffle(rest)
        piles = [own, ["2S", *rest[:24]], rest[24:49], rest[49:74], rest[74:]]
        monkeypatch.setattr(BotGame, "_dealt", lambda _, match, deck=piles: match.after_deal(deck))
        game = BotGame.start(NewGame(game="tractor", seed=0))
        first = describe(game, "", changes=99)
        game = BotGame(game.data())
        game.move("pass")
        replies.append([first, describe(game, "", changes=99)])
    assert replies[0][1]["steps"] and replies == [replies[0]] * 8


def test_a_person_is_asked_to_bid_only_for_a_new_choice(api):
    game, asked = api.post("games", game="tractor", bots="greedy", seed=1), 0
    while game["phase"] == "naming":
        assert len(game["bids"]) > 1 and game["can_undo"] == (asked > 0)
        game, asked = api.post(f"games/{game['id']}/moves", move="pass"), asked + 1
    assert 0 < asked < 8


def test_a_record_leaves_out_the_passes_of_seats_that_could_not_bid(api):
    game = api.post("games", game="tractor", bots="greedy", seed=1)
    while game["phase"] != "round_over":
        game = move_on(api, game)
    record = sy.record_from_text(api.send("GET", f"/api/games/{game['id']}/record").text)
    *stages, end = record.states()
    assert f"{end.last_round.points} points" in " ".join(game["result"])
    assert min(now.count_moves() for now in stages if now.phase == "naming") > 1


def test_each_level_is_an_opponent_with_a_name(api):
    names = set()
    for level in range(1, 9):
        game = api.post(
            "games", game="doudizhu", bots=f"level:{level}", seed=1, match=False, seat=1
        )
        for lang in ("en", "zh"):
            names.add(api.get(f"games/{game['id']}?lang={lang}")["table"]["seats"][0]["name"])
    assert len(names) == 16 and not any("level:" in name for name in names)


def test_the_view_against_bots_has_the_auction(api):
    game = api.post("games", game="doudizhu", bots="greedy", seed=1)
    while game["phase"] == "bidding":
        game = move_on(api, game)
    assert sy.from_dict(game["view"]).bids


def test_undo_returns_to_the_last_decision(api):
    start = api.post("games", game="puke", bots="expert", seed=2)
    later = move_on(api, start)
    assert api.post(f"games/{start['id']}/undo")["view"] == start["view"] != later["view"]
    assert api.refused(f"games/{start['id']}/undo")["code"] == "nothing_to_undo"


def test_a_bad_or_late_move_changes_nothing(api):
    start = api.post("games", game="puke", bots="greedy", seed=2)
    game, path = move_on(api, start), f"games/{start['id']}"
    assert api.refused(f"{path}/moves", move="pass", revision=0)["code"] == "game_changed"
    api.refused(f"{path}/moves", move="3Z")
    assert api.get(path) == game | {"steps": [], "said": []}


def test_counts_stay_hidden_until_they_are_announced(api):
    game = api.post("games", game="zhengshangyou", bots="greedy", seed=3, hide_counts=True)
    notes = set()
    while game["turn"] is not None:
        assert game["view"] is None
        for scene in [*game["steps"], game["table"]]:
            notes |= {seat["note"] for seat in scene["seats"][1:]}
        best = api.post(f"games/{game['id']}/advice", time_limit=0.01)["moves"][0]["move"]
        game = api.post(f"games/{game['id']}/moves", move="pass" if game["can_pass"] else best)
    counts = {int(note.split()[0]) for note in notes if "card" in note}
    assert "" in notes and max(counts) < sy.game("zhengshangyou").options["announce_below"]


def test_a_game_survives_a_restart(tmp_path):
    with serving(tmp_path) as api:
        game = move_on(api, api.post("games", game="tractor", bots="greedy", seed=1))
    with serving(tmp_path) as api:
        assert api.get(f"games/{game['id']}") == game | {"steps": [], "said": []}
        assert [kept["id"] for kept in api.get("games")["games"]] == [game["id"]]
        assert api.send("DELETE", f"/api/games/{game['id']}").status == 200
        assert api.get("games")["games"] == []


def test_a_store_of_a_later_version_is_left_alone(tmp_path):
    database = sqlite3.connect(tmp_path / "games.sqlite3")
    database.execute("PRAGMA user_version = 2")
    database.close()
    assert "version 2" in refusal("serve --port 0 --no-browser --folder", tmp_path)


@pytest.mark.parametrize(
    "damage",
    [
        "data = substr(data, 1, 40)",
        "data = NULL",
        "data = '[]'",
        "data = x'ff00', game = x'ff', updated = x'ff'",
        "data = json_remove(data, '$.bots')",
        "data = json_set(data, '$.seat', 7)",
        "data = json_set(data, '$.rounds_seen', 3)",
        "data = json_set(data, '$.record.moves', json('[\"R R\"]'))",
        "kind = 'real'",
        "revision = 'x'",
    ],
)
def test_a_damaged_game_is_named_and_can_be_deleted(api, folder, damage):
    id = api.post("games", game="doudizhu", bots="greedy", seed=1)["id"]
    with closing(sqlite3.connect(folder / "games.sqlite3")) as database, database:
        database.execute(f"UPDATE games SET {damage} WHERE id = ?", [id])
    for answer in (
        api.send("GET", f"/api/games/{id}"),
        api.send("POST", f"/api/games/{id}/undo", {}),
    ):
        assert (answer.status, answer.error["code"]) == (500, "damaged_game")
    assert id in [game["id"] for game in api.get("games")["games"]]
    assert api.send("DELETE", f"/api/games/{id}").status == 200


def played_out(state):
    moves = []
    while not state.is_over:
        moves.append(sy.choose(state.view(state.turn), "greedy"))
        state = state.after(moves[-1])
    return moves, state


def test_a_real_table_keeps_the_score_of_sheng_ji(api):
    start = sy.game("tractor").deal(4)
    moves, end = played_out(start)
    seat, kitty = start.dealer, str(start.kitty)
    deal = {"hand": f"{start.hands[seat]} {kitty}", "first": seat, "kitty": kitty}
    game = api.post("tables", game="tractor", seat=seat, deal=deal | {"trump": start.trump})
    assert Counter(faces(game["unseen"])) == Counter(start.view(seat).unseen)
    for move in moves:
        game = api.post(f"games/{game['id']}/moves", move=str(move))
    score = sy.Score(start.game, seat).after(end.points)
    assert game["next_deal"] == {"first": score.dealer, "levels": [*score.levels]}
    record = sy.record_from_text(api.send("GET", f"/api/games/{game['id']}/record").text)
    assert (record.start.hands, record.states()[-1].points) == (start.hands, end.points)
    following = api.post(f"games/{game['id']}/next", deal={"hand": str(start.hands[1])})
    assert (following["round"], following["turn"]) == (2, score.dealer)


@pytest.mark.parametrize(
    "game", [sy.game("guandan", level="9"), sy.game("paodekuai")], ids=lambda game: game.name
)
def test_a_real_table_follows_a_whole_deal_with_advice(api, game):
    start = game.deal(4)
    moves, end = played_out(start)
    deal = {"hand": str(start.hands[1]), "first": start.turn}
    table = api.post("tables", game=game.name, options=game.options, seat=1, deal=deal)
    path, advised = f"games/{table['id']}", False
    for move in moves:
        if table["turn"] == 1 and not advised:
            advised = api.post(f"{path}/advice", time_limit=0.1)["moves"]
        table = api.post(f"{path}/moves", move=str(move))
    assert advised and table["result"]
    assert sy.from_dict(table["view"]).finish_order[0] == end.finish_order[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_real_table_has_a_record_in_the_middle_of_a_round(api, seed):
    played = rough_round(sy.game("tractor").deal(seed), random.Random(seed))
    start, seat = played.start, (played.start.dealer + 1) % 4
    deal = {"hand": str(start.hands[seat]), "first": start.dealer, "trump": start.trump}
    path = f"games/{api.post('tables', game='tractor', seat=seat, deal=deal)['id']}"
    for made, move in enumerate(played.view(seat, 40)._unwound()[1], 1):
        api.post(f"{path}/moves", move=move if isinstance(move, str) else " > ".join(move))
        if made % 5 == 0:
            saved = sy.record_from_text(api.send("GET", f"/api/{path}/record").text)
            assert saved.view(seat) == played.view(seat, made)


def test_a_real_table_seats_the_landlord_anywhere_and_takes_the_leftovers(api):
    start = sy.game("doudizhu").deal(0)
    moves, end = played_out(start)
    assert end.finish_order[0] == 0  # so that two hands are left unseen
    game = api.post(
        "tables",
        game="doudizhu",
        seat=2,
        deal={"hand": str(start.hands[0]), "first": 2, "stake": 3},
    )
    for move in moves:
        game = api.post(f"games/{game['id']}/moves", move=str(move))
    assert game["totals"] == [3 * end.payoffs[seat] for seat in (1, 2, 0)]
    assert game["unknown_seats"] == [0, 1]
    path = f"games/{game['id']}"
    assert api.refused(f"{path}/leftovers", hands=["", "", ""])["code"] == "wrong_leftovers"
    assert api.post(f"{path}/leftovers", hands=[str(end.hands[1]), "", ""])["unknown_seats"] == []
    record = sy.record_from_text(api.send("GET", f"/api/{path}/record").text)
    assert record.start.hands == start.hands


def test_a_real_table_numbers_the_bids_from_the_landlord(api):
    deal = {"hand": str(sy.game("doudizhu").deal(0).hands[1]), "first": 2}
    game = api.post("tables", game="doudizhu", deal=deal | {"bids": [[1, "1分"], [2, "3"]]})
    kept = api.post(f"games/{game['id']}/moves", move=faces(game["unseen"])[0])
    assert [(seat, str(bid)) for seat, bid in sy.from_dict(kept["view"]).bids] == [
        (2, "1"),
        (0, "3"),
    ]
    assert sy.from_dict(api.post("tables", game="doudizhu", deal=deal)["view"]).bids is None
    for bids, code in [
        ([[0, "3"]], "wrong_bids"),
        ([[2, "1"]], "wrong_bids"),
        ([[0, "1"], [2, "3"]], "wrong_bids"),
        ([[1, "2"], [2, "1"]], "wrong_bids"),
        ([[2, "3"], [0, "pass"]], "wrong_bids"),
        ([[2, "four"]], "unknown_bid"),
        ([[5, "3"]], "not_a_seat"),
        ([[2]], "bad_request"),
    ]:
        assert api.refused("tables", game="doudizhu", deal=deal | {"bids": bids})["code"] == code


def test_a_real_table_knows_the_cards_that_named_trump(api):
    start = sy.game("tractor").deal(1)
    deal = {"hand": str(start.hands[1]), "trump": "H", "bids": [[3, "2H 2H"]]}
    game = api.post("tables", game="tractor", seat=1, deal=deal)
    view = sy.from_dict(game["view"])
    assert [(seat, str(bid)) for seat, bid in view.bids] == [(3, "2H 2H")]
    record = sy.record_from_text(api.send("GET", f"/api/games/{game['id']}/record").text)
    assert str(record.view(1).shown[3]) == "2H 2H"
    wrong = api.refused("tables", game="tractor", seat=1, deal=deal | {"trump": "S"})
    assert wrong["code"] == "trump_not_bid"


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
