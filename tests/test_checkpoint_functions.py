"""A checkpoint goes on only with the Python policy that began it."""

import os
import subprocess
import sys

import pytest

import shangyou as sy
from runs import assert_same

GAME = sy.game("doudizhu", players=2)

BOT = """
import functools, os, random, threading
import numpy as np
import shangyou as sy

class Model:
    lock = threading.Lock()
    def __init__(self):
        self.weights, self.names = np.array([{weight}]), {{"a", "b", "c", "d"}}
        self.chance = np.random.default_rng()
    @staticmethod
    def place(view):
        return {place}

@functools.cache
def helper():
    return {helped}

model, seen = Model(), []
def bot(view):
    seen.append(view)
    moves = view.legal_moves()
    return moves[(model.place(view) + helper() + model.weights[0]) % len(moves)]
"""
WHIM = "random.randrange(9)"


def script(weight=0, place="0", helped="0", more=""):
    return BOT.format(weight=weight, place=place, helped=helped) + more


def run(**how):
    names = {"__name__": "__main__"}
    exec(script(**how), names)
    return names


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run"


def refuses(path, *arguments, **how):
    before = path.read_bytes()
    with pytest.raises(sy.Error, match="same name but plays differently"):
        sy.simulate(GAME, *arguments, checkpoint=path, **how)
    assert path.read_bytes() == before


@pytest.mark.parametrize("arrays", [True, False])
@pytest.mark.parametrize("first", [{}, {"place": WHIM}], ids=["steady", "random"])
@pytest.mark.parametrize("change", [{"weight": 1}, {"place": f"1 + {WHIM}"}, {"helped": "-1"}])
def test_another_function_of_the_same_name_is_refused(change, first, arrays, path):
    sy.simulate(GAME, 20, run(**first)["bot"], checkpoint=path, arrays=arrays)
    for deals in (20, 30):
        refuses(path, deals, run(**first | change)["bot"], arrays=arrays)


def test_a_change_that_no_fingerprint_shows(path, monkeypatch):
    bots = [run(helped="int(os.environ['STYLE'])")["bot"] for _ in range(2)]
    monkeypatch.setenv("STYLE", "0")
    sy.simulate(GAME, 20, bots[0], checkpoint=path)
    monkeypatch.setenv("STYLE", "-1")
    refuses(path, 20, bots[1])


def test_a_change_that_the_first_deals_do_not_show(path):
    sy.simulate(GAME, 200, run()["bot"], threads=1, checkpoint=path)
    last = str(GAME.deal(0, 199).hands[0])
    refuses(path, 200, run(place=f"-(str(view.hand) == {last!r})")["bot"])


def test_a_function_that_plays_as_before_resumes(path):
    names, done = run(), []
    sy.simulate(GAME, 5, names["bot"]).save(path)
    for deals, bot in [(10, names["bot"]), (50, names["bot"]), (60, run(place="1 - 1 + 0")["bot"])]:
        done.clear()
        resumed = sy.simulate(GAME, deals, bot, checkpoint=path, progress=done.append)
        assert 0 < done[0] < deals
        assert_same(resumed, sy.simulate(GAME, deals, bot))


def test_the_same_script_plays_few_deals_again(path):
    first, second = run(), run(more="deals = 201")
    sy.simulate(GAME, 200, first["bot"], threads=1, checkpoint=path)
    sy.simulate(GAME, 201, second["bot"], threads=1, checkpoint=path)
    assert 0 < len(second["seen"]) < len(first["seen"]) / 2


def test_closures_are_told_apart(path):
    def taking(place):
        return sy.Batched(lambda views: [view.legal_moves()[place] for view in views])

    sy.simulate(GAME, 10, taking(0), checkpoint=path)
    refuses(path, 20, taking(-1))
    assert_same(sy.simulate(GAME, 20, taking(0), checkpoint=path), sy.simulate(GAME, 20, taking(0)))


def test_a_function_with_its_own_random_numbers_resumes_in_another_process(path):
    more = f"""
done = []
sy.simulate({GAME!r}, int(input()), bot, checkpoint={str(path)!r}, progress=done.append)
print(done[0])
"""
    command = [sys.executable, "-c", script(place=WHIM, more=more)]
    resumed_at = [
        subprocess.check_output(command, input=n, text=True, env=os.environ | {"PYTHONHASHSEED": n})
        for n in ("20", "30")
    ]
    assert resumed_at == ["0\n", "20\n"]
