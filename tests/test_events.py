"""A match's events say what its states show, and each seat hears only what it may."""

import json
import pickle
import random
from itertools import pairwise

import pytest

import shangyou as sy
from shengji_generators import rough_round

TRACTOR = sy.game("tractor")
CLIMBING = [
    sy.game("zhengshangyou", players=4, announce_below=5, after_out="must_beat"),
    sy.game("doudizhu", spring=True, stake="add"),
    sy.game("doudizhu", players=2, spring=True),
    sy.game("puke"),
]


def stages_of(match, policy="random", rounds=1):
    yield match
    while not match.is_over and match.rounds < rounds:
        yield (match := match.after(match.choice(policy)))


def by_kind(stage):
    return {event.kind: event for event in stage.events}


def told(stage):
    return [
        (kind, seat, move and str(move), number) for kind, seat, move, number, *_ in stage.events
    ]


@pytest.mark.parametrize("game", CLIMBING, ids=repr)
def test_the_events_of_a_climbing_game_agree_with_its_states(game):
    below = game.options.get("announce_below", 3)
    for index in range(20):
        record = sy.replay(game, index, "greedy")
        steps = zip(pairwise(record.states()), list(record.iter_matches())[1:], strict=True)
        for (before, after), match in steps:
            events, seat, move = by_kind(match), before.turn, match.moves[-1]
            left = len(after.hands[seat])
            assert match.events[0][:3] == ("play", seat, move)
            assert ("announce" in events) == (len(move) > 0 and 0 < left < below)
            assert ("stake" in events) == (after.bombs > before.bombs and "stake" in game.options)
            assert ("spring" in events) == after.is_spring
            assert ("score" in events) == after.is_over
            assert ("trick" in events) == (after.by is None)
            if not left:
                assert after.finish_order[events["out"].number - 1] == seat
            if "trick" in events:
                assert events["trick"].seat == (seat if len(move) else before.by)


def test_the_stake_is_told_as_it_rises():
    start = sy.Match(sy.game("doudizhu", spring=True).position(["3333BR", "4", "5"], plays=[2, 0]))
    assert told(start.after("3333"))[1:] == [("stake", 0, None, 2), ("announce", 0, None, 2)]
    end = start.after("3333", "pass", "pass", "BR")
    assert [(kind, number) for kind, _, _, number in told(end)[1:]] == [
        ("stake", 4),
        ("out", 1),
        ("trick", 0),
        ("spring", 8),
        ("score", 0),
    ]
    assert end.payoffs == (16, -8, -8)


def test_an_auction_tells_of_a_redeal_and_keeps_the_tables_seats():
    match = sy.Match(sy.game("doudizhu"), 1, first=1).after("pass", "pass", "pass")
    assert told(match) == [("bid", 0, "pass", 0), ("redeal", None, None, 0)]
    match = match.after("pass", "3")
    assert told(match) == [("bid", 2, "3", 0), ("landlord", 2, None, 3)]
    for before, after in pairwise(stages_of(match)):
        assert after.events[0].seat == before.turn
        assert after.events[0].phase == "playing"


def test_sheng_jis_events_account_for_every_point():
    kinds = set()
    for seed in range(12):
        record = rough_round(TRACTOR.deal(seed), random.Random(seed))
        total = 0
        for before, now in pairwise(record.iter_matches()):
            events, roles = by_kind(now), before.roles
            kinds |= events.keys()
            total += sum(events[kind].number for kind in events.keys() & {"points", "kitty"})
            if "revoke" in events:
                total += -10 if roles[before.turn] == "attacker" else 10
            if "failed_throw" in events:
                assert now.state.trick == (events["failed_throw"].move,) != now.moves[-1:]
            assert total == (now.state or now.last_round).points
            assert now.view(seed % 4).events == now.events
        assert now.events[-1][::3] == ("score", total)
    assert kinds >= {"throw", "failed_throw", "revoke", "trick", "points", "kitty"}


def test_a_seat_hears_no_pass_in_naming_and_sees_no_burial_but_its_own():
    for before, now in pairwise(stages_of(sy.Match(TRACTOR, 1), "greedy")):
        made = now.events[0]
        assert (made.phase, made.round, made.seat) == (before.phase, 0, before.turn)
        for seat in range(4):
            seen = now.events_seen_by(seat)
            if made.phase == "naming" and not len(made.move):
                assert seen == ()
            elif made.phase == "burying" and seat != made.seat:
                assert seen == (("bury", made.seat, None, 8, "burying", 0),)
            else:
                assert seen == now.events


@pytest.mark.parametrize("open_bidding", [True, False])
def test_a_seat_is_asked_only_when_its_choices_have_changed(open_bidding):
    declined, rng = {}, random.Random(0)
    for seed in range(10):
        now = sy.Match(TRACTOR, seed, open_bidding=open_bidding)
        declined.clear()
        while now.phase == "naming":
            moves = now.legal_moves()
            choices = now.bid, len(now.hands[now.turn]) == 25, moves
            assert now.is_idle == (len(moves) == 1)
            assert now.needs_asking == (len(moves) > 1 and declined.get(now.turn) != choices)
            move = rng.choice(moves) if rng.random() < 0.05 else moves[0]
            declined[now.turn] = None if len(move) else choices
            now = now.after(move)
        assert now.needs_asking and not now.is_idle


@pytest.mark.parametrize("name", sy.game_names())
def test_a_match_from_a_position_is_that_deal_and_can_be_stored(name):
    start = sy.game(name).deal(2)
    *_, end = stages = list(stages_of(sy.Match(start)))
    assert end.last_round == start.after(*end.moves)
    assert (end.payoffs, end.rounds, end.score, end.bid) == (end.last_round.payoffs, 1, None, None)
    assert sy.Record(end) == sy.Record(start, end.moves)
    for match in (stages[0], stages[9], end):
        assert pickle.loads(pickle.dumps(match)) == match
        assert sy.from_dict(json.loads(json.dumps(match.to_dict()))).events == match.events
    with pytest.raises(TypeError, match="no other arguments"):
        sy.Match(start, seed=1)


@pytest.mark.parametrize("name", sy.game_names())
def test_a_view_gives_a_record_that_it_is_a_view_of(name):
    played = sy.replay(sy.game(name), 3, "greedy")
    view = played.view(1, 14)
    record = sy.Record.from_view(view)
    assert (record.moves, record.view(1)) == (played.moves[:14], view)
    assert record.start.hands[1] == played.start.hands[1]
