"""Guandan's levels and tribute, against the literal reference."""

import json
import pickle
import random
from collections import Counter

import pytest

import shangyou as sy
from reference import guandan as reference
from reference.guandan import DECK, RANKS

GAME = sy.game("guandan")


def through_json(value):
    return sy.from_dict(json.loads(json.dumps(value.to_dict())))


def check_views(match):
    """Each seat's view survives being stored, and what it has been told is true."""
    hands = [*map(Counter, match.hands)]
    for view in map(match.view, range(4)):
        assert through_json(view) == view == pickle.loads(pickle.dumps(view))
        assert view.sizes == tuple(hand.total() for hand in hands)
        for seat, holds, lacks in getattr(view, "facts", ()):
            assert Counter(GAME.hand(holds)) <= hands[seat]
            assert all(hands[seat][card] < lacks.split().count(card) for card in lacks.split())


def through_tribute(match, last, rng, seen):
    """Returns the match at the first lead, and the seat that should have it."""
    level, winner, payers = match.level, last.order[0], reference.payers(last)
    hands = [[*hand] for hand in match.hands]
    if sum(hands[seat].count("R") for seat in payers) == 2:
        shown = {event.seat: event.number for event in match.events if event.kind == "resist"}
        assert shown == {seat: hands[seat].count("R") for seat in payers if "R" in hands[seat]}
        seen["resisted"] += 1
        return match, winner
    seen[len(payers)] += 1

    def chosen_by(seats, phase, allowed):
        nonlocal match
        cards = {}
        for seat in seats:
            assert (match.phase, match.turn) == (phase, seat)
            assert {*map(str, match.legal_moves())} == allowed(hands[seat], level)
            check_views(match)
            cards[seat] = str(rng.choice(match.legal_moves()))
            match = match.after(cards[seat])
        return cards

    def hand_over(cards, takers):
        for seat, card in cards.items():
            hands[seat].remove(card)
            hands[takers[seat]].append(card)
        assert [*map(Counter, match.hands)] == [*map(Counter, hands)]
        assert {(event.seat, event.number) for event in match.events} == set(takers.items())

    paid = chosen_by(payers, "paying", reference.payable)
    hand_over(paid, takers := reference.receivers(paid, winner, level))
    back = {taker: payer for payer, taker in takers.items()}
    hand_over(chosen_by(sorted(back), "returning", reference.returnable), back)
    return match, back[winner]


def test_whole_matches_follow_the_reference():
    rng, seen = random.Random(1), Counter()
    for seed in range(8):
        match, levels, last, won = sy.Match(GAME, seed), [0, 0], None, False
        while not won:
            side = (last.order[0] if last else match.turn) % 2
            assert (match.level, match.levels) == (
                RANKS[levels[side]],
                tuple(RANKS[at] for at in levels),
            )
            if last:
                match, leader = through_tribute(match, last, rng, seen)
                assert (match.phase, match.turn) == ("playing", leader)
            check_views(match)
            last = reference.Deal(match.hands, match.level, match.turn)
            while not last.is_over:
                assert match.turn == last.turn
                move = match.choice("greedy")
                last.play((tuple(move), move.pattern, move.rank))
                match = match.after(move)
            winners = last.order[0] % 2
            seen["failed at A"] += levels[winners] == 12 and (winners != side or last.stake == 1)
            won = winners == side and levels[side] == 12 and last.stake > 1
            levels[winners] = min(levels[winners] + last.stake, 12)
        assert match.payoffs == tuple(1 if seat % 2 == winners else -1 for seat in range(4))
    assert min(seen[key] for key in (1, 2, "resisted", "failed at A")) > 2
    assert through_json(match) == match
    assert sy.record_from_text(sy.Record(match).to_text()) == sy.Record(match)


@pytest.mark.parametrize(
    "match",
    [
        sy.Match(GAME, 2),
        sy.Match(sy.game("zhengshangyou", wild=["B", "R"], tribute=True), 2, deals=3),
    ],
    ids=["guandan", "wild jokers"],
)
def test_a_host_keeps_only_json_and_each_player_sees_only_json(match):
    kinds = set()
    while not match.is_over:
        view = through_json(match.view(match.turn))
        after = match.after(str(sy.choose(view, "greedy")))
        kinds |= {event.kind for event in after.events}
        # Storing replays the whole match, so it is tried only between deals.
        match = after if after.phase == match.phase == "playing" else through_json(after)
        assert match == after
    assert {"tribute", "return"} <= kinds


def at_a_double_tribute():
    for seed in range(100):
        match = sy.Match(GAME, seed)
        while not match.rounds:
            match = match.after(match.choice("greedy"))
        if match.phase == "paying" and 3 in match.last_round.payoffs and match.count_moves() > 1:
            return match
    raise AssertionError("no deal was won by three")


def test_the_first_of_two_cards_is_face_down_until_the_second_is_chosen():
    before = at_a_double_tribute()
    chooser, (one, other) = before.turn, map(before.after, before.legal_moves()[:2])
    for seat in range(4):
        assert (one.view(seat) == other.view(seat)) == (seat != chooser)
        (event,) = one.events_seen_by(seat)
        assert (event.kind, event.seat, event.move is None) == ("choose", chooser, seat != chooser)
    shown = one.after(one.legal_moves()[0]).events_seen_by(chooser ^ 1)
    assert [(event.kind, event.seat) for event in shown] == [
        ("tribute", chooser ^ 2),
        ("tribute", chooser),
    ]
    assert shown[1].move == before.legal_moves()[0]


def test_advice_weighs_each_card_of_a_tribute():
    match = at_a_double_tribute()
    while match.phase != "playing":
        view = match.view(match.turn)
        advice = sy.advise(view, 4)
        assert advice.objective == "payoff" and all(-3 <= row.estimate <= 3 for row in advice)
        assert {row.move for row in advice} == set(view.legal_moves())
        match = match.after(sy.choose(view))


def test_a_deck_that_comes_later_brings_the_same_events():
    rng, resisted = random.Random(3), 0
    waiting = sy.Match(GAME).after_deal(DECK)
    while not waiting.rounds:
        waiting = waiting.after(waiting.choice("greedy"))
    for _ in range(30):
        match = waiting.after_deal(rng.sample(DECK, len(DECK)))
        assert match.events == through_json(match).events
        resisted += match.events[-1].kind == "resist"
    assert resisted


def test_a_receiver_with_no_low_card_gives_its_lowest_rank():
    high = [card for card in DECK if card[0] in "QKA"] + ["5S", "5D", "5H", "B"]
    view = GAME.opening_view(high, 0, level="5", winner=0, payers=[1], moves=["B"])
    assert [*map(str, view.legal_moves())] == ["QS", "QH", "QD", "QC"]


@pytest.mark.parametrize(
    "told",
    [
        {"winner": 0, "payers": [0]},
        {"winner": 0, "payers": [1, 2]},
        {"payers": [1]},
        {"winner": 1, "payers": [0], "moves": ["AS", "3S"]},
        {"winner": 1, "payers": [0, 2], "moves": ["3S"]},
        {"winner": 1, "payers": [0, 2], "moves": [None]},
    ],
)
def test_a_tribute_that_cannot_be_is_refused(told):
    with pytest.raises(sy.PositionError) as refusal:
        GAME.opening_view(DECK[:27], 0, **told)
    assert refusal.value.code == "wrong_tribute"


def test_a_run_of_matches_replays():
    run = sy.simulate_matches(GAME, 6, ["greedy", "random"] * 2, seed=2)
    match = run.replay(4)
    assert (match.rounds, len(match.moves)) == (run.rounds[4], run.length[4])
    assert run.winner.tolist() == [0] * 6 and match.payoffs[0] == 1
    assert run.summary.rows["win_share"][2].mean == 1


def test_a_match_can_start_at_other_levels_and_has_no_number_of_deals():
    match = sy.Match(GAME, 1, first=3, levels=("7", "K"))
    assert (match.turn, match.level, match.state.level) == (3, "K", "K")
    for keywords in {"deals": 2}, {"dealer": 0}:
        with pytest.raises(sy.RulesError):
            sy.Match(GAME, 1, **keywords)


def test_a_review_judges_tributes_and_the_play_for_the_stake_by_payoff():
    match = at_a_double_tribute()
    ending = GAME.position(["", "4S 9S", "5S 8S", "6S 7D"], 1)
    rows = sy.review(
        sy.Record(ending, ["4S", "8S", "pass", "9S", "pass", "pass", "7D"]), objective="payoff"
    ).rows
    assert all(row.chance is None and row.exact for row in rows)
    assert all(1 <= row.payoff * (-1) ** row.seat <= 3 for row in rows)  # seat 0 was out first
    assert "Tribute" in sy.to_html(sy.review(sy.Record(match.after(match.choice())), 0))
