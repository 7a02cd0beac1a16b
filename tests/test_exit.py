"""Python exits cleanly, whatever its daemon threads are doing."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from long_calls import CALLS, SETUP

# Python ends a daemon thread when it next wants the GIL, which is soon after the exit begins or
# only once the interpreter is gone. Pauses at both stages keep the process alive for either.
SCRIPT = """
import ctypes, sys, threading, time

class SlowToLeave:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)

sys.modules["slow"] = SlowToLeave()
if sys.platform == "linux":
    libc = ctypes.CDLL(None)
    libc.__cxa_atexit(libc.usleep, ctypes.c_void_p(300_000), None)

def work():
    started.release()
    while True:
        {call}

started = threading.Semaphore(0)
for _ in range({threads}):
    threading.Thread(target=work, daemon=True).start()
    started.acquire()
time.sleep(0.1)
print("leaving")
"""

POLICIES = """
import contextlib, gc, time

def first(view):
    return view.legal_moves()[0]

def sleeps(view):
    time.sleep(0.001)
    return first(view)

class Litter:
    def __init__(self):
        self.cycle = self
    def __del__(self, sleep=time.sleep):
        sleep(0.001)

def allocates(view):
    [Litter() for _ in range(20)]
    return first(view)

def raises(view):
    time.sleep(0.001)
    raise ValueError(Litter())

class SlowError(Exception):
    def __repr__(self):
        time.sleep(0.01)
        return "slow"

def raises_slowly(view):
    raise SlowError

class SlowText(str):
    __del__ = Litter.__del__

def gives_slow_text(view):
    return SlowText(first(view))

def yields_cards(view):
    for card in str(first(view)).replace("pass", "过"):
        time.sleep(0.001)
        yield card

def searches(view):
    return sy.choose(view, "search:8")

def play(*policies):
    with contextlib.suppress(sy.Error):
        sy.simulate(sy.game("doudizhu", players=2), 10**9, policies, arrays=False)
"""


CALLS_OF_PYTHON = [
    *(
        f"play({policy}, {policy})"
        for policy in [
            *("first", "sleeps", "allocates", "raises", "raises_slowly"),
            *("gives_slow_text", "yields_cards", "searches"),
        ]
    ),
    "play(first, 'search:4')",
    "sy.simulate_matches(TRACTOR, 10**6, sleeps)",
    "sy.replay(TRACTOR, 0, sleeps)",
    "sy.simulate(PUKE, 10**12, arrays=False, progress=lambda done: time.sleep(0.1))",
    "sy.simulate(PUKE, 1000, threads=1)",
    "sy.fewest_plays_many(PUKE, (time.sleep(0.001) or '34' for _ in itertools.count()))",
]
UNFINISHED = "each = sy.solve_each(sy.Solver.solve, [EASY, HARD, HARD], threads=2)\nnext(each)\n"
SCRIPTS = {
    **{name: SCRIPT.format(call=call, threads=1) for name, call in CALLS.items()},
    **{call: POLICIES + SCRIPT.format(call=call, threads=4) for call in CALLS_OF_PYTHON},
    "an unfinished batch": UNFINISHED + SCRIPT.format(call="time.sleep(1)", threads=1),
}


@pytest.fixture(scope="module")
def exits():
    """A few at a time, since they mostly sleep."""
    run = partial(subprocess.run, capture_output=True, timeout=60)
    with ThreadPoolExecutor(4) as pool:
        yield {
            name: pool.submit(run, [sys.executable, "-c", SETUP + script])
            for name, script in SCRIPTS.items()
        }


@pytest.mark.parametrize("name", SCRIPTS)
def test_python_exits_cleanly(name, exits):
    done = exits[name].result()
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, b"leaving", b"")
