"""Results as files, pickles and tables, and checkpoints."""

import itertools
import json
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest

import shangyou as sy
from cli_support import record, refusal
from runs import GAME, answers, assert_same, endings

RUNS = {
    "climbing": lambda **how: sy.simulate(sy.game("zhengshangyou", allow=["trio"]), 300, **how),
    "tractor": lambda **how: sy.simulate(sy.game("tractor"), 50, "greedy", 2**64 - 1, **how),
    "matches": lambda **how: sy.simulate_matches(sy.game("shengji"), 12, seed=np.int64(3), **how),
    "empty": lambda **how: sy.simulate(GAME, 0, **how),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "结果 1"


def first_move(view):
    return view.legal_moves()[0]


def stop_past(limit):
    def progress(done):
        if done > limit:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("arrays", [True, False])
@pytest.mark.parametrize("name", RUNS)
def test_a_run_comes_back_from_a_file_a_pickle_and_a_checkpoint(name, arrays, path):
    run = RUNS[name](arrays=arrays)
    assert_same(run, pickle.loads(pickle.dumps(run)))
    for _ in ("fresh", "finished"):
        assert_same(run, RUNS[name](arrays=arrays, checkpoint=path))
    run.save(path)
    assert_same(run, sy.load(path))
    assert os.listdir(path.parent) == [path.name]
    if name != "empty":
        assert sy.load(path).replay(3).moves == run.replay(3).moves


def test_tables():
    run = sy.simulate(GAME, 20)
    table = run.to_pandas()
    assert (table.index.name, table.shape) == ("deal", (20, 9))
    assert table["payoffs_2"].tolist() == run.payoffs[:, 2].tolist()
    assert list(RUNS["matches"]().to_pandas()) == ["winner", "rounds", "length"]
    with pytest.raises(sy.Error, match="arrays=False"):
        sy.simulate(GAME, 20, arrays=False).to_pandas()


def test_damage_is_refused_or_harmless(path):
    run = sy.simulate(GAME, 20)
    run.save(path)
    whole = path.read_bytes()
    for at in range(0, len(whole), 13):
        path.write_bytes(whole[:at])
        with pytest.raises(sy.Error, match="damaged"):
            sy.load(path)
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x11]) + whole[at + 1 :])
        try:
            loaded = sy.load(path)
        except sy.Error:
            continue
        assert_same(run, loaded)


def test_no_flipped_bit_in_the_header_of_a_long_array_escapes(path):
    # A short array's checksum is tested as it is opened, but a long one's only at its end.
    sy.simulate(GAME, 2000).save(path)
    whole = path.read_bytes()
    start = whole.index(b"\x93NUMPY")
    for at, bit in itertools.product(range(start, start + 80), range(8)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << bit]) + whole[at + 1 :])
        with pytest.raises(sy.Error, match="damaged"):
            sy.load(path)


def rewrite(path, arrays=(), **changes):
    with np.load(path) as file:
        members = {**file, **dict(arrays)}
    members["shangyou"] = np.bytes_(json.dumps(json.loads(members["shangyou"].item()) | changes))
    with path.open("wb") as file:
        np.savez(file, **members)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "version 2"),
        ({"kind": "novel"}, "novel"),
        ({"fields": {}}, "damaged"),
        ({"arrays": {"winner": np.zeros(19, np.int32)}}, "damaged"),
        ({"arrays": {"winner": np.array([None] * 20)}}, "damaged"),
    ],
)
def test_files_that_cannot_be_read(changes, cause, path):
    sy.simulate(GAME, 20).save(path)
    rewrite(path, **changes)
    with pytest.raises(sy.Error, match=cause):
        sy.load(path)


def test_a_failed_save_leaves_the_old_file(path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    sy.simulate(GAME, 20).save(path)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        sy.simulate(GAME, 30).save(path)
    assert (sy.load(path).deals, os.listdir(path.parent)) == (20, [path.name])


@pytest.mark.parametrize("name", ["climbing", "matches"])
def test_an_interrupted_run_resumes_where_it_stopped(name, path):
    with pytest.raises(KeyboardInterrupt):
        RUNS[name](checkpoint=path, threads=1, progress=stop_past(1))
    kept, seen = len(sy.load(path).length), []
    run = RUNS[name](checkpoint=path, progress=seen.append)
    assert 1 < kept == seen[0] < seen[-1] == len(run.length)
    assert_same(run, RUNS[name]())


# Saves after every range, and dies at the given call of a step in saving.
KILLED = """
import os, pathlib, signal, sys, numpy, shangyou as sy
sy._runs.checkpoints._SAVE_SECONDS = sy._runs.checkpoints._WORK_PER_SAVE = 0
path, step, calls = sys.argv[1], sys.argv[2], iter(range(int(sys.argv[3])))
owner = {"write_array": numpy.lib.format, "fsync": os, "unlink": pathlib.Path}[step]
real = getattr(owner, step)
def fatal(*args, **options):
    if next(calls, None) is None:
        os.kill(os.getpid(), signal.SIGKILL)
    return real(*args, **options)
setattr(owner, step, fatal)
sy.simulate(sy.game("zhengshangyou"), 5000, threads=1, checkpoint=path)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_run_survives_sigkill_at_each_step_of_saving(path):
    kept = []
    for step, calls in [("fsync", 0), ("write_array", 12), ("fsync", 1), ("unlink", 1)]:
        command = [sys.executable, "-c", KILLED, path, step, str(calls)]
        assert subprocess.run(command, timeout=120).returncode == -9
        if path.exists():
            kept.append(sy.load(path).deals)
    assert 0 < kept[0] < kept[1] < kept[2] < 5000
    assert_same(sy.simulate(GAME, 5000, checkpoint=path), sy.simulate(GAME, 5000))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 1}, "seed 0, not 1"),
        ({"game": sy.game("zhengshangyou", players=4)}, "players 3, not 4"),
        ({"policies": "greedy"}, "policies"),
        ({"arrays": False}, "arrays"),
        ({"deals": 19}, "longer run"),
        ({"policies": lambda view: "pass"}, "policies"),
    ],
)
def test_a_different_run_is_refused(change, cause, path):
    sy.simulate(GAME, 20, checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(sy.Error, match=cause):
        sy.simulate(**{"game": GAME, "deals": 20, **change}, checkpoint=path)
    assert path.read_bytes() == before


def test_constraints_on_the_deals_belong_to_the_run(path):
    deals = GAME.deals(holds={0: "BR"})
    assert_same(sy.simulate(deals, 20, checkpoint=path), sy.simulate(deals, 20, checkpoint=path))
    for other in (GAME, GAME.deals(holds={1: "BR"})):
        with pytest.raises(sy.Error, match="different run"):
            sy.simulate(other, 20, checkpoint=path)


def test_a_checkpoint_leaves_other_files_alone(path):
    path.write_text("my notes")
    with pytest.raises(sy.Error, match="not a file of shangyou's"):
        sy.simulate(GAME, 20, checkpoint=path)
    assert path.read_text() == "my notes"


def test_a_function_is_stored_by_name(path):
    sy.simulate(GAME, 3, first_move, checkpoint=path)
    assert_same(sy.simulate(GAME, 6, first_move, checkpoint=path), sy.simulate(GAME, 6, first_move))
    with pytest.raises(sy.Error, match="only the names"):
        sy.load(path).replay(0)


def test_a_batch_of_solutions_resumes(path):
    states, seen = endings(30), []
    with pytest.raises(KeyboardInterrupt):
        sy.solve_many(states, threads=1, checkpoint=path, progress=stop_past(1))
    found = sy.solve_many(iter(endings(30)), checkpoint=path, progress=seen.append)
    assert 1 < seen[0] < 30
    assert answers(found) == answers(sy.solve_many(states))
    for other in ({"states": states[::-1]}, {"seat": 1}, {"node_limit": 5}):
        with pytest.raises(sy.Error, match="different run"):
            sy.solve_many(**{"states": states, **other}, checkpoint=path)
    with pytest.raises(sy.Error, match="different run"):
        sy.simulate(GAME, 30, checkpoint=path)


def test_the_command_line(path):
    command = "simulate zhengshangyou -n 200"
    plain = record(command)
    assert record(command, "--checkpoint", path) == plain
    assert "seed 0, not 1" in refusal(command, "--seed", 1, "--checkpoint", path)
    assert record(command, "--save", path) == plain
    assert_same(sy.load(path), sy.simulate(GAME, 200))
    for flag in ("--save", "--checkpoint"):
        assert "missing" in refusal("simulate puke -n 1000", flag, path.parent / "missing" / "run")
