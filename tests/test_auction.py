"""Dou Dizhu as a match: its auction against reference/auction.py, and the bots and advice in it."""

import json
import pickle
import random
from collections import Counter

import numpy as np
import pytest

import shangyou as sy
from reference import auction as literal

POINTS, GRAB = sy.game("doudizhu"), sy.game("doudizhu", auction="grab")
BIDS = ["pass", "1", "2", "3", "call", "grab"]
STRONG, WEAK = "345677TTTKKAA222R", "334456688999JJQQK"
both_forms = pytest.mark.parametrize("game", [POINTS, GRAB], ids=["points", "grab"])


def played_out(match, policy="expert"):
    while not match.is_over:
        match = match.after(match.choice(policy))
    return match


class Follower:
    """Makes the reference's decisions in a match too, checking that it offers the same ones."""

    def __init__(self, match, chance):
        self.match, self.chance = match, chance

    def decide(self, seat, choices):
        match = self.match
        assert (match.phase, match.turn, match.landlord) == ("bidding", seat, None)
        assert [*map(str, match.legal_moves())] == choices
        assert [bid for bid in BIDS if match.is_legal(bid)] == choices
        said = self.chance.choice(["pass", *choices])
        self.match = match.after(said)
        return said


@both_forms
@pytest.mark.parametrize("options", [{}, {"stake": "add", "spring": True}], ids=str)
def test_matches_follow_the_reference(game, options):
    game, stakes = sy.game("doudizhu", **game.options | options), set()
    for seed in range(120):
        match, chance, landlord = sy.Match(game, seed), random.Random(seed), None
        while landlord is None:
            dealt, follower = match.hands, Follower(match, chance)
            assert [*map(len, dealt)] == [17] * 3
            landlord, stake = literal.FORMS[game.options["auction"]](match.turn, follower.decide)
            match = follower.match
            assert match.hands != dealt
        state, seats = match.state, [(landlord + step) % 3 for step in range(3)]
        assert (match.landlord, match.stake, match.turn) == (landlord, stake, landlord)
        assert (match.seats, match.roles[landlord]) == (tuple(seats), "landlord")
        assert Counter(state.hands[0]) == Counter(dealt[landlord]) + Counter(state.shown)
        assert state.hands[1:] == tuple(dealt[seat] for seat in seats[1:])
        while not state.is_over:
            assert (match.turn, match.payoffs) == (seats[state.turn], None)
            assert match.view(match.turn) == state.view(state.turn)
            move = chance.choice(state.legal_moves())
            match, state = match.after(move), state.after(move)
        assert [match.payoffs[seat] for seat in seats] == [stake * won for won in state.payoffs]
        assert (match.phase, match.turn, match.legal_moves()) == ("over", None, [])
        stakes.add(stake)
    assert stakes == ({1, 2, 3} if game.options["auction"] == "points" else {1, 2, 4, 8})


def test_a_seed_gives_the_same_deal_in_every_release():
    match = sy.Match(POINTS, 1)
    assert (match.turn, *map(str, match.hands)) == (
        2,
        "3556678JJJJQKA22R",
        "456777888999TTTA2",
        "3334459TQQQKKAA2B",
    )
    firsts = Counter(sy.Match(POINTS, 1, index).turn for index in range(900))
    assert min(firsts[seat] for seat in range(3)) > 250


def test_bids_as_people_type_them():
    points, grab = sy.Match(POINTS, 1), sy.Match(GRAB, 1)
    for typed in (2, " 2 ", "２", "2分", "叫两分"):
        assert points.after(typed) == points.after("2")
    assert grab.after("不叫", "叫地主", "抢地主") == grab.after("PASS", "Call", "grab")
    for match, typed, code in [
        (points, "4", "unknown_bid"),
        (points, -1, "unknown_bid"),
        (points, "call", "bid_not_open"),
        (points.after(2), 1, "bid_not_open"),
        (grab, "grab", "bid_not_open"),
        (points.after(3), points.legal_moves()[1], "auction_over"),
    ]:
        with pytest.raises(sy.Error) as refusal:
            match.after(typed)
        assert refusal.value.code == code


@pytest.mark.parametrize("game", [sy.game("doudizhu", players=2), sy.game("puke")], ids=repr)
def test_other_climbing_games_have_no_auction(game):
    match = sy.Match(game, 1)
    assert (match.phase, match.stake, match.bid, match.landlord) == ("playing", None, None, None)
    with pytest.raises(sy.RulesError, match="doudizhu for three"):
        match.after_bid(0, "1")


@both_forms
def test_a_run_plays_the_same_matches(game, tmp_path):
    policies = ["expert", "greedy", "random"]
    result = sy.simulate_matches(game, 200, policies, seed=3, threads=2)
    assert np.array_equal(result.payoffs, sy.simulate_matches(game, 200, policies, 3, 1).payoffs)
    for index in range(0, 200, 20):
        match = sy.Match(game, 3, index)
        while not match.is_over:
            match = match.after(match.choice(policies[match.turn]))
        assert result.replay(index) == match
        row = [getattr(result, name)[index] for name in ("landlord", "stake", "length")]
        assert row == [match.landlord, match.stake, len(match.moves)]
        assert tuple(result.payoffs[index]) == match.payoffs
        assert not len(match.hands[result.winner[index]])
    result.save(tmp_path / "run.npz")
    assert sy.load(tmp_path / "run.npz").summary == result.summary
    assert result.summary.rows["mean_payoff"][0].mean == pytest.approx(result.payoffs[:, 0].mean())


@both_forms
def test_the_expert_outbids_greedy_bidding_with_the_same_card_play(game):
    def bids_greedily(view):
        return sy.choose(view, "expert" if isinstance(view, sy.ClimbingView) else "greedy")

    rival = sy.Opener(bids_greedily)
    result = sy.simulate_matches(game, 5000, ["expert", rival, rival], seed=5)
    assert result.summary.rows["mean_payoff"][0].mean > 0


@both_forms
def test_advice_bids_with_a_strong_hand_and_passes_with_a_weak_one(game):
    strong, weak = (sy.advise(game.opening_view(hand), 300) for hand in (STRONG, WEAK))
    assert (strong.objective, strong.table()[0][1]) == ("payoff", "expected payoff")
    assert sorted(str(row.move) for row in strong) == sorted(
        map(str, sy.Match(game, 0).legal_moves())
    )
    assert strong[0].move.pattern == "bid" and strong[0].estimate > 1
    assert weak[0].move.pattern == "pass" and weak[0].estimate > weak[-1].estimate


def test_advice_agrees_with_playing_the_matches():
    row = next(row for row in sy.advise(POINTS.opening_view(STRONG), 2000) if str(row.move) == "3")
    unseen = list((Counter("3456789TJQKA2" * 4 + "BR") - Counter(STRONG)).elements())
    chance, payoffs = random.Random(1), []
    for _ in range(400):
        chance.shuffle(unseen)
        match = sy.Match(POINTS, decks=[[STRONG, unseen[:17], unseen[17:34], unseen[34:]]])
        payoffs.append(played_out(match.after(3)).payoffs[0])
    error = np.hypot(row.error, np.std(payoffs) / len(payoffs) ** 0.5)
    assert abs(np.mean(payoffs) - row.estimate) < 3.5 * error


def test_a_view_of_the_auction_is_one_that_a_person_can_type():
    match = sy.Match(GRAB, 2, first=1).after("call", "grab")
    for seat in range(3):
        view = match.view(seat)
        assert view == GRAB.opening_view(match.hands[seat], seat, bids=[(1, "call"), (2, "grab")])
        assert (view.turn, view.stake, view.sizes) == (0, 2, (17, 17, 17))
        assert pickle.loads(pickle.dumps(view)) == eval(repr(view)) == view
        assert pickle.loads(pickle.dumps(view.history)) == view.history
        assert sy.from_dict(json.loads(json.dumps(view.to_dict()))) == view
    with pytest.raises(sy.PositionError, match="17"):
        GRAB.opening_view(STRONG + "4")
    with pytest.raises(sy.Error, match="advise"):
        sy.simulate(match.view(0), 1)


def test_a_review_judges_the_bids_by_payoff_and_the_cards_by_the_matchs_seats():
    rest = list((Counter("3456789TJQKA2" * 4 + "BR") - Counter(STRONG + WEAK)).elements())
    start = sy.Match(POINTS, decks=[[STRONG, WEAK, rest[:17], rest[17:]]])
    record = sy.Record(played_out(start.after("pass", 3), "greedy"), names=["A", "B", "C"])
    review = sy.review(record, None)
    timid, rash, *cards = review.rows
    assert {timid, rash} <= set(review.costly)
    assert (timid.advised.pattern, rash.chance) == ("bid", None)
    assert str(rash.advised) in ("pass", "1", "2")
    assert rash.payoff < -2 and all(row.payoff is None for row in cards)
    assert cards[-1].after == 1
    for row, match in [*zip(review.rows, record.states(), strict=False)][-6:]:
        assert (row.seat, row.before) == (match.turn, sy.solve(match.state).value)
    assert "pays" in sy.to_html(review)


def test_a_record_may_leave_out_the_passes():
    start = sy.Match(POINTS, 1, first=0)
    lead = str(start.after("pass", 1, "pass").legal_moves()[0])
    assert sy.Record(start, [{1: "1"}, {1: lead}]) == sy.Record(start, ["pass", "1", "pass", lead])
    with pytest.raises(sy.IllegalMoveError, match="not seat 7's"):
        sy.Record(start, [{7: "1"}])
