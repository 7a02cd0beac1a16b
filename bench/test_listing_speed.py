"""Move generation: every lead of a landlord's hand, and perft."""

import itertools
import time

import pytest

import openspiel_peer
import shangyou as sy
from shangyou import _core

HANDS = 500
listing = pytest.mark.benchmark(group="listing leads", timer=time.process_time)


@pytest.fixture(scope="module")
def deals():
    return openspiel_peer.after_auction(HANDS)


@listing
def test_our_leads(measure, scaled, deals):
    states, repeats = [openspiel_peer.as_ours(deal) for deal in deals], scaled(1000)
    assert {len(state.hands[0]) for state in states} == {20}
    leads = sum(state.count_moves() for state in states)

    def work():
        assert _core.list_moves(states, repeats) == leads * repeats
        return {"lists": HANDS * repeats}

    measure(work)


@listing
def test_openspiel_leads(measure, scaled, deals):
    repeats = scaled(40)

    def work():
        for state in deals * repeats:
            state.legal_actions()
        return {"OpenSpiel lists": HANDS * repeats}

    measure(work)


@pytest.mark.benchmark(group="perft", timer=time.process_time)
@pytest.mark.parametrize("name", _core.game_names())
def test_perft(measure, scaled, name):
    state, enough = sy.game(name).deal(seed=1), scaled(5_000_000)
    depth = next(depth for depth in itertools.count(1) if _core.perft(state, depth) >= enough)
    measure(lambda: {f"{name} perft {depth}, moves": _core.perft(state, depth)})
