"""The search policy, and Python functions as policies."""

import numpy as np
import pytest

import shangyou as sy

DUEL = sy.game("zhengshangyou", players=2)
NAMES = ["zhengshangyou", "doudizhu", "puke", "shengji", "tractor"]


def first_move(view):
    return view.legal_moves()[0]


@pytest.mark.parametrize("name", NAMES)
def test_search_plays_legally_and_alike_on_any_threads(name):
    game = sy.game(name)
    one, three = (sy.simulate(game, 4, "search:4", 7, threads) for threads in (1, 3))
    assert np.array_equal(one.payoffs, three.payoffs) and np.array_equal(one.length, three.length)
    record = one.replay(2)
    assert len(record.moves) == one.length[2]
    assert record.states()[-1].payoffs == tuple(one.payoffs[2])


def test_a_search_with_no_time_makes_the_experts_move():
    for name in NAMES:
        state = sy.game(name).deal(0)
        view = state.view(state.turn)
        assert sy.choose(view, "search:100000", time_limit=0) == sy.choose(view)
        assert view.is_legal(sy.choose(view, "search:100000", time_limit=0.01))


def test_search_is_exact_with_nothing_hidden():
    state = sy.game("doudizhu", players=2).position(["KK5543", "225543"])
    assert str(sy.choose(state.view(0), "search")) in "45"


def test_search_beats_greedy():
    first = sy.simulate(DUEL, 50, ["search:12", "greedy"]).winner == 0
    second = sy.simulate(DUEL, 50, ["greedy", "search:12"]).winner == 1
    assert np.mean([first, second]) > 0.55


@pytest.mark.parametrize("name", NAMES)
def test_a_function_sees_the_movers_view_and_may_answer_in_text(name):
    game, seen = sy.game(name), []

    def policy(view):
        seen.append(view)
        return str(first_move(view))

    run = sy.simulate(game, 3, policy, seed=1, threads=2)
    assert len(seen) == run.length.sum()
    state = game.deal(1)
    for view in seen[: run.length[0]]:
        assert view == state.view(state.turn)
        state = state.after(first_move(view))
    assert state.payoffs == tuple(run.payoffs[0])


def test_matches_take_both_kinds_of_policy():
    run = sy.simulate_matches(sy.game("shengji"), 2, ["search:1", first_move] * 2)
    match = run.replay(1)
    assert (match.score.winner, len(match.moves)) == (run.winner[1], run.length[1])


def in_deal_five(action):
    start = DUEL.deal(0, 5).view(0)
    return lambda view: action() if view == start else first_move(view)


def test_an_exception_surfaces_with_its_deal():
    with pytest.raises(sy.Error, match=r"deal 5, .* seat 0 raised ZeroDivisionError") as caught:
        sy.simulate(DUEL, 10, in_deal_five(lambda: 1 / 0))
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize("answer", ["pass", "33333", "nonsense", None, 7])
def test_an_illegal_move_surfaces_with_its_deal(answer):
    with pytest.raises(sy.IllegalMoveError, match=r"deal 5, .* seat 0 gave no legal move: ."):
        sy.simulate(DUEL, 10, [in_deal_five(lambda: answer), "greedy"])


def test_an_interrupt_is_not_blamed_on_the_policy():
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sy.simulate(DUEL, 10, in_deal_five(interrupt))


@pytest.mark.parametrize("effort", ["", " ", "0", "-5", "1.5", "x", "100001", "9" * 30])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(sy.Error, match="effort must be a whole number"):
        sy.simulate(DUEL, 1, f"search:{effort}")
