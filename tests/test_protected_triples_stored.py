"""What release 0.2.0 stored under its looser `protect_triples` opens whole, and nothing newer may
hold such a follow. The fixtures' make.py says how they were made."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

import cli_support
import protected_samples as samples
import shangyou as sy
from protected_samples import MOVES, STRICT_MOVES, story
from web_support import serving

FIXTURES = Path(__file__).parent / "fixtures" / "0.2.0" / "protected_triples"
CONTENTS = json.loads((FIXTURES / "contents.json").read_text(encoding="utf-8"))
STRICT, LOOSE = samples.game(True), samples.game("loose")
TODAY = {"loose": samples.values("loose", MOVES), "strict": samples.values(True, STRICT_MOVES)}
BEFORE = {protect: samples.batch(protect)[1] for protect in (True, "loose")}


def unpickled(name):
    return pickle.loads((FIXTURES / f"{name}.pickle").read_bytes())


def from_data():
    data = json.loads((FIXTURES / "data.json").read_text())
    return {key: {name: sy.from_dict(it) for name, it in data[key].items()} for key in data}


@pytest.fixture(params=["pickle", "data"])
def stored(request):
    return unpickled("values") if request.param == "pickle" else from_data()


@pytest.mark.parametrize("key", TODAY)
def test_a_value_is_loose_only_if_its_moves_need_it(stored, key):
    assert stored[key] == TODAY[key]
    assert story(stored[key]["record"]) == CONTENTS[key]
    for name in ("view with history", "view with history from the trick"):
        assert stored[key][name].history == TODAY[key][name].history != ()


def test_a_match_keeps_its_later_rounds(stored):
    match, record = stored["match"].values()
    assert (match.rounds, match.game) == (2, samples.game("loose", 6))
    assert sy.Record(match) == record == sy.load_record(FIXTURES / "match.yaml")
    assert story(record) == CONTENTS["match"]


@pytest.mark.parametrize("key", TODAY)
def test_record_files(key):
    assert sy.load_record(FIXTURES / f"{key}.yaml") == TODAY[key]["record"]


def test_an_old_record_is_blamed_for_its_real_mistake():
    text = (FIXTURES / "loose.yaml").read_text().replace("- 1: 9S", "- 1: AS")
    with pytest.raises(sy.Error, match=r"move 6.*does not hold"):
        sy.record_from_text(text)


@pytest.mark.parametrize("key", TODAY)
def test_what_was_opened_can_be_stored_again(key):
    for value in TODAY[key].values():
        assert sy.from_dict(value.to_dict()) == pickle.loads(pickle.dumps(value)) == value
    assert sy.record_from_text(TODAY[key]["record"].to_text()) == TODAY[key]["record"]


def test_nothing_written_today_can_be_edited_to_hold_the_follow():
    record = sy.Record(STRICT.position(samples.HANDS), STRICT_MOVES[:2])
    with pytest.raises(sy.Error, match="pair of spades"):
        sy.record_from_text(record.to_text().replace(f"1: {STRICT_MOVES[1]}", f"1: {MOVES[1]}"))
    with pytest.raises(sy.Error, match="pair of spades"):
        sy.from_dict(record.to_dict() | {"moves": MOVES[:2]})
    load, (version, kind, game, _) = record.states()[-1].__reduce__()
    with pytest.raises(sy.Error, match="pair of spades"):
        load(version, kind, game, TODAY["loose"]["state"].arguments())


@pytest.mark.parametrize(("decks", "protect"), [(2, True), (3, False)])
def test_other_games_are_still_written_as_version_1(decks, protect):
    state = sy.game("tractor", decks=decks, protect_triples=protect).deal(0)
    assert state.to_dict()["shangyou"] == state.__reduce__()[1][0] == 1
    assert sy.Record(state).to_text().startswith("shangyou_record: 1\n")


def test_proofs_keep_the_rule_that_they_were_made_under():
    values = unpickled("values")
    solution, move_values = values["proofs"].values()
    fresh = sy.solve(BEFORE["loose"])
    assert (solution.state, solution.value) == (fresh.state, fresh.value)
    assert move_values == sy.move_values(BEFORE["loose"]) and MOVES[1] in move_values
    assert values["review"].record == TODAY["loose"]["record"]
    assert pickle.loads(pickle.dumps(sy.solve(BEFORE[True]))).state == BEFORE[True]


def test_a_json_line(tmp_path):
    old = json.loads((FIXTURES / "solve.jsonl").read_text())
    new = cli_support.record("solve -f", FIXTURES / "solve.jsonl")
    assert (new["position"], new["value"]) == (old["position"], old["value"])
    assert new["options"] == LOOSE.options

    today = cli_support.record("moves tractor -o decks=3 -o protect_triples=true", "3C;4C;5C;6C")
    for line in (today, {"game": "tractor", "options": today["options"]}):
        (path := tmp_path / "lines").write_text(json.dumps(line | {"position": old["position"]}))
        assert "pair of spades" in cli_support.refusal("solve -f", path)


def test_environments_go_on():
    pytest.importorskip("pettingzoo")
    after, within = unpickled("environments")
    (*_, last) = within.observe("player_1")["action_mask"].nonzero()[0]
    within.step(last)
    for table in (after, within):
        assert table.game_state.game == table.encoding.game == LOOSE
        assert table.observe("player_2")["action_mask"].any()


@pytest.mark.parametrize("name", ["from_state", "from_view"])
def test_a_random_run_replays_its_own_deals(name, tmp_path):
    (run := sy.load(FIXTURES / f"{name}.npz")).save(tmp_path / "again.npz")
    pickled = [unpickled("run")] if name == "from_state" else []
    for each in (run, sy.load(tmp_path / "again.npz"), *pickled):
        records = [each.replay(index) for index in range(each.deals)]
        assert [*map(story, records)] == CONTENTS[name]
        assert [record.states()[-1].points for record in records] == each.points.tolist()


def test_a_new_run_stays_strict(tmp_path):
    run = sy.simulate(BEFORE[True], 5, checkpoint=(path := tmp_path / "run.npz"))
    longer = sy.simulate(BEFORE[True], 9, checkpoint=path)
    assert {each.game for each in (pickle.loads(pickle.dumps(run)), longer, sy.load(path))} == {
        STRICT
    }


def test_a_checkpoint_is_finished_only_under_its_own_rule(tmp_path):
    path = shutil.copy(FIXTURES / "from_state.npz", tmp_path)
    with pytest.raises(sy.Error, match="protect_triples 'loose', not True"):
        sy.simulate(BEFORE[True], 40, seed=1, checkpoint=path)
    run = sy.simulate(BEFORE["loose"], 40, seed=1, checkpoint=path)
    assert run.points.tolist() == CONTENTS["longer run"]

    path = shutil.copy(FIXTURES / "batch.npz", tmp_path)
    with pytest.raises(sy.Error, match="different run"):
        sy.solve_many(samples.batch(True), checkpoint=path)
    solved = sy.solve_many(samples.batch("loose"), checkpoint=path)
    assert [solution.value for solution in solved] == CONTENTS["batch"]


def test_kept_games(tmp_path):
    pytest.importorskip("fastapi")
    shutil.copy(FIXTURES / "games.sqlite3", tmp_path)
    games = dict(CONTENTS["games"])
    early = f"games/{games.pop('before the follow')['id']}"
    with serving(tmp_path) as api:
        for kept in games.values():
            game = api.get(path := f"games/{kept['id']}")
            assert game["options"]["protect_triples"] == "loose"
            assert {*game["result"]} >= {*kept["result"]}
            text = api.send("GET", f"/api/{path}/record").text
            assert story(sy.record_from_text(text)) == CONTENTS["round"]
            assert (
                api.post(f"{path}/undo")["options"] == api.get(path)["options"] == game["options"]
            )

        assert api.get(early)["options"]["protect_triples"] is True
        assert api.refused(f"{early}/moves", move=CONTENTS["follow"])["code"] == "must_play_pairs"
        data = sy.Record(TODAY["loose"]["state"]).to_dict() | {"options": STRICT.options}
        del data["shangyou"]
        assert api.refused("position", position=data)["code"] == "must_play_pairs"
