"""Move generation: every lead of a landlord's hand, Sheng Ji's leads and follows, and perft."""

import itertools
import time

import pytest

import hooks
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
        assert hooks.list_moves(states, repeats) == leads * repeats
        return {"lists": HANDS * repeats}

    measure(work)


@listing
def test_our_leads_from_python(measure, scaled, deals):
    states, repeats = [openspiel_peer.as_ours(deal) for deal in deals], scaled(40)

    def work():
        for state in states * repeats:
            state.legal_moves()
        return {"lists from Python": HANDS * repeats}

    measure(work)


@listing
def test_our_leads_as_arrays(measure, scaled, deals):
    states, repeats = [openspiel_peer.as_ours(deal) for deal in deals], scaled(400)
    leads = sum(state.count_moves() for state in states)

    def work():
        for _ in range(repeats):
            assert len(sy.legal_moves_many(states).cards) == leads
        return {"lists as arrays": HANDS * repeats}

    measure(work)


@listing
def test_guandan_leads_as_arrays(measure, scaled):
    game, repeats = sy.game("guandan"), scaled(40)
    hands = [game.deal(1, index).hands[0] for index in range(HANDS)]

    def work():
        leads = sum(len(sy.leads_many(game, hands).cards) for _ in range(repeats))
        return {"Guandan lists as arrays": HANDS * repeats, "Guandan leads as arrays": leads}

    measure(work)


@listing
def test_openspiel_leads(measure, scaled, deals):
    repeats = scaled(40)

    def work():
        for state in deals * repeats:
            state.legal_actions()
        return {"OpenSpiel lists": HANDS * repeats}

    measure(work)


@pytest.mark.benchmark(group="listing Sheng Ji moves", timer=time.process_time)
@pytest.mark.parametrize("players", [4, 6])
@pytest.mark.parametrize("kind", ["leads", "follows"])
def test_shengji_moves(measure, scaled, kind, players):
    """Over every position of some random rounds."""
    game, repeats = sy.game("tractor", players=players), scaled(200)
    played = (state for index in range(50) for state in sy.replay(game, index, seed=1).states())
    states = [x for x in played if not x.is_over and bool(x.trick) == (kind == "follows")]
    moves = sum(state.count_moves() for state in states) * repeats

    def work():
        assert hooks.list_moves(states, repeats) == moves
        return {f"tractor for {players}, {kind} listed": moves}

    measure(work)


@pytest.mark.benchmark(group="perft", timer=time.process_time)
@pytest.mark.parametrize(
    ("name", "players"),
    [*((name, sy.game(name).players) for name in _core.game_names()), ("tractor", 6)],
)
def test_perft(measure, scaled, name, players):
    state, enough = sy.game(name, players=players).deal(seed=1), scaled(5_000_000)
    depth = next(depth for depth in itertools.count(1) if hooks.perft(state, depth) >= enough)
    measure(lambda: {f"{name} for {players}, perft {depth}, moves": hooks.perft(state, depth)})
