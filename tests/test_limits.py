"""No value crashes or hangs the interpreter, limits are kept, and memory stays flat."""

import itertools
import subprocess
import sys
from pathlib import Path

import pytest

import shangyou as sy
from shangyou._system import machine

TESTS = Path(__file__).parent
GAME = sy.game("doudizhu", players=2)
STATE = GAME.position(["34", "56"])
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX's figures for memory")


def python(*arguments):
    result = subprocess.run([sys.executable, *arguments], capture_output=True, errors="replace")
    lines = result.stdout.splitlines()
    assert result.returncode == 0, (lines[-1:], result.stderr)
    return lines


def test_hostile_values():
    assert python(TESTS / "fuzz.py")[-1].endswith(" 0 faults")


@pytest.mark.parametrize("number", [2**63, -(10**30), pytest.param(10**5000, id="huge")])
@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("players", lambda number: sy.game("puke", players=number)),
        ("turn", lambda number: GAME.position(["3", "4"], number)),
        ("threads", lambda number: sy.solve(STATE, threads=number)),
        ("level", sy.trump_order),
    ],
)
def test_a_wide_integer_is_not_misquoted(name, call, number):
    with pytest.raises(sy.Error, match=f"{name}'? is out of range: it does not fit in 64 bits$"):
        call(number)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sy.simulate(GAME, 2).replay(-1), "from 0 to 1, not -1"),
        (lambda: sy.simulate(GAME, 2, itertools.repeat("random")), "policies"),
        (lambda: GAME.position(itertools.repeat("3")), "at most 256"),
        (lambda: sy.simulate(GAME, 2**48 + 1, arrays=False), "deals"),
        (lambda: sy.solve(STATE, memory_mb=2**20 + 1), "memory_mb"),
        (lambda: sy.solve(STATE, threads=257), "threads"),
        (lambda: sy.Tables(GAME, 2**18 + 1), "tables"),
        (lambda: STATE.view(0).sample(10**6 + 1), "1000000"),
        (lambda: sy.advise(STATE.view(0), 10**8 + 1), "samples"),
    ],
)
def test_just_past_a_limit(call, cause):
    with pytest.raises(sy.Error, match=cause):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: sy.solve(STATE, memory_mb=101),
        lambda: sy.solve_many([STATE], memory_mb=101),
        lambda: sy.simulate(GAME, 5_000_000),
        lambda: sy.simulate_matches(sy.game("tractor"), 10**8),
        lambda: sy.tournament(GAME, ["random", "greedy"], 2**40),
        lambda: sy.first_player_edge([GAME], 2**40),
        lambda: sy.Tables(GAME, 5000).reset().masks,
    ],
)
def test_more_memory_than_the_machine_has(call, monkeypatch):
    monkeypatch.setattr(machine, "MACHINE_MB", 100)
    with pytest.raises(sy.Error, match=r"would need .* but this machine has 100 MB"):
        call()


@posix_only
def test_the_real_machine_is_too_small_for_the_longest_run():
    with pytest.raises(sy.Error, match="arrays=False"):
        sy.simulate(GAME, 2**48)


LOOP = """
import pickle
for deal in range(rounds):
    for game in (sy.game("doudizhu"), sy.game("tractor")):
        state = pickle.loads(pickle.dumps(game.deal(0, deal)))
        view = state.view(state.turn).sample(1)[0].view(state.turn)
        try:
            state.after(next(view.iter_moves()), "BJ")
        except sy.NotationError:
            pass
"""


@posix_only
@pytest.mark.parametrize(
    ("work", "rounds"),
    [("sy.simulate(sy.game('doudizhu'), rounds, arrays=False)", 50_000), (LOOP, 200)],
    ids=["simulation", "loop"],
)
def test_memory_stays_flat(work, rounds):
    def peak(rounds):
        code = f"import shangyou as sy\nrounds = {rounds}\n{work}"
        return int(python(TESTS.parent / "bench/peak_memory.py", sys.executable, "-c", code)[-1])

    assert peak(20 * rounds) - peak(rounds) < 3 * 2**20
