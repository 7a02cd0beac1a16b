"""Ctrl-C and cancel_on stop every long call, and leave the package usable."""

import asyncio
import multiprocessing
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError, ProcessPoolExecutor

import pytest

import shangyou as sy
from long_calls import CALLS, SETUP

HARD = sy.game("tractor").deal(0)
EASY = sy.game("doudizhu").position(["3", "4", "5"])

SCRIPT = """
import concurrent.futures, signal, threading

# A test runner in the background hands down an ignored SIGINT.
signal.signal(signal.SIGINT, signal.default_int_handler)
stop = threading.Event()
threading.Timer(0.1, stop.set).start()
try:
    with sy.cancel_on(stop):
        {call}
except concurrent.futures.CancelledError:
    print("cancelled", flush=True)
try:
    print("started", flush=True)
    {call}
except KeyboardInterrupt:
    print("stopped", sy.solve(EASY).value)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", CALLS)
def test_cancelling_and_then_ctrl_c(name):
    command = [sys.executable, "-c", SETUP + SCRIPT.format(call=CALLS[name])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        deadline = threading.Timer(30, process.kill)
        deadline.start()
        try:
            assert process.stdout.readline() == "cancelled\n"
            assert process.stdout.readline() == "started\n"
            time.sleep(0.1)  # lets the call get into C++
            process.send_signal(signal.SIGINT)
            output = process.stdout.read()
            process.wait()
        finally:
            deadline.cancel()
            process.kill()
    assert (output, process.returncode) == ("stopped 1\n", 0)


def set_event():
    event = threading.Event()
    event.set()
    return event


def test_an_event_that_is_already_set_stops_even_a_short_call_but_only_in_its_block():
    for outer, inner in [(set_event(), threading.Event()), (threading.Event(), set_event())]:
        with sy.cancel_on(outer), sy.cancel_on(inner), pytest.raises(CancelledError):
            sy.solve(EASY)
    with sy.cancel_on(threading.Event()):
        assert sy.solve(EASY).value == 1
    with pytest.raises(TypeError, match="an event"), sy.cancel_on(True):
        pass


@pytest.mark.parametrize("how", ["Solver.cancel", "cancel_on"])
def test_under_asyncio_the_call_is_cancelled_and_not_its_task(how):
    solver, stop = sy.Solver(HARD.game), threading.Event()

    async def solve():
        try:
            with sy.cancel_on(stop):
                await asyncio.to_thread(solver.solve, HARD, time_limit=30)
        except Exception as error:
            return error

    async def main():
        task = asyncio.create_task(solve())
        while not (await asyncio.wait([task], timeout=0.01))[0]:
            solver.cancel() if how == "Solver.cancel" else stop.set()
        return task.result(), sy.solve(EASY).value

    error, elsewhere = asyncio.run(main())
    assert isinstance(error, CancelledError)
    assert elsewhere == 1


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_worker_forked_in_a_cancelled_block_stays_usable():
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        with sy.cancel_on(set_event()):
            pool.submit(int).result()
        assert pool.submit(sy.solve, EASY).result().value == 1
