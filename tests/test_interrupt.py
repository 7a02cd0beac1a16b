"""Ctrl-C stops long work and leaves the package usable."""

import signal
import subprocess
import sys
import time

import pytest

SCRIPT = """
import signal
import shangyou as sy

# A test runner in the background hands down an ignored SIGINT.
signal.signal(signal.SIGINT, signal.default_int_handler)
game = sy.game("puke")
try:
    print("started", flush=True)
    {call}
except KeyboardInterrupt:
    print("stopped", sy.solve(sy.game("doudizhu").position(["3", "4", "5"])).value)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "call",
    [
        "sy.solve(game.deal(0), objective='place')",
        "sy.move_values(game.deal(0), objective='place')",
        "sy.solve(game.deal(0), objective='place', threads=2)",
        "sy.solve_many(map(game.deal, range(10**9)), objective='place', threads=2)",
        "sy.simulate(game, 10**10, threads=1, arrays=False)",
        "sy.simulate(game, 10**10, 'greedy', threads=2, arrays=False)",
    ],
)
def test_ctrl_c(call):
    command = [sys.executable, "-c", SCRIPT.format(call=call)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "started\n"
            time.sleep(0.2)  # lets the call get into C++
            process.send_signal(signal.SIGINT)
            output, _ = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (output, process.returncode) == ("stopped 1\n", 0)
