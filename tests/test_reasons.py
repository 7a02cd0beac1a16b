"""The verdicts of advice, and its reasons, which must hold in worlds that it never saw."""

import statistics

import pytest

import shangyou as sy

DOUDIZHU = sy.game("doudizhu")
SMALL = DOUDIZHU.view("KK3", 0, sizes=[3, 2, 2], unseen="2245")


def test_the_reason_names_the_fact_and_its_exact_chance():
    advice = sy.advise(SMALL, belief=False)
    assert (str(advice[0].move), advice[0].verdict) == ("KK", "best")
    reason = advice[1].reason
    assert reason.chance == pytest.approx(2 / 3)  # of six deals, two put the 2s together
    assert "no opponent holds 22 (67%)" in str(reason) and "22" not in reason.example


def test_a_proved_win_is_certain_and_a_forced_move_is_the_only_one():
    certain = sy.advise(DOUDIZHU.view("3R", 0, sizes=[2, 1, 1], unseen="45"))
    assert [(str(row.move), row.verdict) for row in certain] == [("R", "certain"), ("3", "worse")]
    forced = DOUDIZHU.deal(1).after("B")
    forced = forced.after("pass") if forced.count_moves() > 1 else forced
    assert [row.verdict for row in sy.advise(forced.view(forced.turn))] == ["only"]


def test_sheng_ji_says_which_way_is_good():
    state = sy._core.deal_endgame(sy.game("tractor"), 3, 1, 0)
    for _ in range(2):
        advice = sy.advise(state.view(state.turn), 50)
        attacks = state.roles[state.turn] == "attacker"
        assert advice.lower_is_better != attacks
        assert ("you want many" if attacks else "you want few") in repr(advice)
        state = state.after(advice[0].move)


def is_met(condition, world, viewer):
    fact, seat, subject, number, is_true = condition
    sides = world.game.sides
    rivals = [at for at, side in enumerate(sides) if side != sides[viewer]]

    def amount(at):
        hand = [*world.hands[at]]
        if fact == "holds":
            return hand.count(subject)
        if fact == "suit":
            return sum(world.order.suit(card) == subject for card in hand)
        return can_beat(world, at, subject)

    return any(amount(at) >= number for at in (rivals if seat < 0 else [seat])) == is_true


def can_beat(world, seat, play):
    """By passing round to the seat, with the play on the table."""
    state = world.after(play)
    while not state.is_over and state.turn != seat and state.is_legal("pass"):
        state = state.after("pass")
    return state.turn == seat and state.count_moves() > 1


def wins(world, move, viewer):
    end = (
        sy.simulate(world.after(move), 1, "expert", threads=1)
        if not world.after(move).is_over
        else None
    )
    payoffs = world.after(move).payoffs if end is None else end.payoffs[0]
    return int(payoffs[viewer] > 0)


@pytest.mark.parametrize(("name", "cards"), [("doudizhu", 6), ("guandan", 5), ("tractor", 5)])
def test_reasons_hold_in_fresh_worlds(name, cards):
    """The fact comes as often as is said, and it is where the better move has its lead."""
    misses, where_met, elsewhere = [], [], []
    for index in range(400):
        state = sy._core.deal_endgame(sy.game(name), cards, 7, index)
        if state is None or state.count_moves() < 2:
            continue
        view = state.view(state.turn)
        advice = sy.advise(view, 300, objective="win", node_limit=0, threads=1)
        reason = next((row.reason for row in advice if row.reason), None)
        if reason is None:
            continue
        assert is_met(reason.condition, reason.layout, view.seat)
        assert reason.layout.view(view.seat).hand == view.hand
        worlds = view.sample(200, seed=index + 1, belief=True)
        met = [is_met(reason.condition, world, view.seat) for world in worlds]
        misses.append(statistics.fmean(met) - reason.chance)
        for world, holds in zip(worlds, met, strict=True):
            lead = wins(world, reason.better, view.seat) - wins(world, reason.worse, view.seat)
            (where_met if holds else elsewhere).append(lead)
        if len(misses) == 10:
            break
    assert (
        len(misses) == 10 and max(map(abs, misses)) < 0.15 and abs(statistics.fmean(misses)) < 0.04
    )
    assert statistics.fmean(where_met) > 0.2 and statistics.fmean(elsewhere) < 0.05
