"""The objective "payoff": Dou Dizhu's stake, and Sheng Ji's change of level."""

import random
from functools import cache

import pytest

import shangyou as sy
from cli_support import record, text

BOMB_FIRST = sy.game("doudizhu").position(["33JJJJ", "4", "5"])


@cache
def minimax(state):
    """Seat 0's payoff, by every move and nothing but the rules."""
    if state.is_over:
        return state.payoffs[0]
    best = max if state.roles[state.turn] == "landlord" else min
    return best(minimax(state.after(move)) for move in state.legal_moves())


def with_bombs(game, rng):
    """Small hands from few ranks, so that bombs are common."""
    groups = [rank * rng.choice([1, 2, 4, 4]) for rank in rng.sample("3456789TJQKA2", 6)]
    groups[rng.randrange(6)] = rng.choice(["BR", "B"])
    return game.position([groups[seat] + groups[seat + 3] for seat in range(3)], rng.randrange(3))


def test_a_safe_bomb_is_cashed():
    solution = sy.solve(BOMB_FIRST, objective="payoff")
    assert (solution.value, str(solution.best_move)) == (4, "JJJJ")
    assert BOMB_FIRST.after(*sy.solve(BOMB_FIRST).line).payoffs[0] == 4
    assert record("solve doudizhu 33JJJJ 4 5 --objective payoff")["value"] == 4


@pytest.mark.parametrize("spring", [False, True])
@pytest.mark.parametrize("stake", ["double", "add"])
def test_the_stake_is_that_of_minimax(stake, spring):
    game, rng = sy.game("doudizhu", stake=stake, spring=spring), random.Random(1)
    solver, values = sy.Solver(game, memory_mb=4), set()
    for _ in range(25):
        state = with_bombs(game, rng)
        solution = solver.solve(state, seat=0, objective="payoff")
        assert solution.value == minimax(state) == state.after(*solution.line).payoffs[0]
        assert solver.solve(state, seat=2, objective="payoff").value == -minimax(state) // 2
        by_move = solver.move_values(state, seat=0, objective="payoff")
        assert by_move == {move: minimax(state.after(move)) for move in state.legal_moves()}
        values.add(solution.value)
    assert len(values) > 3


def test_advice_and_review_count_the_stake():
    advice = sy.advise(BOMB_FIRST.view(0), objective="payoff")
    estimates = {str(row.move): row.estimate for row in advice}
    assert (estimates["JJJJ"], estimates["33JJJJ"]) == (4, 2)
    wasted = sy.Record(BOMB_FIRST, ["33JJJJ"])
    assert not sy.review(wasted).mistakes
    (row,) = sy.review(wasted, objective="payoff").mistakes
    assert (row.before, row.after) == (4, 2)


@pytest.mark.parametrize("name", ["shengji", "tractor"])
def test_the_level_change_is_that_of_the_exact_points(name):
    game = sy.game(name)
    for index in range(12):
        states = sy.replay(game, index, "greedy").states()
        state = next(at for at in states if max(map(len, at.hands)) <= 5)
        end = state.after(*sy.solve(state).line)
        for seat in (0, 1):
            assert sy.solve(state, seat=seat, objective="payoff").value == end.payoffs[seat]


def test_the_level_change_is_put_in_words():
    shown = text("solve tractor 'AH;5H;3S;4H' --trump H --points 45 --objective payoff")
    assert "The defenders hold, and rise one." in shown
