"""A Dask cluster that lacks this release, or is lost, ends a run with one plain message."""

import subprocess
import sys
from contextlib import ExitStack
from itertools import combinations

import dask
import pytest
from distributed import Client

import shangyou as sy
from cli_support import record, refusal
from runs import GAME, assert_same

# A scheduler, or a worker for one, with this package hidden or in the guise of another release.
NODE = """
import asyncio, sys, types
import distributed

release, *scheduler = sys.argv[1:]
if release != "ours":
    sys.modules["shangyou"] = None if release == "none" else types.ModuleType("shangyou")
if release == "9.0.0":
    sys.modules["shangyou"].__version__ = release

async def main():
    loopback = {"host": "127.0.0.1", "port": 0, "dashboard_address": "127.0.0.1:0"}
    if scheduler:
        node = distributed.Worker(*scheduler, nthreads=1, dashboard=False, **loopback)
    else:
        node = distributed.Scheduler(dashboard=False, **loopback)
    async with node:
        print(node.address, flush=True)
        await node.finished()

asyncio.run(main())
"""


@pytest.fixture
def start(tmp_path):
    def start(*arguments):
        command = [sys.executable, "-c", NODE, *arguments]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, text=True, **streams))
        stack.callback(process.kill)
        return process, process.stdout.readline().strip()

    with ExitStack() as stack:
        yield start


@pytest.mark.parametrize(
    ("release", "has"),
    [("none", "no shangyou"), ("0.1.0", "shangyou 0.1.0"), ("9.0.0", "shangyou 9.0.0")],
)
def test_a_worker_without_this_release_is_refused(release, has, start):
    _, address = start("none")
    worker, _ = start(release, address)
    message = refusal("simulate puke -n 9 --scheduler", address)
    assert f"a worker has {has}, but the caller has {sy.__version__}" in message
    assert worker.poll() is None


def test_a_scheduler_needs_no_package_and_its_loss_keeps_the_checkpoint(start, tmp_path):
    scheduler, address = start("none")
    start("ours", address)
    assert record("simulate puke -n 9 --scheduler", address) == record("simulate puke -n 9")

    def progress(done):
        if done:
            scheduler.kill()

    path = tmp_path / "run"
    brief = {"distributed.comm.timeouts.connect": "3s"}  # a client tries to reconnect for so long
    with dask.config.set(brief), Client(address, set_as_default=False) as client:
        with pytest.raises(sy.IllegalMoveError, match="in deal 0"):
            sy.simulate(GAME, 10, str, executor=client)
        for _ in ("in mid-run", "from the start"):
            with pytest.raises(sy.Error, match="scheduler is lost"):
                sy.simulate(GAME, 10**5, executor=client, checkpoint=path, progress=progress)
    kept = sy.load(path)
    assert kept.deals
    assert_same(kept, sy.simulate(GAME, kept.deals))


def test_the_command_line_says_one_line_of_a_lost_scheduler(start, tmp_path):
    scheduler, address = start("none")
    start("ours", address)
    lines = (f"{''.join(hand)};B\n" for hand in combinations("3456789TJQKA2", 6))
    (tmp_path / "positions").write_text("".join(lines))
    command = [sys.executable, "-m", "shangyou", "solve", "doudizhu", "-f", "positions"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "--scheduler", address], cwd=tmp_path, **streams) as caller:
        caller.stdout.readline()
        scheduler.kill()
        complaint = caller.communicate(timeout=120)[1].decode()
    assert (caller.returncode, complaint.splitlines()) == (
        2,
        ["error: the connection to the Dask scheduler is lost"],
    )
