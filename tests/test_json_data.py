"""Values go to plain JSON data and back, and data from a client is checked."""

import copy
import json
import random
from contextlib import suppress

import pytest

import shangyou as sy

TRACTOR = sy.game("tractor", failed_throw_penalty=10)
GAMES = [
    sy.game("doudizhu", ban=["four_singles"]),
    sy.game("zhengshangyou", players=4, pass_locks=True),
    sy.game("puke"),
    sy.game("shengji", players=6),
    TRACTOR,
    sy.game("paodekuai"),
    sy.game("guandan", level="7"),
]
ENDING = TRACTOR.position(["AH QH 3C", "KH 5H 4S", "TH 4C 5C", "4H 6H 9C"], trump="S", kitty="TD")
# A failed throw, then a revoke.
FOULS = sy.Record(ENDING, ["AH QH", "4S", "TH", "4H"], ["Mei", "小明", "No", "<b>"], revokes=[1])


def sent(value):
    data = value.to_dict()
    assert json.loads(json.dumps(data)) == data
    return sy.from_dict(json.loads(json.dumps(data)))


def match_after(moves, seed=2**64 - 1):
    match = sy.Match(TRACTOR, seed, 3)
    for _ in range(moves):
        match = match.after(match.choice())
    return match


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_position_of_a_deal(game):
    record = sy.replay(game, 0, "random", seed=1)
    assert (sent(game), sent(record)) == (game, record)
    for made, state in enumerate(record.states()):
        assert (sent(state), sent(state.view(1))) == (state, state.view(1))
        if made % 7 == 0 or state.is_over:
            view = record.view(made % game.players, made)
            assert (sent(view), sent(view).history) == (view, view.history)


def test_failed_throws_and_revokes():
    assert sent(FOULS) == FOULS
    view = FOULS.view(2)
    assert view.to_dict()["moves"][:2] == [["QH AH", "QH"], "revoke 4S"]
    assert (sent(view), sent(view).history) == (view, view.history)


def test_a_saved_run_keeps_a_failed_throw_in_its_views_history(tmp_path):
    view = sy.Record(ENDING, ["AH QH"]).view(1)
    sy.simulate(view, 5, "greedy").save(tmp_path / "run.npz")
    source = sy.load(tmp_path / "run.npz").source
    assert (source, source.history) == (view, view.history)


def test_a_match_goes_on_after_a_restart():
    match, phases = match_after(0), set()
    while not match.rounds:
        if match.phase not in phases or len(match.moves) % 20 == 0:
            assert sent(match) == match
            assert sent(match).choice("expert") == match.choice("expert")
            assert all(sent(match.view(seat)) == match.view(seat) for seat in range(4))
        phases.add(match.phase)
        match = match.after(match.choice())
    assert phases == {"naming", "burying", "playing"}
    assert sent(sy.Record(match)) == sy.Record(match)
    assert match.to_dict()["match"] == {
        "seed": "18446744073709551615",
        "index": "3",
        "open_bidding": True,
    }


def test_a_views_data_is_the_same_whatever_it_cannot_see():
    view = TRACTOR.deal(1).view((TRACTOR.deal(1).dealer + 1) % 4)
    assert all(world.view(view.seat).to_dict() == view.to_dict() for world in view.sample(20))


def test_version_1_as_it_was_written():
    head = {"shangyou": 1, "game": "doudizhu", "options": {"players": 2}}
    start = sy.game("doudizhu", players=2).position(["3A", "K"])
    state = {**head, "kind": "state", "position": {"hands": ["3A", "K"]}}
    assert sy.from_dict(state) == start
    record = {**state, "kind": "record", "moves": ["3"], "revokes": [], "names": ["a", "b"]}
    assert sy.from_dict(record) == sy.Record(start, ["3"], ["a", "b"])
    match = {"shangyou": 1, "kind": "match", "game": "tractor", "match": {"seed": "5"}}
    assert sy.from_dict(match) == sy.Match(sy.game("tractor"), 5, open_bidding=False)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"shangyou": 3}, "version 3, and this release reads up to 2"),
        ({"shangyou": True}, "'shangyou' must be a whole number"),
        ({"kind": "hand"}, "'kind' must be one of"),
        ({"kind": "view"}, "needs its 'view'"),
        ({"game": "bridge"}, "bridge"),
        ({"options": {"decks": 9}}, "decks"),
        ({"move": []}, "no key 'move'"),
        ({"position": {}}, "needs its 'hands'"),
        ({"position": {"hands": ["AH"] * 4, "trumps": "S"}}, "no key 'trumps'"),
        ({"position": {"hands": 4}}, "hands"),
        ({"moves": "AH"}, "'moves' must be a list"),
        ({"moves": ["AH", "KH", "KH"], "revokes": []}, "move 3"),
        ({"moves": ["AH"] * 100_001}, "at most 100,000"),
        ({"revokes": ["1"]}, "each of 'revokes'"),
        ({"names": ["Mei"]}, "a name for each"),
    ],
)
def test_bad_data_names_its_fault(change, message):
    with pytest.raises(sy.Error, match=message):
        sy.from_dict(FOULS.to_dict() | change)


def leaves(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from leaves(holder[key])


WRONG = {
    bool: [0, 1, "true", [True]],
    int: [True, False, 1.0, [1]],
    str: [True, 1.5, {"3": 1}],
    list: [True, 1, {}, {"a": 0}, {"5": 0}, {"trio": True}],
    dict: [True, 1, "", []],
    type(None): [True, False, 1.5, {}],
}


@pytest.mark.parametrize(
    "value",
    [
        FOULS,
        FOULS.states()[2],
        FOULS.view(2),
        match_after(3),
        match_after(3).view(0),
        sy.Match(TRACTOR, 1, first=1, dealer=1, levels=("3", "5"), open_bidding=True),
        sy.Match(sy.game("doudizhu"), 1, first=1).after("1").view(0),
        sy.game("zsy", pass_locks=True, players=4).position(
            ["", "5", "6", "7"], 3, to_beat="4", by=1, bombs=1, played="K"
        ),
        sy.replay(sy.game("doudizhu", spring=True), 0, "random").view(0, 5),
    ],
    ids=lambda value: type(value).__name__,
)
def test_every_field_refuses_every_wrong_type(value):
    data = value.to_dict()
    for holder, key in leaves(data):
        right = holder[key]
        for holder[key] in WRONG[type(right)]:
            with pytest.raises(sy.Error):
                sy.from_dict(data)
        holder[key] = right
    assert sy.from_dict(data) == value


def test_a_history_must_lead_to_its_view():
    data = FOULS.view(2).to_dict()
    with pytest.raises(sy.PositionError, match="does not lead"):
        sy.from_dict(data | {"moves": data["moves"][:-1]})


def test_spoiled_data_raises_only_our_error():
    rng = random.Random(1)
    spoilers = [None, True, -1, 2**70, 1.5, "", "x", "\ud800", [], [[]], [None], {}, {"0": "3"}]
    values = [TRACTOR, ENDING, FOULS, FOULS.view(2), match_after(3), match_after(3).view(0)]
    values += [GAMES[0].deal(1), sy.replay(GAMES[1], 0, "random").view(0, 5)]
    originals, accepted = [value.to_dict() for value in values], 0
    for _ in range(1500):
        root = [copy.deepcopy(rng.choice(originals))]
        holder, key = root, 0
        while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.9:
            holder = holder[key]
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = rng.choice(spoilers)
        with suppress(sy.Error):
            value = sy.from_dict(root[0])
            accepted += 1
            assert sent(value) == value
    assert 0 < accepted < 300


def test_records_as_text(tmp_path):
    FOULS.save(tmp_path / "game.yaml")
    text = FOULS.to_text()
    assert text == (tmp_path / "game.yaml").read_text(encoding="utf-8")
    for typed in (text, "\ufeff" + text.replace("\n", "\r\n")):
        assert sy.record_from_text(typed) == FOULS
    for bad, message in [("", "not a game record"), (text + "#" * 10**6, "at most 1,000,000")]:
        with pytest.raises(sy.Error, match=message):
            sy.record_from_text(bad)
    with pytest.raises(sy.Error, match="forbids"):
        sy.record_from_text(text + "# \ud800")
    with pytest.raises(TypeError, match="as text"):
        sy.record_from_text(text.encode())
