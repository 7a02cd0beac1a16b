"""A policy's file of weights is read once, and results know it by its contents."""

import multiprocessing
import os
import pickle
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest

import shangyou as sy
from cli_support import record, refusal
from runs import assert_same
from weights_format import noisy_weights

GAME = sy.game("doudizhu")
OURS = (Path(__file__).parents[1] / "cpp" / "weights" / "doudizhu.net").read_bytes()
DIGESTS = {"w.net": sha256(OURS).hexdigest()}
SEATS = ["expert:w.net", "greedy", "greedy"]


@pytest.fixture(scope="module")
def untrained():
    return sy._core.trainer(GAME, 1, 0, True, True, None).weights()


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("w.net").write_bytes(OURS)
    return Path("w.net")


@pytest.mark.parametrize("simulate", [sy.simulate, sy.simulate_matches])
def test_replacing_the_file_changes_neither_a_run_nor_its_replays(simulate, file, untrained):
    expected = simulate(GAME, 40, SEATS)
    replayed = expected.replay(5)
    run = simulate(GAME, 40, SEATS, checkpoint="c", progress=lambda _: file.write_bytes(untrained))
    assert_same(run, expected)
    assert run.replay(5) == replayed
    assert run.policies == tuple(SEATS)

    run.save("run")
    sy.load("run").save("again")
    stored = [*map(sy.load, ["c", "run", "again"]), pickle.loads(pickle.dumps(run))]
    for each in stored:
        assert each.weights == DIGESTS
        with pytest.raises(sy.Error, match=r"'w\.net' does not hold the weights"):
            each.replay(5)
    file.write_bytes(OURS)
    assert [each.replay(5) for each in stored] == [replayed] * 4
    assert_same(simulate(GAME, 50, SEATS, checkpoint="run"), simulate(GAME, 50, SEATS))


def test_a_run_that_was_saved_without_a_digest_opens_but_does_not_replay():
    build, arguments = sy.simulate(GAME, 3, SEATS).__reduce__()
    del arguments[-2]["run"]["weights"]
    with pytest.raises(sy.Error, match="not known to hold"):
        build(*arguments).replay(0)


def test_workers_need_no_file(tmp_path_factory):
    elsewhere, spawn = tmp_path_factory.mktemp("worker"), multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, os.chdir, [elsewhere]) as pool:
        assert_same(sy.simulate(GAME, 9, SEATS, executor=pool), sy.simulate(GAME, 9, SEATS))


def test_studies_read_once_and_keep_the_digest(file):
    def vandal(view):
        file.unlink(missing_ok=True)
        return sy.choose(view)

    assert sy.first_player_edge([GAME], 5, "expert:./w.net").settings["weights"] == DIGESTS
    assert record("simulate doudizhu -n 1 --policy expert:w.net")["weights"] == DIGESTS
    study = sy.tournament(GAME, ["expert:w.net", vandal], 10)
    assert study.rows["expert:w.net v vandal"]["first_wins"].mean == 0.5
    study.save("study")
    assert sy.load("study").settings["weights"] == DIGESTS


def test_tables_read_once(file):
    ours, theirs = (sy.Tables(GAME, 9, bots=[bot, None, bot]) for bot in (SEATS[0], "expert"))
    file.unlink()
    assert np.array_equal(ours.reset(1).observations, theirs.reset(1).observations)


@pytest.mark.parametrize("name", ["expert:~/w.net", " Expert: w.net "])
def test_a_path_as_people_type_it(name, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    run = sy.simulate(GAME, 3, name)
    assert pickle.loads(pickle.dumps(run)).replay(1) == sy.replay(GAME, 1, "expert")


def test_search_and_advice_think_with_the_files_networks(file):
    views = [state.view(0) for state in map(GAME.deal, range(6))]

    def moves(policy):
        return [sy.choose(view, policy) for view in views]

    assert moves("search:w.net") == moves("search")
    assert moves("search:4:w.net") == moves("search:4")
    file.write_bytes(noisy_weights("doudizhu"))
    assert moves("search:4:w.net") != moves("search:4")
    for view in (views[0], sy.Match(GAME, 1, first=0).view(0)):
        ours = sy.advise(view, 20, node_limit=0, weights=file)
        assert ours == sy.advise(view, 20, node_limit=0, weights="w.net", threads=1)
        assert ours != sy.advise(view, 20, node_limit=0)


def test_a_run_of_searches_keeps_the_digest(file):
    run = sy.simulate(GAME, 2, ["search:2:w.net", "greedy", "greedy"])
    run.save("run")
    assert sy.load("run").weights == DIGESTS
    assert sy.load("run").replay(1) == run.replay(1)


@pytest.mark.parametrize("path", ["2.net", "./8", "a:b.net"][: 2 if os.name == "nt" else 3])
def test_a_searchs_file_may_look_like_an_effort(path, file):
    file.rename(path)
    for policy in (f"search:{path}", f"search:2:{path}"):
        assert list(sy.simulate(GAME, 0, policy).weights) == [str(Path(path))]


def test_advice_refuses_weights_that_do_not_serve(file):
    with pytest.raises(sy.Error, match="not trained for shengji"):
        sy.advise(sy.game("tractor").deal(0).view(3), weights=file)
    with pytest.raises(sy.Error, match=r"gone\.net.* must be a file of weights"):
        sy.advise(GAME.deal(0).view(0), weights="gone.net")
    with pytest.raises(TypeError):
        sy.advise(GAME.deal(0).view(0), weights=3)


@pytest.mark.parametrize(
    "name", ["expert:0.5", "expert:", "expert:.", "expert:a\0b", "search:x", "search:8:"]
)
def test_a_file_that_cannot_be_read(name):
    for call in (
        lambda: sy.simulate(GAME, 1, name),
        lambda: sy.tournament(GAME, [name, "greedy"], 1),
        lambda: sy.choose(GAME.deal(0).view(0), name),
        lambda: sy.Match(GAME, 0).choice(name),
        lambda: sy.Tables(GAME, 1, bots=[None, name, name]),
    ):
        with pytest.raises(sy.Error, match="must be a file of weights"):
            call()
    assert "file of weights" in refusal("simulate doudizhu --policy", name)
