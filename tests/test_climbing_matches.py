"""Matches of several deals, and the tribute between them."""

import json
import pickle
import random
from collections import Counter
from itertools import pairwise

import pytest

import shangyou as sy
from generators import CLIMBING, random_options, texts

RANKS = "3456789TJQKA2BR"
DECK = "".join(rank * 4 for rank in RANKS[:13]) + "BR"
TRIBUTE = sy.game("zhengshangyou", tribute=True)


def stages_of(match, policy="greedy"):
    stages = [match]
    while stages[-1].turn is not None:
        stages.append(stages[-1].after(stages[-1].choice(policy)))
    return stages


def later_deals(stages):
    """The end of each deal, with the match at the start of the next."""
    ended = (now for before, now in pairwise(stages) if now.rounds > before.rounds)
    return [(now.last_round, now) for now in ended if not now.is_over]


def tribute_game(rng):
    options = random_options(rng, "zhengshangyou") | {"play_on": True, "tribute": True}
    return sy.game("zhengshangyou", **options)


@pytest.mark.parametrize("name", CLIMBING)
def test_the_payoffs_are_the_sums_of_the_deals(name):
    rng = random.Random(name)
    for seed in range(6):
        game = sy.game(name, **random_options(rng, name))
        stages = stages_of(sy.Match(game, seed, deals=3))
        totals = [0] * game.players
        for before, now in pairwise(stages):
            if now.rounds > before.rounds:
                for seat, payoff in zip(before.seats, now.last_round.payoffs, strict=True):
                    totals[seat] += payoff * (before.stake or 1)
            assert list(now.totals) == totals
        assert (stages[-1].rounds, stages[-1].payoffs) == (3, tuple(totals))
        if stages[0].phase == "playing":
            assert stages[0].state == game.deal(seed)


@pytest.mark.parametrize(
    ("game", "winner_leads"),
    [
        (sy.game("paodekuai"), True),
        (sy.game("puke"), True),
        (sy.game("zhengshangyou", players=4), False),
    ],
    ids=repr,
)
def test_the_winner_takes_the_part_of_seat_0(game, winner_leads):
    starts = later_deals(stages_of(sy.Match(game, 1, deals=12)))
    assert len({end.finish_order[0] for end, _ in starts}) > 1
    for end, now in starts:
        winner = end.finish_order[0]
        if winner_leads:
            assert now.turn == winner
        else:
            assert [len(now.hands[(winner + step) % 4]) for step in range(4)] == [14, 14, 13, 13]
            assert "3" in now.hands[now.turn]


def test_a_deck_goes_round_from_the_winner_and_piles_go_to_their_seats():
    game = sy.game("zhengshangyou", players=2)
    piles = [DECK[0::3], DECK[1::3], DECK[2::3]]
    assert sy.Match(game, decks=[piles]).state == sy.Match(game, decks=[DECK]).state
    waiting = stages_of(sy.Match(game, decks=[DECK], deals=2))[-1]
    assert (waiting.phase, waiting.last_round.finish_order[0]) == ("dealing", 1)
    assert texts(waiting.after_deal(DECK).hands) == piles[1::-1]
    assert texts(waiting.after_deal(piles).hands) == piles[:2]


@pytest.mark.parametrize(
    ("game", "deck", "code"),
    [
        (sy.game("paodekuai"), DECK, "deck_size"),
        (sy.game("paodekuai"), DECK[:48], "too_many_copies"),
        (sy.game("zhengshangyou", players=4), [DECK[at::4] for at in range(4)], "deck_size"),
    ],
)
def test_a_deck_must_be_the_games(game, deck, code):
    with pytest.raises(sy.PositionError) as refusal:
        sy.Match(game).after_deal(deck)
    assert refusal.value.code == code


def test_the_last_seat_pays_its_highest_card_takes_one_back_and_leads():
    rng = random.Random(1)
    for seed in range(25):
        ((end, paying),) = later_deals(stages_of(sy.Match(tribute_game(rng), seed, deals=2)))
        winner, payer = end.finish_order[0], end.finish_order[-1]
        hands = [Counter(hand) for hand in paying.hands]
        highest = max(hands[payer], key=RANKS.index)
        assert (paying.phase, paying.turn, texts(paying.legal_moves())) == (
            "paying",
            payer,
            [highest],
        )
        returning = paying.after(highest)
        assert (returning.phase, returning.turn) == ("returning", winner)
        assert set(texts(returning.legal_moves())) == {*hands[winner], highest}
        back = str(rng.choice(returning.legal_moves()))
        playing = returning.after(back)
        hands[winner] = hands[winner] + Counter(highest) - Counter(back)
        hands[payer] = hands[payer] + Counter(back) - Counter(highest)
        assert (playing.state.turn, [*map(Counter, playing.hands)]) == (payer, hands)
        told = [now.events_seen_by(seed % end.game.players)[0] for now in (returning, playing)]
        assert [(it.kind, it.seat, str(it.move), it.number) for it in told] == [
            ("tribute", payer, highest, winner),
            ("return", winner, back, payer),
        ]


def test_a_wrong_tribute_is_refused():
    ((_, paying),) = later_deals(stages_of(sy.Match(TRIBUTE, 1, deals=2)))
    hand = str(paying.hands[paying.turn])
    for move, code in [
        (hand[0], "tribute_not_highest"),
        ("pass", "tribute_size"),
        (hand[-2:], "tribute_size"),
        (min({*RANKS} - {*hand}), "not_held"),
    ]:
        assert not paying.is_legal(move)
        with pytest.raises(sy.IllegalMoveError) as refusal:
            paying.after(move)
        assert refusal.value.code == code


@pytest.mark.parametrize(
    ("hand", "seat", "paid"),
    [
        ("3334455667788TTKK22", 0, "R"),  # the winner has not got it
        ("3334455667788TTKK22", 0, "5"),  # too few lower cards are left for the payer
        ("34455667788TTKK22", 2, "A"),  # the payer has kept a higher one
        ("334455667788TTKK2R", 1, "R"),
    ],
)
def test_an_impossible_tribute_is_refused(hand, seat, paid):
    with pytest.raises(sy.PositionError, match="cannot be the highest"):
        TRIBUTE.opening_view(hand, seat, payer=2, winner=0, paid=paid)


def test_worlds_keep_what_the_tribute_showed():
    rng = random.Random(2)
    for seed in range(10):
        stages = stages_of(sy.Match(tribute_game(rng), seed, deals=2), "random")
        at = [now.phase for now in stages].index("returning")
        paid, back = (stages[at + step].events[0] for step in (0, 1))
        for now in stages[at + 1 : -1 : 7]:
            view = now.view(rng.randrange(now.game.players))
            for world in view.sample(4, seed, belief=bool(seed % 2)):
                hands = [Counter(hand) for hand in world.hands]
                for seat, move in view.history:
                    hands[seat] += Counter(move)
                for event in back, paid:
                    assert hands[event.number][str(event.move)]
                    hands[event.number] -= Counter(event.move)
                    hands[event.seat] += Counter(event.move)
                assert max(hands[paid.seat], key=RANKS.index) == str(paid.move)


def test_every_stage_is_stored_whole():
    game = sy.game("zhengshangyou", players=4, tribute=True, wild=["B", "R"])
    stages = stages_of(sy.Match(game, 3, deals=2))
    for now in [sy.Match(game, deals=2), *stages]:
        for value in now, now.view(0), now.view(3):
            for copy in (
                pickle.loads(pickle.dumps(value)),
                sy.from_dict(json.loads(json.dumps(value.to_dict()))),
            ):
                assert (copy, copy.to_dict()) == (value, value.to_dict())
    assert sy.record_from_text(sy.Record(stages[-1]).to_text()) == sy.Record(stages[-1])


def test_advice_keeps_the_joker_and_the_bomb():
    view = TRIBUTE.opening_view("3555579TJQKKKAAA22R", 0, payer=2, winner=0, paid="R")
    estimates = {str(row.move): row.estimate for row in sy.advise(view, 300)}
    assert max(estimates, key=estimates.get) in "37"
    assert estimates["3"] > max(estimates["R"], estimates["5"]) + 0.05
    assert str(sy.choose(view, "expert")) == "3"


def test_a_review_judges_the_card_that_was_given_back():
    game = sy.game("zhengshangyou", tribute=True, stacks=9)
    ((_, paying),) = later_deals(stages_of(sy.Match(game, 1, deals=2)))
    paid = paying.legal_moves()[0]
    row = sy.review(sy.Record(paying.after(paid, paid)), time_limit=None).rows[-1]
    assert row.payoff_cost > 0
    assert row.advised != paid


@pytest.mark.parametrize("game", [TRIBUTE, sy.game("doudizhu"), sy.game("paodekuai")], ids=repr)
def test_a_run_of_matches_replays_and_is_saved(game, tmp_path):
    policies = ["expert", "search:4", lambda view: view.legal_moves()[0]]
    run = sy.simulate_matches(game, 4, policies, seed=2, deals=3)
    assert [run.replay(index).payoffs for index in range(4)] == [*map(tuple, run.payoffs)]
    run = sy.simulate_matches(game, 50, "greedy", deals=3)
    run.save(tmp_path / "run.npz")
    loaded = sy.load(tmp_path / "run.npz")
    assert (loaded.replay(7).rounds, loaded.summary) == (3, run.summary)


def test_a_bomb_that_stands_is_reported():
    match = sy.Match(sy.game("paodekuai").position(["99993", "45", "67"]))
    assert "bonus" not in [event.kind for event in match.after("9999").events]
    last = match.after("9999", "pass", "pass").events[-1]
    assert (last.kind, last.seat, last.number) == ("bonus", 0, 10)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: sy.Match(TRIBUTE, deals=0), "1 to 100"),
        (lambda: sy.Match(TRIBUTE, first=1), "bidding"),
        (lambda: sy.Match(sy.game("tractor"), deals=2), "ends by its levels"),
        (lambda: sy.game("zhengshangyou", tribute=True, play_on=False), "needs play_on=True"),
    ],
)
def test_what_a_match_cannot_have_is_refused(make, cause):
    with pytest.raises(sy.Error, match=cause):
        make()
