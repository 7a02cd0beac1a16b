"""Games against bots, and their store, through the HTTP API."""

import random
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

import shangyou as sy
from cli_support import refusal
from reference.match import DECK
from shangyou._app.web.bodies import NewGame
from shangyou._app.web.bot_game import BotGame
from shangyou._app.web.seat_view import describe
from web_support import faces, serving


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
