"""A checkpoint among other runs, other releases and other files."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import shangyou as sy
from runs import GAME, assert_same
from shangyou._runs import storage

TESTS = Path(__file__).parent
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, links and SIGKILL")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run"


@posix_only
def test_a_second_run_in_this_process_is_refused_by_any_name(path):
    link, tries = path.with_name("link"), []
    link.symlink_to(path)

    def progress(done):
        for name in (path, link):
            with pytest.raises(sy.Error, match="another run is using"):
                sy.simulate(GAME, 5000, checkpoint=name)
        tries.append(sy.simulate(GAME, 5, checkpoint=path.with_name("other")))

    sy.simulate(GAME, 20, checkpoint=path, progress=progress)
    assert tries
    assert sy.load(path).deals == 20
    assert sorted(os.listdir(path.parent)) == ["link", "other", "run"]


# Stalls in mid-run, with a forked child that lives until its input ends. The child speaks, since it
# shares the lock until its fork has returned.
STALLED = """
import os, sys, shangyou as sy
def progress(done):
    if os.fork() == 0:
        print("running", flush=True)
    sys.stdin.read()
    os._exit(0)
sy.simulate(sy.game("zhengshangyou"), 10, checkpoint=sys.argv[1], progress=progress)
"""


@posix_only
def test_another_process_holds_it_only_until_killed(path):
    command = [sys.executable, "-c", STALLED, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        assert first.stdout.readline() == b"running\n"
        before = path.read_bytes()
        with pytest.raises(sy.Error, match="another run is using"):
            sy.simulate(GAME, 50, checkpoint=path)
        assert path.read_bytes() == before
        first.send_signal(signal.SIGKILL)
        first.wait()
        assert_same(sy.simulate(GAME, 50, checkpoint=path), sy.simulate(GAME, 50))
    assert os.listdir(path.parent) == [path.name]


@posix_only
def test_a_file_system_without_locks_still_keeps_a_checkpoint(path, monkeypatch):
    def refuse(file, operation):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", refuse)
    sy.simulate(GAME, 20, checkpoint=path)
    assert os.listdir(path.parent) == [path.name]
    assert sy.load(path).deals == 20


def save_array(path):
    with path.open("wb") as file:
        np.savez(file, mine=np.arange(3))


@pytest.mark.parametrize(
    "write",
    [
        Path.touch,
        save_array,
        sy.replay(GAME, 0).save,
        sy.pattern_frequencies(GAME, 10).save,
        sy.simulate_matches(sy.game("shengji"), 1).save,
    ],
    ids=["empty", "array", "record", "study", "matches"],
)
def test_a_file_that_holds_something_else_is_left_alone(write, path):
    write(path)
    before = path.read_bytes()
    for run in (lambda **how: sy.simulate(GAME, 5, **how), lambda **how: sy.solve_many([], **how)):
        with pytest.raises(sy.Error, match=r"different run|not a file of shangyou's"):
            run(checkpoint=path)
    assert (path.read_bytes(), os.listdir(path.parent)) == (before, [path.name])


LATER_RELEASE = """
import json, sys, types
sys.modules["shangyou._version"] = types.SimpleNamespace(__version__="7.0.0")
import release_samples as samples, shangyou as sy

resumed = {}
for name, (simulate, source, trials, keywords) in samples.RUNS.items():
    path, done = f"{sys.argv[1]}/{name}.npz", []
    old = sy.load(path).replay(1)
    new = simulate(source, trials, "random", checkpoint=path, progress=done.append, **keywords)
    fresh = simulate(source, trials, "random", **keywords)
    counts = fresh._part.in_columns_of(new._part).counts
    assert (new._part.counts, old.moves) == (counts, fresh.replay(1).moves)
    resumed[name] = done[0]
path, done = f"{sys.argv[1]}/batch.npz", []
sy.solve_many(samples.BATCH, checkpoint=path, progress=done.append, **samples.BATCH_LIMITS)
print(json.dumps([sy.__version__, {**resumed, "batch": done[0]}]))
"""


def test_a_later_release_resumes_and_replays_what_0_1_0_kept(path):
    shutil.copytree(TESTS / "fixtures" / "0.1.0" / "checkpoints", path)
    command = [sys.executable, "-c", LATER_RELEASE, path]
    release, resumed = json.loads(subprocess.check_output(command, cwd=TESTS, timeout=120))
    assert release == "7.0.0"
    assert resumed.keys() == {file.stem for file in path.iterdir()}
    assert all(resumed.values())


def as_if_from_an_earlier_release(path, without_option=None):
    kind, _, fields, arrays = storage.read(path)
    if without_option:
        del fields["run"]["game"][without_option]
    storage.save(path, kind, fields, arrays, "0.0.1")


def test_random_play_resumes_whatever_its_spelling_and_with_options_added_since(path):
    policies, done = ["random", " Random", "ＲＡＮＤＯＭ"], []
    sy.simulate(GAME, 10, policies, checkpoint=path)
    as_if_from_an_earlier_release(path, without_option="pass_locks")
    assert sy.load(path).replay(3) == sy.replay(GAME, 3)
    run = sy.simulate(GAME, 20, policies, checkpoint=path, progress=done.append)
    assert done[0] == 10
    assert_same(run, sy.simulate(GAME, 20, policies))


def greedy_by_hand(view):
    return sy.choose(view, "greedy")


@pytest.mark.parametrize("bot", ["greedy", "search:1", greedy_by_hand])
def test_other_bots_neither_resume_nor_replay_in_another_release(bot, path):
    policies = ["random", bot, "random"]
    sy.simulate(GAME, 2, policies, checkpoint=path)
    as_if_from_an_earlier_release(path)
    sy.load(path).save(path)
    before = path.read_bytes()
    with pytest.raises(sy.Error, match=r"from shangyou 0\.0\.1, whose bots may play differently"):
        sy.simulate(GAME, 4, policies, checkpoint=path)
    with pytest.raises(sy.Error, match="only the names" if callable(bot) else r"0\.0\.1"):
        sy.load(path).replay(0)
    assert path.read_bytes() == before
