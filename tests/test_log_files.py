"""Logs that stream to Parquet."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pandas
import pyarrow.parquet
import pytest

import shangyou as sy
from shangyou._app.cli import main

GAME = sy.game("doudizhu")


def in_memory(deals, seed=0):
    return sy.simulate(GAME, deals, seed=seed, log=True).log.to_arrow().to_pylist()


def on_disk(path):
    return pyarrow.parquet.read_table(path).to_pylist()


class StoppedError(Exception):
    pass


def stop_after(deals):
    def progress(done):
        if done >= deals:
            raise StoppedError

    return progress


def test_one_file_that_the_usual_tools_read(tmp_path):
    path = tmp_path / "moves.parquet"
    run = sy.simulate(GAME, 300, log=path)
    assert on_disk(path) == run.log.to_arrow().to_pylist() == in_memory(300)
    assert duckdb.read_parquet(str(path)).count("*").fetchall() == [(run.length.sum(),)]
    assert len(pandas.read_parquet(path)) == run.length.sum()
    assert os.listdir(tmp_path) == ["moves.parquet"]


def test_a_stopped_run_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "moves.parquet"
    sy.simulate(GAME, 5, log=path)
    with pytest.raises(StoppedError):
        sy.simulate(GAME, 500, seed=1, log=path, progress=stop_after(20))
    assert on_disk(path) == in_memory(5)
    assert os.listdir(tmp_path) == ["moves.parquet"]


def test_each_task_writes_a_part_and_no_other_run_replaces_them(tmp_path):
    path = tmp_path / "moves.parquet"
    with ThreadPoolExecutor(2) as pool:
        sy.simulate(GAME, 400, log=path, executor=pool)
        assert len(os.listdir(path)) > 1
        assert on_disk(path) == in_memory(400)
    with pytest.raises(sy.Error, match="another run"):
        sy.simulate(GAME, 30, seed=1, log=path)
    assert on_disk(path) == in_memory(400)
    assert sy.simulate(GAME, 30, log=path).log.to_arrow().to_pylist() == in_memory(30)


def test_a_run_never_gives_the_moves_that_a_later_one_wrote(tmp_path):
    path = tmp_path / "moves.parquet"
    first = sy.simulate(GAME, 20, log=path)
    sy.simulate(GAME, 30, log=path)
    assert first.log.to_arrow().to_pylist() == in_memory(20)
    for deals, seed in [(10, 0), (20, 1)]:
        sy.simulate(GAME, deals, seed=seed, log=path)
        with pytest.raises(sy.Error, match="no longer holds"):
            first.log.to_arrow()
    assert sy.simulate(GAME, 5, log=f"{tmp_path}/parts/").log.path.is_dir()


def test_a_resumed_run_has_each_move_once(tmp_path):
    path, checkpoint = tmp_path / "moves.parquet", tmp_path / "run"
    sy.simulate(GAME, 10, log=path, checkpoint=checkpoint)
    early = checkpoint.read_bytes()
    with pytest.raises(StoppedError):
        sy.simulate(GAME, 900, log=path, checkpoint=checkpoint, progress=stop_after(50))
    checkpoint.write_bytes(early)  # as if it had been killed before it could save
    sy.simulate(GAME, 200, threads=1, log=path, checkpoint=checkpoint)
    assert on_disk(path) == in_memory(200)


@pytest.mark.parametrize("fault", ["lost", "damaged", "another run's"])
def test_a_checkpoint_needs_its_own_parts(tmp_path, fault):
    path, checkpoint = tmp_path / "moves.parquet", tmp_path / "run"
    sy.simulate(GAME, 100, log=path, checkpoint=checkpoint)
    if fault == "lost":
        min(path.iterdir()).unlink()
    elif fault == "damaged":
        min(path.iterdir()).write_bytes(b"PAR1")
    else:
        shutil.rmtree(path)
        sy.simulate(GAME, 100, seed=1, log=f"{path}/")
    before = sorted(path.iterdir())
    with pytest.raises(
        sy.Error, match="lacks the moves of deal 0" if fault == "lost" else "another run"
    ):
        sy.simulate(GAME, 200, log=path, checkpoint=checkpoint)
    assert sorted(path.iterdir()) == before


def test_nothing_of_the_users_is_replaced(tmp_path):
    theirs, log = tmp_path / "sales.parquet", tmp_path / "log.parquet"
    pandas.DataFrame({"price": [1]}).to_parquet(theirs)
    sy.simulate(GAME, 1, log=log)
    for path, checkpoint in (theirs, None), (tmp_path, None), (log, tmp_path / "run"):
        with pytest.raises(sy.Error) as refusal:
            sy.simulate(GAME, 5, log=path, checkpoint=checkpoint)
        assert refusal.value.code == "wrong_kind_of_file"
    assert (on_disk(theirs), on_disk(log)) == ([{"price": 1}], in_memory(1))


def test_dask_workers_write_their_own_parts(tmp_path):
    from distributed import Client, LocalCluster

    closed = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=2, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=closed
        ) as cluster,
        Client(cluster) as client,
    ):
        sy.simulate(GAME, 300, arrays=False, log=tmp_path / "log", executor=client)
    assert on_disk(tmp_path / "log") == in_memory(300)


def test_the_command_writes_the_moves_and_the_deals(tmp_path):
    moves, deals = str(tmp_path / "moves.parquet"), str(tmp_path / "deals.parquet")
    for _ in range(2):  # each replaces its own kind
        assert not main(["simulate", "doudizhu", "-n", "50", "--log", moves, "--save", deals])
    assert on_disk(moves) == in_memory(50)
    assert on_disk(deals) == sy.simulate(GAME, 50).to_arrow().to_pylist()
    assert main(["simulate", "doudizhu", "-n", "50", "--log", deals])
