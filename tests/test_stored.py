"""What releases 0.1.0 and 0.2.0 stored opens whole. fixtures/make.py made the files."""

import json
import pickle
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure

import release_samples as samples
import shangyou as sy
from cli_support import records
from release_samples_0_2 import kept_game, play

FIXTURES = Path(__file__).parent / "fixtures"
RELEASES = ("0.1.0", "0.2.0")
CONTENTS = {
    f"{release}/{name}": held
    for release in RELEASES
    for name, held in json.loads((FIXTURES / release / "contents.json").read_text()).items()
}
each_release = pytest.mark.parametrize("release", RELEASES)


def files(folder, but=None):
    names = [name for name in CONTENTS if Path(name).parent.name == folder]
    return pytest.mark.parametrize("name", [name for name in names if Path(name).name != but])


def unpickled(name):
    return pickle.loads((FIXTURES / name).read_bytes())


def json_lines(name):
    return [json.loads(line) for line in (FIXTURES / name).read_text("utf-8").splitlines()]


def assert_holds(value, expected, where):
    """It has all that the stored value had. Only attributes and options may be added."""
    if isinstance(expected, float):
        assert value == pytest.approx(expected, rel=1e-12, nan_ok=True), where
    elif isinstance(expected, list):
        assert len(value) == len(expected), where
        for index, item in enumerate(value):
            assert_holds(item, expected[index], f"{where}[{index}]")
    elif isinstance(expected, dict):
        for aspect, part in expected.items():
            assert_aspect(value, aspect, part, where)
    else:
        assert (type(value), value) == (type(expected), expected), where


def assert_aspect(value, aspect, expected, where):
    match aspect:
        case "class":
            assert isinstance(value, getattr(sy, expected)), where
        case "code":
            assert value == eval(expected, {"sy": sy}), where
        case "text":
            assert str(value) == expected, where
        case "items":
            assert_holds(list(value), expected, where)
        case "pairs" if where.endswith(".options"):
            assert_holds([(key, value[key]) for key, _ in expected], expected, where)
        case "pairs":
            assert_holds(list(value.items()), expected, where)
        case "attributes":
            for name, part in expected.items():
                assert_holds(getattr(value, name), part, f"{where}.{name}")
        case "dtype":
            assert value.dtype == expected, where
        case "shape":
            assert value.shape == tuple(expected), where
        case "cells":
            assert value.tolist() == expected, where
        case "sha256":
            assert sha256(value.tobytes()).hexdigest() == expected, where
        case _:
            raise AssertionError(f"{where} has the unknown aspect {aspect}")


@files("records")
def test_a_record_opens_and_saves_again(name, tmp_path):
    record = sy.load_record(FIXTURES / name)
    assert_holds(record, CONTENTS[name], name)
    record.save(tmp_path / "again.yaml")
    assert sy.load_record(tmp_path / "again.yaml") == record


@each_release
def test_a_saved_game_resumes(release, tmp_path):
    path = shutil.copy(FIXTURES / release / "records/played.yaml", tmp_path)
    before = sy.load_record(path)
    command = [sys.executable, "-m", "shangyou", "play", "--resume", path]
    subprocess.run(command, input=b"auto\n", capture_output=True, check=True, timeout=120)
    after = sy.load_record(path)
    assert (after.start, after.names) == (before.start, before.names)
    assert len(after.moves) > len(before.moves)
    assert after.moves[: len(before.moves)] == before.moves


@files("results")
def test_a_result_opens_and_saves_again(name, tmp_path):
    result = sy.load(FIXTURES / name)
    assert_holds(result, CONTENTS[name], name)
    result.save(tmp_path / "again.npz")
    assert_holds(sy.load(tmp_path / "again.npz"), CONTENTS[name], name)


@each_release
def test_a_stored_study_knows_what_to_plot(release):
    def bars(study):
        return [bar.get_bbox().bounds for bar in study.plot(ax=Figure().subplots()).patches]

    expected = bars(sy.pattern_frequencies(samples.TRACTOR, 200, seed=1))
    assert expected
    assert bars(sy.load(FIXTURES / release / "results/patterns.npz")) == expected
    assert bars(unpickled(f"{release}/pickles/patterns.pickle")) == expected


@files("checkpoints", but="batch.npz")
def test_a_half_done_run_opens_and_resumes(name, tmp_path):
    assert_holds(sy.load(FIXTURES / name), CONTENTS[name], name)
    release, kind = Path(name).parts[0], Path(name).stem
    simulate, source, trials, keywords = samples.RUNS[kind]
    path, done = shutil.copy(FIXTURES / name, tmp_path), []
    resumed = simulate(source, trials, "random", checkpoint=path, progress=done.append, **keywords)
    assert done[0] == trials // 2
    for run in (resumed, sy.load(path), simulate(source, trials, "random", **keywords)):
        assert_holds(run, CONTENTS[f"{release}/results/run_{kind}.npz"], name)


@each_release
def test_a_half_done_batch_resumes(release, tmp_path):
    name = f"{release}/checkpoints/batch.npz"
    path, done, stored = shutil.copy(FIXTURES / name, tmp_path), [], CONTENTS[name]
    limits = samples.BATCH_LIMITS
    resumed = sy.solve_many(samples.BATCH, checkpoint=path, progress=done.append, **limits)
    assert 0 < done[0] == len(stored) < len(resumed)
    assert_holds(resumed[: len(stored)], stored, name)
    fresh = sy.solve_many(samples.BATCH, **limits)
    assert [each.value for each in resumed] == [each.value for each in fresh]


@files("lines")
def test_json_lines_are_read_back(name):
    answers = records("solve --brief --node-limit 100 --file", FIXTURES / name)
    games = [sy.game(answer["game"], **answer["options"]) for answer in answers]
    states = [game.position(**each["position"]) for game, each in zip(games, answers, strict=True)]
    assert_holds(states, CONTENTS[name]["states"], name)


@files("lines")
def test_commands_still_write_what_their_lines_held(name):
    free_to_change = {"nodes", "best_move", "line"}
    for old, new in zip(json_lines(name), records(CONTENTS[name]["command"]), strict=True):
        assert old.keys() <= new.keys()
        assert old.pop("options").items() <= new["options"].items()
        for key in old.keys() - free_to_change:
            assert new[key] == old[key], key


@files("pickles")
def test_a_pickle_opens_and_pickles_again(name):
    value = unpickled(name)
    assert_holds(value, CONTENTS[name], name)
    assert_holds(pickle.loads(pickle.dumps(value)), CONTENTS[name], name)


@each_release
def test_pickles_keep_what_no_attribute_shows(release):
    assert [str(move) for move in unpickled(f"{release}/pickles/solution.pickle").line] == [
        "A",
        "pass",
        "3",
    ]
    values = unpickled(f"{release}/pickles/move_values.pickle")
    assert (values["4"], values["k k"]) == (1, 0)
    assert unpickled(f"{release}/pickles/hand_shengji.pickle") == samples.THROW.hands[2]
    record = sy.load_record(FIXTURES / release / "records/match.yaml")
    assert sy.Record(unpickled(f"{release}/pickles/match.pickle"), names=record.names) == record
    assert len(record.revokes) == 1


@pytest.mark.parametrize(
    ("name", "game", "steps"),
    [("environment", samples.HOUSE, 5), ("environment_midmove", samples.TRACTOR, 1)],
)
@each_release
def test_a_pickled_environment_plays_on(release, name, game, steps):
    old, new = unpickled(f"{release}/pickles/{name}.pickle"), samples.environment(game, steps)
    for agent in new.agent_iter():
        np.testing.assert_equal(old.last(), new.last())
        assert old.action_space(agent) == new.action_space(agent)
        assert old.observation_space(agent) == new.observation_space(agent)
        seen, _, over, *_ = new.last()
        for each in (old, new):
            each.step(None if over else int(seen["action_mask"].argmax()))
    assert old.game_state == new.game_state
    old.reset()
    assert old.game_state == game.deal(9, 2)


@files("data")
def test_json_data_is_the_value_that_was_pickled_beside_it(name):
    value = sy.from_dict(json.loads((FIXTURES / name).read_text()))
    pickled = unpickled(name.replace("data/", "pickles/").replace(".json", ".pickle"))
    assert_holds(value, CONTENTS[name], name)
    assert value == pickled == sy.from_dict(value.to_dict())
    assert getattr(value, "history", None) == getattr(pickled, "history", None)


@pytest.mark.parametrize("name", ["from_state", "from_view", "opened_by_policy", "of_auctions"])
def test_a_random_run_replays_its_deals(name):
    run = sy.load(FIXTURES / f"0.2.0/results/run_{name}.npz")
    assert [len(run.replay(index).moves) for index in range(4)] == run.length[:4].tolist()


KEPT_GAMES = CONTENTS["0.2.0/web/games.sqlite3"]


@pytest.fixture(scope="module")
def folder(folder):
    shutil.copy(FIXTURES / "0.2.0/web/games.sqlite3", folder)
    return folder


@pytest.mark.parametrize("name", KEPT_GAMES)
def test_a_kept_game_opens_and_goes_on(name, api):
    old = dict(KEPT_GAMES[name])
    new, path = kept_game(api, old["id"]), f"games/{old['id']}"
    for key, read in [("view", sy.from_dict), ("record", sy.record_from_text)]:
        if old.get(key):
            assert read(new[key]) == read(old.pop(key)), key
    assert old.items() <= new.items()
    if old["kind"] == "bots" and new.get("view"):
        assert play(api, new, 1)["revision"] == old["revision"] + 1
    if old["can_undo"]:
        before = kept_game(api, old["id"])
        api.post(f"{path}/undo")
        assert kept_game(api, old["id"]) | {"revision": before["revision"]} != before
