"""Sides, roles, winners, decided goals and the last trick, as the core tells them."""

import json
import pickle
import random

import pytest

import shangyou as sy
from test_invariants import VARIANTS

EVERY_GAME = pytest.mark.parametrize(
    "game", [sy.game(name, **options) for name, options, _ in VARIANTS], ids=repr
)
HANDS = ["KH 3C", "AH 4C", "5H 6C", "4H 7C"]


@pytest.mark.parametrize(
    ("game", "sides", "roles"),
    [
        (sy.game("doudizhu"), (0, 1, 1), ("landlord", "peasant", "peasant")),
        (sy.game("doudizhu", players=2), (0, 1), ("landlord", "peasant")),
        (sy.game("zhengshangyou"), (0, 1, 2), (None,) * 3),
        (sy.game("puke", players=2), (0, 1), (None,) * 2),
    ],
)
def test_climbing_sides_and_roles(game, sides, roles):
    state = game.deal(0)
    assert game.sides == sides
    assert state.roles == state.view(1).roles == roles
    assert ("landlord" in sy.to_svg(state)) == ("landlord" in roles)


def test_shengji_roles_follow_the_dealer():
    game = sy.game("tractor")
    assert game.sides == (0, 1, 0, 1)
    assert game.position(HANDS, dealer=3).roles == ("attacker", "defender", "attacker", "dealer")
    match = sy.Match(game, 1)
    assert match.roles == (None,) * 4
    while match.state is None:
        match = match.after(match.choice())
    assert match.roles == match.state.roles
    assert match.roles[match.dealer] == "dealer"


@pytest.mark.parametrize(("points", "winners"), [(60, (0, 2)), (65, (1, 3))])
def test_the_attackers_win_from_eighty(points, winners):
    state = sy.game("tractor").position([hand[:2] for hand in HANDS], points=points)
    assert state.winners is None
    assert state.after("KH", "AH", "5H", "4H").winners == winners


@EVERY_GAME
def test_a_summary_counts_the_winners_of_each_deal(game):
    run = sy.simulate(game, 12)
    ends = [run.replay(deal).states()[-1] for deal in range(12)]
    for end in ends:
        first = end.finish_order[0] if hasattr(end, "finish_order") else end.winners[0]
        side = [seat for seat in range(game.players) if game.sides[seat] == game.sides[first]]
        assert end.winners == end.view(0).winners == tuple(side)
        assert end.payoffs[first] == max(end.payoffs) or game.options["bomb_bonus"]
    shares = [sum(seat in end.winners for end in ends) / 12 for seat in range(game.players)]
    assert [share.mean for share in run.summary.rows["win_share"]] == shares


def test_a_goal_can_be_decided_before_the_end():
    state = sy.game("zhengshangyou").position(["3", "45", "66"])
    assert not state.is_decided()
    state = state.after("3")
    assert state.is_decided() and not state.is_over
    assert [state.is_decided(seat, "place") for seat in range(3)] == [True, False, False]
    with pytest.raises(sy.Error, match="objective"):
        state.is_decided(objective="points")


def test_the_last_trick_is_history():
    state = sy.game("tractor").position(HANDS, turn=2).after("5H", "4H", "KH")
    assert (state.leader, state.last_trick) == (2, None)
    state = state.after("AH")
    plays, leader, winner, points = trick = state.last_trick
    assert ([*map(str, plays)], leader, winner, points) == (["KH", "AH", "5H", "4H"], 2, 1, 15)
    assert state.leader == 1
    assert state.view(3).last_trick == state.after("4C").last_trick == trick
    assert pickle.loads(pickle.dumps(trick)) == trick
    rebuilt = pickle.loads(pickle.dumps(state))
    assert (rebuilt, rebuilt.last_trick) == (state, None)
    end = state.after("4C", "6C", "7C", "3C")
    assert (end.leader, end.last_trick.winner) == (None, 3)


def test_a_view_follows_the_last_trick():
    state = sy.game("tractor").position(HANDS)
    moves = "KH", "AH", "5H", "4H"
    assert state.view(2).after(*moves).last_trick == state.after(*moves).last_trick is not None


@EVERY_GAME
def test_arguments_rebuild_a_state_through_json(game):
    state = random.Random(0).choice(sy.replay(game, 0).states())
    assert game.position(**json.loads(json.dumps(state.arguments()))) == state


@EVERY_GAME
def test_choose_plays_as_a_run_does(game):
    record = sy.replay(game, 0, "greedy")
    for state, move in zip(record.states(), record.moves, strict=False):
        assert sy.choose(state.view(state.turn), "greedy") == move
    with pytest.raises(sy.Error, match="the game is over"):
        sy.choose(record.states()[-1].view(0), "greedy")
    with pytest.raises(sy.Error, match="turn of seat"):
        sy.choose(record.start.view((record.start.turn + 1) % game.players), "greedy")


def test_a_hand_is_sorted_as_its_game_sorts_it():
    assert str(sy.game("doudizhu").hand("R 2 3")) == "32R"
    assert str(sy.game("tractor").hand("3S 5H AD", level=5, trump="S")) == "AD 3S 5H"
