"""Random play from a plain Python loop, one call to list and one to move. No dealing."""

import random
import time

import pytest

import openspiel_peer
import shangyou as sy

DEALS = 100
pytestmark = pytest.mark.benchmark(group="a Python loop", timer=time.process_time)


@pytest.fixture(scope="module")
def starts():
    return openspiel_peer.after_auction(DEALS)


def play_randomly(states):
    choice, moves = random.Random(1).choice, 0
    for state in states:
        while not state.is_over:
            state = state.after(choice(state.legal_moves()))
            moves += 1
    return moves


def test_our_loop(measure, scaled, starts):
    states = [openspiel_peer.as_ours(state) for state in starts] * scaled(20)
    measure(lambda: {"loop moves": play_randomly(states)})


def test_our_loop_in_tractor(measure, scaled):
    states = [sy.game("tractor").deal(seed) for seed in range(DEALS)] * scaled(2)
    measure(lambda: {"Tractor loop moves": play_randomly(states)})


def test_openspiel_loop(measure, scaled, starts):
    states = starts * scaled(5)

    def work():
        choice, moves = random.Random(1).choice, 0
        for state in states:
            while not state.is_terminal():
                state = state.child(choice(state.legal_actions()))
                moves += 1
        return {"OpenSpiel loop moves": moves}

    measure(work)


def test_openspiel_loop_in_place(measure, scaled, starts):
    states = starts * scaled(5)

    def work():
        choice, moves = random.Random(1).choice, 0
        for start in states:
            state = start.clone()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
                moves += 1
        return {"OpenSpiel in-place moves": moves}

    measure(work)
