"""What release 0.1.0 stored opens whole. fixtures/0.1.0/make.py says how the files were made."""

import json
import pickle
import shutil
import subprocess
import sys
from hashlib import sha256
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure

import release_samples as samples
import shangyou as sy
from cli_support import records

FIXTURES = Path(__file__).parent / "fixtures" / "0.1.0"
CONTENTS = json.loads((FIXTURES / "contents.json").read_text())


def files(folder, pattern="*", but=None):
    names = sorted(f"{folder}/{path.name}" for path in (FIXTURES / folder).glob(pattern))
    return pytest.mark.parametrize("name", [name for name in names if name != but])


def unpickled(name):
    return pickle.loads((FIXTURES / name).read_bytes())


def json_lines(name):
    return [json.loads(line) for line in (FIXTURES / name).read_text("utf-8").splitlines()]


def assert_holds(value, expected, where):
    """The value has all that 0.1.0's had. Only attributes and a game's options may be added."""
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


def test_no_file_is_missing():
    found = [path for path in FIXTURES.glob("*/*") if path.parent.name != "__pycache__"]
    assert {path.relative_to(FIXTURES).as_posix() for path in found} == set(CONTENTS)


@files("records")
def test_a_record_opens_and_saves_again(name, tmp_path):
    record = sy.load_record(FIXTURES / name)
    assert_holds(record, CONTENTS[name], name)
    record.save(tmp_path / "again.yaml")
    assert sy.load_record(tmp_path / "again.yaml") == record


def test_a_saved_game_resumes(tmp_path):
    path = shutil.copy(FIXTURES / "records/played.yaml", tmp_path)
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


def test_a_stored_study_knows_what_to_plot():
    def bars(study):
        return [bar.get_bbox().bounds for bar in study.plot(ax=Figure().subplots()).patches]

    expected = bars(sy.pattern_frequencies(samples.TRACTOR, 200, seed=1))
    assert expected
    assert bars(sy.load(FIXTURES / "results/patterns.npz")) == expected
    assert bars(unpickled("pickles/patterns.pickle")) == expected


@files("checkpoints", but="checkpoints/batch.npz")
def test_a_half_done_run_opens_and_resumes(name, tmp_path):
    assert_holds(sy.load(FIXTURES / name), CONTENTS[name], name)
    kind = Path(name).stem
    simulate, source, trials, keywords = samples.RUNS[kind]
    path, done = shutil.copy(FIXTURES / name, tmp_path), []
    resumed = simulate(source, trials, "random", checkpoint=path, progress=done.append, **keywords)
    assert done[0] == trials // 2
    for run in (resumed, sy.load(path), simulate(source, trials, "random", **keywords)):
        assert_holds(run, CONTENTS[f"results/run_{kind}.npz"], name)


def test_a_half_done_batch_resumes(tmp_path):
    name = "checkpoints/batch.npz"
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


def test_pickled_functions_and_classes_are_the_public_ones():
    named = unpickled("names.pickle")
    assert ("shangyou", "simulate") in named
    for (module, name), value in named.items():
        assert value is getattr(import_module(module), name), name


def test_pickles_keep_what_no_attribute_shows():
    assert [str(move) for move in unpickled("pickles/solution.pickle").line] == ["A", "pass", "3"]
    values = unpickled("pickles/move_values.pickle")
    assert (values["4"], values["k k"]) == (1, 0)
    assert unpickled("pickles/hand_shengji.pickle") == samples.THROW.hands[2]
    record = sy.load_record(FIXTURES / "records/match.yaml")
    assert sy.Record(unpickled("pickles/match.pickle"), names=record.names) == record
    assert len(record.revokes) == 1


@pytest.mark.parametrize(
    ("name", "game", "steps"),
    [("environment", samples.HOUSE, 5), ("environment_midmove", samples.TRACTOR, 1)],
)
def test_a_pickled_environment_plays_on(name, game, steps):
    old, new = unpickled(f"pickles/{name}.pickle"), samples.environment(game, steps)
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
