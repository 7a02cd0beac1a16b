"""An evening of games, alone and with other people, through the HTTP API."""

import json
import re
from collections import Counter

import pytest

import shangyou as sy
from shangyou._app.web import guard
from shangyou._app.web.rules_form import PRESETS
from test_web_guard import in_thread
from web_support import Person, shared_table, sit_down


def greedy(game):
    return str(sy.choose(sy.from_dict(game["view"]), "greedy"))


def play_round(people, watch=lambda games: None):
    """Gives each person's last sight of the game."""
    while True:
        games = {person.seat: person.get() for person in people}
        turn = games[people[0].seat]["turn"]
        if turn is None:
            return games
        watch(games)
        mover = next(person for person in people if person.seat == turn)
        mover.post("moves", move=greedy(games[turn]))


def alone(api, **asked):
    game = api.post("games", bots="greedy", **asked)
    return Person(api, game["id"], game["seat"], "")


def test_playing_again_keeps_the_totals_and_each_record(api):
    me, totals = alone(api, game="doudizhu", name="Mei"), Counter()
    assert me.refused("again")["code"] == "round_not_over"
    for number in range(1, 4):
        end = play_round([me])[0]
        text = api.send("GET", f"/api/games/{me.id}/record?round={number}").text
        *_, match = sy.record_from_text(text).iter_matches()
        totals.update(dict(enumerate(match.payoffs)))
        assert (end["totals"], end["games"]) == ([totals[seat] for seat in range(3)], number)
        me.post("again")
    summary = api.get(f"games/{me.id}/summary")
    assert summary["standing"].startswith(f"Mei {totals[0]:+}".replace("+0", "0"))
    assert api.send("GET", f"/api/games/{me.id}/record").text == text  # not the deal in progress


def test_dou_dizhu_shows_its_three_cards_and_how_the_stake_adds_up(api):
    for seed in range(40):
        me = alone(api, game="doudizhu", seed=seed, options={"spring": True})
        end = play_round([me])[0]
        stakes = [int(number) for number in re.findall(r"\d+", end["result"][0])]
        assert len(end["table"]["kitty"]) == 3 and max(map(abs, end["totals"])) == 2 * stakes[-1]
        if len(stakes) > 1:
            assert (
                stakes[1] == 2 * stakes[0]
                and f"× {stakes[-1] // stakes[0]}" in end["table"]["facts"]
            )
            return
    pytest.fail("no deal had a bomb")


def test_a_redeal_and_a_failed_throw_are_announced(api):
    def notices(game, move):
        return api.post(f"games/{game['id']}/moves", move=move)["notices"]

    games = (api.post("games", game="doudizhu", bots="expert", seed=seed) for seed in range(200))
    assert any("dealt again" in " ".join(notices(it, "pass")) for it in games if it["bids"])
    game = api.post(
        "games",
        game="tractor",
        bots="greedy",
        match=False,
        seed=1,
        seat=sy.game("tractor").deal(1).turn,
    )
    hand = game["table"]["seats"][game["seat"]]["hand"]
    lowest = [card["face"] for card in hand if card["trump"]][:3]
    assert "fails" in notices(game, " ".join(lowest))[0]


@pytest.mark.parametrize("name", ["tractor", "shengji", "guandan"])
def test_a_match_starts_at_any_level(api, name):
    game = api.post("games", game=name, bots="greedy", levels=["T", "T"])
    assert game["levels"] == ["T", "T"] and "level 10" in game["table"]["facts"]


def test_each_preset_is_a_game_that_is_known_by_its_name(api):
    words = api.get("about")["words"]
    for name in sy.game_names():
        for preset, options in {"usual": {}, **PRESETS.get(name, {})}.items():
            rules = api.post("rules", game=name, options=options)
            assert rules["preset"] == preset and f"preset.{preset}" in words
            assert len(rules["how_to_play"]) == 3
    assert api.post("rules", game="puke", options={"players": 3})["preset"] is None


@pytest.mark.parametrize("name", sy.game_names())
def test_each_person_sees_only_their_own_hand(api, name):
    people = shared_table(api, game=name, guests=[1])

    def watch(games):
        for seat, game in games.items():
            view = sy.from_dict(game["view"])
            assert Counter(
                card["face"] for card in game["table"]["seats"][seat]["hand"]
            ) == Counter(view.hand)
            for other, row in enumerate(game["table"]["seats"]):
                assert other == seat or sum(bool(card["face"]) for card in row["hand"]) <= 3
            assert [bool(it["key"]) for it in game["company"]["people"]] == [seat == 0, seat == 1]

    assert play_round(people, watch)[1]["result"]


def test_the_deal_stops_for_bids_at_fixed_times_whatever_the_hands(api):
    for _ in range(3):
        people, stops = shared_table(api, game="tractor", guests=[1, 2, 3]), []
        while (game := people[0].get())["phase"] == "naming":
            stops.append(sy.from_dict(game["view"]).sizes[game["turn"]])
            people[game["turn"]].post("moves", move="pass")
        assert stops[:9] == [9] * 4 + [18] * 4 + [25] and {*stops[8:]} == {25}


def test_a_seat_acts_only_for_itself(api):
    host, guest, other = shared_table(api, game="zhengshangyou", guests=[1, 2])
    waiting = next(it for it in (host, guest, other) if it.seat != host.get()["turn"])
    assert waiting.refused("moves", move="pass")["code"] == "not_to_move"
    for key in ("", f"{host.id}-{'0' * 32}", host.id, "上"):
        stranger = Person(api, host.id, 0, key)
        assert stranger.send("GET", "").error["code"] == "needs_seat"
        for route in ("advice", "undo", "seat"):
            assert stranger.refused(route)["code"] == "needs_seat"
    assert guest.send("GET", "/record").error["code"] == "round_not_over"
    for person, seat in [(guest, 0), (guest, 2), (host, 1)]:
        assert person.send("GET", "/qr", seat=seat).error["code"] == "not_your_seat"
        assert person.refused("seat", seat=seat, name="x")["code"] == "not_your_seat"
    assert guest.send("GET", "/qr", seat=1).headers["content-type"] == "image/svg+xml"
    assert api.refused("games", game="puke", guests=[1], seed=1)["facts"] == {"argument": "seed"}


def test_a_link_opens_its_own_game_and_nothing_else(tmp_path):
    with in_thread(tmp_path, guard.Access(token="secret")) as api:

        def dealt(**asked):
            body = {"game": "puke", "bots": "greedy", **asked}
            return json.loads(api.send("POST", "/api/games?token=secret", body).text)

        game, private = dealt(guests=[1]), dealt()["id"]
        id, invitation = game["id"], game["company"]["people"][1]["key"]
        invited = Person(api, id, 1, invitation)
        assert invited.send("GET", "").error["code"] == "needs_joining"
        key = sit_down(invited).key
        assert invited.send("GET", "", token="secret").error["code"] == "needs_seat"
        cookie = api.send("GET", f"/?key={key}").headers["set-cookie"].partition(";")[0]
        assert "secret" not in cookie
        assert api.send("GET", "/static/main.js", headers={"cookie": cookie}).status == 200
        assert json.loads(api.send("GET", f"/api/games/{id}?key={key}").text)["seat"] == 1
        closed = [
            ("GET", "/api/games"),
            ("POST", "/api/games"),
            ("POST", "/api/advise"),
            ("DELETE", f"/api/games/{id}"),
            ("GET", f"/api/games/{private}"),
        ]
        for method, path in closed:
            assert api.send(method, f"{path}?key={key}").error["code"] == "guests_may_not"
        assert api.send("GET", f"/api/games/{id}/../{private}?key={key}").status == 404
        for wrong in (invitation, key[:-1], f"{private}-{key.partition('-')[2]}", f"{private}-0"):
            assert api.send("GET", f"/?key={wrong}").error["code"] == "needs_token"


def test_hints_and_undo_need_everyones_consent(api):
    people = shared_table(api, game="zhengshangyou", guests=[1, 2])
    before = people[0].get()
    mover, second, third = (people[(before["turn"] + step) % 3] for step in range(3))
    assert mover.refused("advice")["code"] == "needs_consent"
    mover.post("hint")
    second.post("consent", agrees=True)
    assert mover.refused("advice")["code"] == "needs_consent"
    third.post("consent", agrees=True)
    assert second.refused("advice")["code"] == "needs_consent"
    move = mover.post("advice", time_limit=0.05)["moves"][0]["move"]
    made = mover.post("moves", move=move)
    assert second.refused("advice")["code"] == "needs_consent"
    mover.post("undo")
    second.post("consent", agrees=False)
    assert third.refused("consent", agrees=True)["code"] == "nothing_asked"
    assert mover.get()["table"] == made["table"]
    mover.post("undo")
    for person in (second, third):
        person.post("consent", agrees=True)
    assert people[0].get()["table"] == before["table"]


def test_a_bot_stands_in_until_the_person_comes_back(api):
    host, guest = shared_table(api, game="zhengshangyou", guests=[1])
    assert guest.refused("seat", seat=0, away=True)["code"] == "not_your_seat"
    host.post("seat", seat=1, away=True)
    assert host.refused("seat", seat=1, away=False)["code"] == "not_your_seat"
    play_round([host])
    guest.post("seat", away=False)
    assert host.post("again")["phase"] == "over"
    assert guest.post("again")["phase"] == "playing"


def test_a_game_that_has_not_changed_is_not_sent_again(api):
    people = shared_table(api, game="zhengshangyou", guests=[1])
    game = people[0].get()
    mover, other = people[game["turn"]], people[1 - game["turn"]]
    assert other.get(after=game["revision"]).keys() == {"id", "revision"}
    mover.post("moves", move=greedy(mover.get()))
    news = other.get(after=game["revision"])
    assert news["steps"][-1] == news["table"] and news["said"][0].startswith(f"Seat {mover.seat} p")


def test_handing_a_seat_to_a_bot_is_no_way_round_consent(api):
    host, guest = shared_table(api, game="doudizhu", match=False, guests=[1])
    host.post("moves", move=greedy(host.get()))
    host.post("seat", seat=1, away=True)
    for wish in ("undo", "hint"):
        assert host.post(wish)["company"]["awaited"] == [1]
    assert host.refused("advice")["code"] == "needs_consent"
    guest.post("seat", away=True)
    assert host.get()["may_advise"]
    assert not play_round([host])[0]["can_undo"]


def test_a_wish_lapses_when_its_person_leaves(api):
    host, guest = shared_table(api, game="doudizhu", match=False, guests=[1])
    for person in (host, guest):
        person.post("moves", move=greedy(person.get()))
    guest.post("undo")
    assert guest.post("seat", away=True)["company"]["asking"] is None


def test_a_redeal_is_told_however_late_and_is_in_the_record(api):
    people = shared_table(api, game="doudizhu", deals=2, guests=[1, 2])
    start = people[0].get()
    for move in ("pass", "pass", "pass", "1"):
        last = people[people[0].get()["turn"]]
        if move == "1":
            assert not any(person.get()["can_undo"] for person in people)
        last.post("moves", move=move)
    late = people[last.seat - 1].get(after=start["revision"])
    assert len(late["said"]) == 5 and "dealt again" in late["notices"][0]
    play_round(people)
    for person in people:
        person.post("next")
    record = sy.record_from_text(people[0].send("GET", "/record").text)
    assert record.states()[-1].phase == "dealing"  # so the next deck is not in it
    assert [*map(str, record.moves[:4])] == ["pass", "pass", "pass", "1"]
