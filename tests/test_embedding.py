"""Inside someone else's program: imports, pickles, threads and child processes."""

import multiprocessing
import pickle
import random
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import shangyou as sy

GAMES = sy.game_names()


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_import_loads_only_numpy():
    script = """
import sys, numpy
before = set(sys.modules)
import shangyou
loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
print(*loaded - sys.stdlib_module_names - {"numpy"})
"""
    assert python("-c", script) == "shangyou\n"


def test_version():
    assert python("-m", "shangyou", "--version") == f"shangyou {sy.__version__}\n"


@pytest.mark.parametrize("name", GAMES)
def test_pickles_are_small(name):
    state = sy.game(name).deal(0)
    for value in (state.game, state, state.view(0), next(state.iter_moves())):
        assert len(pickle.dumps(value)) < 600


def test_pickles_are_checked():
    state = sy.game("doudizhu").position(["3345", "66", "77"])
    load, (version, kind, *arguments) = state.__reduce__()
    with pytest.raises(sy.Error, match="version 3"):
        load(3, kind, *arguments)
    with pytest.raises(sy.Error, match="damaged"):
        load(version, kind, *arguments[:-1])
    with pytest.raises(sy.PositionError):
        pickle.loads(pickle.dumps(state).replace(b"3345", b"6666"))


def test_the_calls_of_a_loop_check_their_arguments():
    state = sy.game("doudizhu").position(["334", "66", "77"])
    pair = state.legal_moves()[-1]
    assert state.after() == state
    assert state.after(pair, "66") == state.after("33").after(["6", "6"])
    with pytest.raises(sy.IllegalMoveError, match="does not hold"):
        state.after(pair, pair)
    for wrong in (None, 3, state):
        with pytest.raises(TypeError):
            state.after(wrong)
    with pytest.raises(TypeError):
        type(state).legal_moves(pair)


@pytest.mark.parametrize("name", ["doudizhu", "tractor"])
def test_a_state_that_is_held_never_changes(name):
    """`after` reuses the object of a state that has been dropped."""
    state, held, weakly_held = sy.game(name).deal(0), [], []
    for made in range(30):
        state = state.after(next(state.iter_moves()))
        if made % 5 == 0:
            held.append((state, repr(state)))
        elif made % 5 == 1:
            weakly_held.append((weakref.ref(state), repr(state)))
        assert all(repr(each) == text for each, text in held)
        assert all(repr(each()) in (text, "None") for each, text in weakly_held)
    assert all(each() is None for each, _ in weakly_held)


def varied_work(state):
    """Plays most of a deal, then solves, advises and simulates, on threads of its own."""
    rng = random.Random(1)
    while sum(map(len, state.hands)) > 12:
        following = state.after(rng.choice(state.legal_moves()))
        if following.is_over:
            break
        state = following
    return (
        state,
        sy.solve(state, threads=2).value,
        sy.advise(state.view(state.turn), 4, threads=2),
        sy.simulate(state.game, 600, threads=2).payoffs.tolist(),
    )


STARTS = [sy.game(name).deal(seed) for name in ("doudizhu", "tractor") for seed in range(6)]


@pytest.fixture(scope="module")
def alone():
    return [varied_work(state) for state in STARTS]


def test_many_threads_agree_with_one(alone):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(varied_work, STARTS)) == alone


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_children_agree_with_their_parent(alone, method):
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(varied_work, STARTS).get(60) == alone


def test_another_thread_stops_a_simulation():
    started, stop = threading.Event(), threading.Event()

    def progress(done):
        started.set()
        if stop.is_set():
            raise InterruptedError

    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(sy.simulate, sy.game("puke"), 10**12, arrays=False, progress=progress)
        started.wait(30)
        stop.set()
        assert isinstance(call.exception(30), InterruptedError)
