"""Executors and a real Dask cluster give the results of one thread."""

import ipaddress
import multiprocessing
import os
import signal
import socket
import threading
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)

import dask
import psutil
import pytest
from distributed import Client, LocalCluster

import shangyou as sy
from cli_support import record, records, refusal
from runs import GAME, answers, assert_same, endings
from shangyou._runs.executors import _timed, over_ranges


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    # Even with no dashboard the scheduler serves HTTP, so that needs an address too.
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=str(tmp_path_factory.mktemp("dask")),
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(scope="module", params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "dask":
        yield request.getfixturevalue("client")
        return
    spawn = multiprocessing.get_context("spawn")
    with (
        ThreadPoolExecutor(3)
        if request.param == "threads"
        else ProcessPoolExecutor(2, spawn) as pool
    ):
        yield pool


def test_simulations(executor):
    policies, seen = ["greedy", "random", "random"], []
    run = sy.simulate(GAME, 1003, policies, 5, executor=executor, progress=seen.append)
    assert_same(run, sy.simulate(GAME, 1003, policies, 5, threads=1))
    assert seen == sorted(set(seen))
    assert seen[-1] == 1003


def test_matches(executor):
    game = sy.game("shengji")
    assert_same(sy.simulate_matches(game, 9, executor=executor), sy.simulate_matches(game, 9))


def test_solutions(executor):
    states = [*endings(20), sy.game("puke").deal(1)]
    found = sy.solve_many(states, node_limit=1000, executor=executor)
    assert answers(found) == answers(sy.solve_many(states, node_limit=1000, threads=1))
    assert sy.solve_many([], executor=executor) == []


def test_any_work_on_each_position(executor):
    states, seen = endings(20), []
    found = sy.solve_each(sy.Solver.move_values, states, executor=executor, progress=seen.append)
    assert list(found) == [sy.move_values(state) for state in states]
    assert seen[-1] == len(states)


def test_tournaments(executor):
    arguments = GAME, ["greedy", "random"], 5
    assert repr(sy.tournament(*arguments, executor=executor)) == repr(sy.tournament(*arguments))


def test_a_workers_error_keeps_its_type_and_deal(executor):
    with pytest.raises(sy.IllegalMoveError, match="in deal 0"):
        sy.simulate(GAME, 10, str, executor=executor)


class Stalled(Executor):
    """Runs its first task, and begins no other."""

    def __init__(self):
        self.futures = []

    def submit(self, task):
        self.futures.append(Future())
        if len(self.futures) == 1:
            self.futures[0].set_result(task())
        return self.futures[-1]


def test_closing_cancels_what_has_not_begun():
    stalled = Stalled()
    parts = over_ranges(len, range(10**6), stalled)
    next(parts)
    parts.close()
    assert {future.cancelled() for future in stalled.futures[1:]} == {True}


def test_cancelling_ends_the_wait_and_keeps_the_checkpoint(tmp_path):
    stalled, stop, path = Stalled(), threading.Event(), tmp_path / "run"

    def progress(done):
        if done:
            threading.Timer(0.1, stop.set).start()

    with sy.cancel_on(stop), pytest.raises(CancelledError):
        sy.simulate(GAME, 1000, executor=stalled, checkpoint=path, progress=progress)
    assert {future.cancelled() for future in stalled.futures[1:]} == {True}
    assert sy.load(path).deals == 1


def test_refusals():
    with pytest.raises(TypeError, match="Executor or a Dask Client"):
        sy.simulate(GAME, 10, executor="cluster")
    with pytest.raises(sy.Error, match=r"the caller has 0\.0\.1"):
        _timed("0.0.1", len, range(3))
    assert "--file" in refusal("solve doudizhu 3 4 --scheduler 127.0.0.1")
    assert "needs an address" in refusal("simulate puke --scheduler ''")


def test_a_scheduler_that_does_not_answer():
    with socket.socket() as closed, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        assert "cannot reach" in refusal("simulate puke --scheduler", address)


def test_the_command_line(client, tmp_path):
    flag = "--scheduler", client.scheduler.address
    assert record("simulate tractor -n 30", *flag) == record("simulate tractor -n 30")
    path = tmp_path / "positions.txt"
    path.write_text("KK5543;225543\n34;5\n3;44\n")
    command = "solve doudizhu --full --file"
    assert records(command, path, *flag) == records(command, path)


def test_the_cluster_listens_on_loopback_alone(client):
    processes = [os.getpid(), *client.run(os.getpid).values()]
    assert len(set(processes)) == 3
    for pid in processes:
        sockets = psutil.Process(pid).net_connections("inet")
        hosts = [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]
        assert hosts
        assert all(ipaddress.ip_address(host).is_loopback for host in hosts)


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_worker_lost_in_mid_run(client):
    before = set(client.run(os.getpid).values())
    deals, killed_at = 100_000, []

    def kill_a_worker(done):
        if done > deals // 10 and not killed_at:
            killed_at.append(done)
            os.kill(min(before), signal.SIGKILL)

    # The scheduler may try to fetch a result from the dead worker, by default for 30 seconds.
    with dask.config.set({"distributed.comm.timeouts.connect": "2s"}):
        run = sy.simulate(GAME, deals, "greedy", executor=client, progress=kill_a_worker)
    assert killed_at[0] < deals // 2
    assert_same(run, sy.simulate(GAME, deals, "greedy", threads=1))
    assert before & set(client.run(os.getpid).values()) == {max(before)}
