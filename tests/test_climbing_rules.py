"""The engine's moves, turns and payoffs against the reference."""

import random

import pytest

import hooks
import shangyou as sy
from generators import (
    CLIMBING,
    as_listed,
    engine_state,
    random_game,
    random_hands,
    random_position,
    reference_deal,
    texts,
)
from reference import climbing as ref


def assert_same(state, model):
    assert tuple(texts(state.hands)) == model.hands
    assert state.turn == model.turn
    assert state.is_over == (model.turn is None)
    assert state.finish_order == model.finish_order
    assert state.payoffs == model.payoffs()
    assert state.bombs == model.bombs
    assert as_listed(model.rules, state.legal_moves()) == model.moves(), state
    assert state.count_moves() == len(model.moves())
    if not state.is_over:
        assert (None if state.to_beat is None else str(state.to_beat)) == model.to_beat
        assert state.by == model.by


def assert_same_legality(rng, state, model):
    """On any held cards, on plays that may not beat the table, and on plays not held."""
    hand, legal = model.hands[model.turn], model.moves()
    tries = [ref.PASS, ref.ordered(rng.sample(hand, rng.randint(1, min(len(hand), 8))))]
    for cards in (hand, rng.choice([other for other in model.hands if other])):
        tries += rng.choices(list(ref.plays(model.rules, cards)), k=2)
    readings = ref.plays(model.rules, hand, model.table)
    named = {
        f"{play.cards}({play.pattern}:{play.body[-1]})"
        for text, play in readings.items()
        if text in legal
    }
    for cards in tries:
        assert state.is_legal(cards) == (cards in legal or cards in named), (state, cards)


def play_out(rng, state, model):
    assert_same(state, model)
    while model.turn is not None:
        assert_same_legality(rng, state, model)
        move = rng.choice(model.moves())
        state, model = state.after(move), model.after(move)
        assert_same(state, model)


@pytest.mark.parametrize("name", CLIMBING)
def test_whole_games(name):
    rng = random.Random(name)
    for seed in range(15):
        game, rules = random_game(rng, name)
        state = game.deal(seed)
        play_out(rng, state, reference_deal(rules, state))


@pytest.mark.parametrize("name", CLIMBING)
def test_games_from_positions(name):
    rng = random.Random(name)
    for _ in range(120):
        game, rules = random_game(rng, name)
        model = random_position(rng, rules, rng.randint(6, 26))
        play_out(rng, engine_state(game, model), model)


@pytest.mark.parametrize("name", CLIMBING)
def test_leads_and_answers_of_rich_hands(name):
    rng = random.Random(name)
    for _ in range(60):
        game, rules = random_game(rng, name, players=2)
        hands = random_hands(rng, rules, rng.randint(24, 32 if name == "paodekuai" else 44))
        leads = game.leads(hands[0])
        assert as_listed(rules, leads) == ref.leads(rules, hands[0]), (game, hands[0])
        plays = ref.plays(rules, hands[0])
        assert [move.pattern for move in leads] == [plays[str(move)].pattern for move in leads]
        state, model = game.position(hands), ref.State(rules, hands)
        for move in {move.pattern: move for move in rng.sample(leads, len(leads))}.values():
            assert_same(state.after(move), model.after(str(move)))


@pytest.mark.parametrize("name", CLIMBING)
def test_only_leads_are_legal_among_random_subsets(name):
    rng = random.Random(name)
    for _ in range(40):
        game, rules = random_game(rng, name, players=2)
        hands = random_hands(rng, rules, 36)
        state, leads = game.position(hands), ref.leads(rules, hands[0])
        for lead in rng.choices([lead for lead in leads if "(" not in lead], k=40):
            # A lead with a card or two changed is the likeliest to be misread.
            kept = rng.sample(lead, max(1, len(lead) - rng.randint(0, 2)))
            rest = ref.without(hands[0], kept)
            cards = ref.ordered(kept + rng.sample(rest, min(len(rest), rng.randint(0, 2))))
            assert state.is_legal(cards) == (cards in leads), (state, cards)


@pytest.mark.parametrize("name", CLIMBING)
def test_perft(name):
    rng = random.Random(name)
    for _ in range(15):
        game, rules = random_game(rng, name)
        model = random_position(rng, rules, 12)
        state = engine_state(game, model)
        for depth in range(1, 6):
            assert hooks.perft(state, depth) == ref.perft(model, depth), (state, depth)


def test_the_maker_defaults_to_the_last_seat_with_cards():
    state = sy.game("zhengshangyou", players=4).position(["4", "5", "", "6"], turn=3, to_beat="3")
    assert (state.by, state.finish_order) == (1, (2,))


def test_played_cards_are_those_that_left_the_hands():
    rng = random.Random(0)
    state = sy.game("zhengshangyou").deal(0)
    while not state.is_over:
        if state.to_beat is None:
            assert ref.ordered("".join(texts([*state.hands, state.played]))) == ref.deck()
        state = state.after(rng.choice(state.legal_moves()))


@pytest.mark.parametrize(
    ("jokers", "table", "answers"),
    [
        ("ranked", "77B", {"88R", "8BR"}),
        ("wild", "77B", {"888", "88B", "88R", "8BR"}),
        ("trump", "77B", set()),
        ("trump", "999", {"88B", "88R", "8BR"}),
    ],
)
def test_puke_jokers(jokers, table, answers):
    state = sy.game("puke", players=2, jokers=jokers).position(["3888BR", "3"], to_beat=table)
    assert set(texts(state.legal_moves())) == answers | {"pass"}


@pytest.mark.parametrize(
    ("spare_threes", "hand", "leads"),
    [
        (True, "33B", {"3", "B", "3B", "33B"}),
        (False, "33B", {"B", "33B"}),
        (True, "34", {"4"}),
    ],
)
def test_puke_hands_end_on_threes(spare_threes, hand, leads):
    assert set(texts(sy.game("puke", spare_threes=spare_threes).leads(hand))) == leads
