"""The batch environment, against the same games played one state at a time."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import shangyou as sy

GAMES = [
    *map(sy.game, ["doudizhu", "zhengshangyou", "puke", "shengji", "tractor"]),
    sy.game("puke", players=10),
    sy.game("tractor", players=6, failed_throw_penalty=10),
]
ARRAYS = "observations", "seats", "rewards", "done", "actions", "offsets"


def random_actions(step, rng):
    return step.actions[rng.integers(step.offsets[:-1], step.offsets[1:])]


def same(step, other):
    return all(np.array_equal(getattr(step, name), getattr(other, name)) for name in ARRAYS)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_tables_play_as_states_do(game):
    tables, rng = sy.Tables(game, 3, seed=5), np.random.default_rng(0)
    step, encoding = tables.reset(), tables.encoding
    states, chosen = [tables.state(index) for index in range(3)], [[], [], []]
    assert states[0] == game.deal(5)
    dealt = set(states)
    while len(dealt) < 9:
        actions = random_actions(step, rng)
        before, step = step, tables.step(actions)
        for index, state in enumerate(states):
            view = state.view(state.turn)
            assert before.seats[index] == state.turn
            assert np.array_equal(before.observations[index], encoding.observe(view, chosen[index]))
            assert np.array_equal(before.masks[index], encoding.mask(view, chosen[index]))
            chosen[index].append(actions[index])
            if (move := encoding.move(view, chosen[index])) is not None:
                state, chosen[index] = state.after(move), []
            states[index] = tables.state(index)
            assert step.done[index] == state.is_over
            if state.is_over:
                assert tuple(step.rewards[index]) == tuple(state.payoffs)
                assert states[index] not in dealt
                dealt.add(states[index])
            else:
                assert states[index] == state
                assert not step.rewards[index].any()


@pytest.mark.parametrize("game", GAMES[:3], ids=repr)
def test_features_are_the_legal_moves_in_order(game):
    tables = sy.Tables(game, 20)
    step = tables.step(random_actions(tables.reset(), np.random.default_rng(0)))
    for index, rows in enumerate(np.split(step.features, step.offsets[1:-1])):
        moves = ["".join(map(str.__mul__, "3456789TJQKA2BR", row)) for row in rows.tolist()]
        assert [move or "pass" for move in moves] == [*map(str, tables.state(index).legal_moves())]


@pytest.mark.parametrize("name", ["doudizhu", "tractor"])
def test_results_depend_on_the_seed_alone(name):
    game, rng = sy.game(name), np.random.default_rng(0)
    one, three = sy.Tables(game, 1601, 7, threads=1), sy.Tables(game, 1601, 8, threads=3)
    few = sy.Tables(game, 5, 7)
    first = step = one.reset()
    assert not same(step, three.reset())
    assert same(step, three.reset(7))
    ended = 0
    while ended < 5:
        actions = random_actions(step, rng)
        step = one.step(actions)
        assert same(step, three.step(actions))
        assert np.array_equal(few.step(actions[:5]).observations, step.observations[:5])
        ended += step.done[:5].sum()
    assert same(first, one.reset())


@pytest.mark.parametrize("name", ["doudizhu", "tractor"])
def test_a_refused_step_names_the_table_and_changes_nothing(name):
    tables, twin = (sy.Tables(sy.game(name), 1100, threads=2) for _ in range(2))
    step = tables.reset()
    good = step.actions[step.offsets[:-1]]
    masked = int(np.argmin(step.masks[-1]))
    for actions, error, message in [
        ([*good[:-1], masked], sy.IllegalMoveError, f"table 1099: action {masked} is not legal"),
        ([*good[:-1], -1], sy.IllegalMoveError, "table 1099: there is no action -1"),
        ([*good[:-1], 2**32 + int(good[-1])], sy.IllegalMoveError, "table 1099: there is no"),
        ([*good[:-1], 2**70], sy.IllegalMoveError, "table 1099: there is no action"),
        ([*good[:-1], None], TypeError, "table 1099: an action must be an integer"),
        ([*good[:-1], True], TypeError, "table 1099: an action must be an integer"),
        (good.astype(float), TypeError, "table 0: an action must be an integer, not float64"),
        (good > 0, TypeError, "table 0: an action must be an integer"),
        (good[:-2], sy.Error, "table 1098 has no action"),
        ([*good, 0], sy.Error, "there is no table 1100"),
        (good[:, None], sy.Error, r"table 0 .* \(1100,\), not \(1100, 1\)"),
    ]:
        with pytest.raises(error, match=message):
            tables.step(actions)
    assert same(tables.step(np.repeat(good, 2).astype(np.uint64)[::2]), twin.step(good.tolist()))


def test_bad_arguments_are_refused():
    game = sy.game("doudizhu")
    for count in 0, 10**9:
        with pytest.raises(sy.Error, match="tables"):
            sy.Tables(game, count)
    with pytest.raises(sy.Error, match="table"):
        sy.Tables(game, 2).state(2)
    with pytest.raises(TypeError, match="a game"):
        sy.Tables("doudizhu", 2)


def test_python_threads_may_share_tables():
    tables = sy.Tables(sy.game("tractor"), 600)
    alone = [tables.reset(seed) for seed in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert all(map(same, alone, pool.map(tables.reset, range(40))))
