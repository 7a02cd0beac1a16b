"""A view follows a round in which seats revoke, and refuses a revoke that cannot have been one."""

import random

import pytest

import shangyou as sy

GAME = sy.game("tractor")
ENDING = {"trump": "S", "played": "", "buried": 0}


@pytest.mark.parametrize("game", [GAME, sy.game("shengji", players=6)], ids=["four", "six"])
@pytest.mark.parametrize("seed", range(4))
def test_a_view_follows_a_round_with_revokes(game, seed):
    choose = random.Random(seed)
    state = start = game.deal(seed)
    views, moves = [start.view(seat) for seat in range(game.players)], []
    while len(state.hands[0]) > 4:
        if state.trick:
            move = " ".join(choose.sample(list(state.hands[state.turn]), len(state.trick[0])))
        else:
            move = choose.choice([m for m in state.legal_moves() if m.pattern != "throw"])
        if state.is_legal(move):
            state = state.after(move)
        else:
            state, move = state.after_revoke(move), f"revoke {move}"
        moves.append(move)
        views = [view.after(move) for view in views]
        assert views == [state.view(seat) for seat in range(game.players)]
    assert any(str(move).startswith("revoke") for move in moves)
    seat = (start.dealer + 1) % game.players
    table = {"trump": start.trump, "dealer": start.dealer, "shown": start.shown}
    assert game.view(state.hands[seat], seat, moves=moves, **table) == views[seat]


@pytest.mark.parametrize("text", ["revoke 3C", " Revoke  3c", "REVOKE ♣3"])
def test_a_revoke_costs_points_and_proves_no_void(text):
    view = GAME.view("KH 4C", 2, moves=["AH", text], **ENDING)
    assert (view.points, view.lacks) == (-10, ())


@pytest.mark.parametrize(
    ("seat", "moves", "cause"),
    [
        (2, ["revoke AH"], "a lead cannot be a revoke"),
        (2, ["AH", "revoke 3H"], "seat 1 cannot have revoked"),
        (2, ["AH", "revoke 3C 4D"], "as many cards"),
        (1, ["AH", "revoke KH"], "legal follow"),
        (2, ["AH", "3H", "KH", "revoke 4H"], "seat 3 cannot have revoked"),
        (2, ["AH", "3C", "KH", "4H", "QH", "revoke 5C"], "seat 1 cannot have revoked"),
    ],
)
def test_an_impossible_revoke_is_refuted_without_a_search(seat, moves, cause):
    view = GAME.view("KH 4C 6D", seat, **ENDING).after(*moves[:-1])
    with pytest.raises(sy.IllegalMoveError, match=cause):
        view.after(moves[-1])


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"trick": ["AH AH KH KH", "3H 3H 4H 4H"], "revoked": [1]}, "seat 1 cannot have revoked"),
        (
            {"trick": ["AH AH KH KH", "3H 3H 9H 9H"], "shown": ["", "4H 4H", "", ""]},
            "seat 1 has shown 4H 4H",
        ),
    ],
)
def test_an_impossible_follow_on_the_table_is_refuted_without_a_search(table, cause):
    with pytest.raises(sy.PositionError, match=cause):
        GAME.view("3C 4C 5C 6C 7C 8C", 2, **table, **ENDING)
