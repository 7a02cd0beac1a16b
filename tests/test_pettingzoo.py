"""The PettingZoo environments pass its own tests, and play the same games as states do."""

import copy
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

import shangyou as sy

zoo = pytest.importorskip("pettingzoo.test")
from shangyou.pettingzoo import env as make_env  # noqa: E402

each_game = pytest.mark.parametrize("name", sy.game_names())


def pick(env, rng):
    return rng.choice(np.flatnonzero(env.last()[0]["action_mask"]))


def everything(env):
    seen = [[part.tobytes() for part in env.observe(a).values()] for a in env.possible_agents]
    return env.game_state, env.agent_selection, env.last(observe=False), seen


@each_game
def test_the_state_shows_every_hand(name):
    env, rng = make_env(name), random.Random(1)
    env.reset(seed=1)
    while not env.game_state.is_over and rng.random() < 0.95:
        assert env.state_space.contains(env.state())
        rows = env.state().reshape(len(env.possible_agents), -1)
        held = rows[:, env.encoding.layout["hand"]].sum(axis=1)
        waiting = [seat for seat in range(len(rows)) if seat != env.game_state.turn]
        assert [held[seat] for seat in waiting] == [len(env.game_state.hands[s]) for s in waiting]
        assert rows[env.game_state.turn].tolist() == env.last()[0]["observation"].tolist()
        env.step(pick(env, rng))


# PettingZoo excuses its own card games from these warnings by name.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@each_game
def test_pettingzoos_own_tests(name):
    zoo.api_test(make_env(name), num_cycles=200)
    zoo.seed_test(lambda: make_env(name), num_cycles=200)
    zoo.render_test(lambda render_mode=None: make_env(name, render_mode=render_mode))


@each_game
def test_an_episode_is_the_deal_of_its_seed(name):
    game, rng = sy.game(name), random.Random(1)
    env, state = make_env(game), game.deal(7)
    env.reset(seed=7)
    while not state.is_over:
        assert (env.game_state, env.agent_selection) == (state, f"player_{state.turn}")
        assert env.last(observe=False)[1:3] == (0, False)
        move = state.legal_moves()[0] if name == "tractor" else rng.choice(state.legal_moves())
        for action in env.encoding.actions(state.view(state.turn), move):
            assert env.last()[0]["action_mask"][action]
            env.step(action)
        state = state.after(move)
    paid = {}
    for agent in env.agent_iter():
        _, paid[agent], terminated, _, _ = env.last()
        assert terminated
        env.step(None)
    assert paid == dict(zip(env.possible_agents, state.payoffs, strict=True))
    with pytest.raises(sy.Error, match="episode is over"):
        env.step(None)
    env.reset()
    assert env.game_state == game.deal(7, 1)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@each_game
def test_a_copy_at_any_step_plays_on_alike(name, clone):
    env, rng = make_env(name), random.Random(2)
    env.reset(seed=3)
    twin = clone(env)
    for step, _ in enumerate(env.agent_iter()):
        twin = clone(twin) if step % 5 == 0 else twin
        before = everything(twin)
        assert before == everything(env)
        action = None if env.game_state.is_over else pick(env, rng)
        env.step(action)
        assert everything(twin) == before
        twin.step(action)
    twin = clone(twin)
    env.reset(), twin.reset()
    assert everything(twin) == everything(env)


@pytest.mark.parametrize("cut", [slice(None), slice(1), slice(1, 2)])
@each_game
def test_truncating_any_agent_ends_the_episode(name, cut):
    env, rng, left = make_env(name), random.Random(0), []
    env.reset(seed=1)
    env.truncations.update(dict.fromkeys(env.agents[cut], True))
    for agent in env.agent_iter(20):
        _, reward, terminated, truncated, _ = env.last()
        assert (reward, terminated) == (0, False)
        left += [agent] * truncated
        env.step(None if truncated else pick(env, rng))
    assert (sorted(left), env.agents) == (env.possible_agents, [])
    env.reset(seed=1)
    env.step(pick(env, rng))
    assert not any(env.truncations.values())


def test_others_do_not_see_an_unfinished_move():
    env = make_env("tractor")
    env.reset(seed=1)
    mover, before = env.game_state.turn, everything(env)[-1]
    env.step(pick(env, random.Random(0)))
    changed = [now != then for now, then in zip(everything(env)[-1], before, strict=True)]
    assert changed == [seat == mover for seat in range(4)]


@each_game
def test_a_refused_call_changes_nothing(name):
    env = make_env(name)
    env.reset(seed=1)
    env.step(pick(env, random.Random(0)))
    before, mask = everything(env), env.last()[0]["action_mask"]
    for action in (mask.argmin(), -1, len(mask), 2**62):
        with pytest.raises(sy.IllegalMoveError):
            env.step(action)
    with pytest.raises(sy.Error, match="64 bits"):
        env.step(2**70)
    for action in (None, 1.0, "3"):
        with pytest.raises(TypeError):
            env.step(action)
    with pytest.raises(sy.Error, match="seed"):
        env.reset(seed=-1)
    assert everything(env) == before
    env.reset()
    assert env.game_state == sy.game(name).deal(1, 1)


def test_options_and_their_faults():
    assert make_env("puke", players=7).max_num_agents == 7
    with pytest.raises(sy.RulesError, match="options"):
        make_env(sy.game("puke"), players=7)
    with pytest.raises(sy.Error, match="render_mode"):
        make_env("puke", render_mode="rgb_array")
    with pytest.raises(sy.Error, match="reset"):
        make_env("puke").step(0)
    with pytest.raises(sy.Error, match="player_4"):
        make_env("puke").observe("north")


@each_game
def test_rendering_shows_the_hands_and_the_table(name, capsys):
    shown, printed = (make_env(name, render_mode=mode) for mode in ("ansi", "human"))
    for env in (shown, printed):
        env.reset(seed=1)
        state = env.game_state
        move = state.legal_moves()[0]
        for action in env.encoding.actions(state.view(state.turn), move):
            env.step(action)
    text, state = shown.render(), shown.game_state
    assert f"> player_{state.turn}: {state.hands[state.turn]}\n" in text
    assert any(f": {move}" in line for line in text.splitlines()[len(state.hands) :])
    assert capsys.readouterr().out.endswith(text + "\n\n")


def test_a_missing_pettingzoo_names_the_extra():
    code = "import sys; sys.modules['pettingzoo'] = None; import shangyou.pettingzoo"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install 'shangyou[pettingzoo]'" in run.stderr
