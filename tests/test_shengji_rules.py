"""Sheng Ji's moves, tricks and scores against the reference."""

import os
import random
from collections import Counter
from itertools import product

import pytest

import hooks
import shangyou as sy
from frequencies import assert_distributed
from reference import shengji as ref
from shengji_generators import (
    GAMES,
    TABLES,
    crowded_deal,
    engine_state,
    faces,
    long_move,
    random_game,
    random_position,
    reference_deal,
    text,
)

SCALE = int(os.environ.get("SHANGYOU_SCALE", "1"))  # for a longer comparison

every_table = pytest.mark.parametrize(("players", "decks"), TABLES)


def assert_same(state, model):
    assert tuple(map(faces, state.hands)) == model.hands, state
    assert tuple(map(faces, state.trick)) == model.trick, state
    assert (state.turn, state.points) == (model.turn, model.points), state
    assert state.payoffs == model.payoffs(), state
    if model.trick:
        best = ref.winning_play(model.rules, model.order, model.trick, model.revoked)
        assert state.by == (model.turn - len(model.trick) + best) % model.rules.players, state


def assert_same_moves(state, moves):
    listed = state.legal_moves()
    assert sorted(map(faces, listed)) == moves, state
    assert (state.count_moves(), list(state.iter_moves())) == (len(moves), listed), state
    alphabet = list(state.hands[state.turn])

    def place(move):
        return not state.trick and move.pattern == "throw", list(map(alphabet.index, move))

    assert listed == sorted(listed, key=place), state


def any_cards(rng, model):
    """Held cards, most often of one suit, and as many as were led."""
    hand, order = model.hands[model.turn], model.order
    suit = order.suit(rng.choice(model.trick[0] if model.trick else hand))
    held = order.in_suit(hand, suit)
    size = len(model.trick[0]) if model.trick else rng.randint(1, len(held))
    return ref.cards(rng.sample(held if len(held) >= size and rng.random() < 0.8 else hand, size))


def play_out(rng, state, model, seen):
    """With some failed throws and revokes. `seen` counts the rare things that happen."""
    while model.turn is not None:
        assert_same(state, model)
        assert_same_moves(state, model.moves())
        tries = [any_cards(rng, model) for _ in range(4)]
        for play in filter(None, [*tries, rng.choice(model.hands)[:2]]):
            assert state.is_legal(text(play)) == model.accepts(play), (state, play)
        play = tries[0]
        if model.trick and not model.accepts(play) and rng.random() < 0.15:
            seen["revoke"] += 1
            state, model = state.after_revoke(text(play)), model.after(play)
            continue
        if not model.accepts(play) or rng.random() < 0.6:
            play = long_move(rng, model)
        if not model.trick:
            led = model.really_led(play)
            parts = ref.read(model.order, led)
            seen["failed throw" if led != play else "throw" if parts[1:] else parts[0].shape] += 1
        state, model = state.after(text(play)), model.after(play)
    assert_same(state, model)


@every_table
def test_rounds_from_crowded_positions(players, decks):
    rng, seen = random.Random(f"{players} {decks}"), Counter()
    for _ in range(SCALE * 150):
        game, rules = random_game(rng, players, decks)
        model = random_position(rng, rules, rng.randint(3, 9))
        play_out(rng, engine_state(game, model), model, seen)
    rare = ["revoke", "failed throw", "throw", (decks, 1), *[(2, 2)] * (decks > 1)]
    assert all(seen[each] >= 3 for each in rare), seen


@every_table
def test_whole_rounds(players, decks):
    """Only units are led, since the reference cannot list the follows of a long throw."""
    rng = random.Random(f"{players} {decks}")
    for seed in range(3):
        game, rules = random_game(rng, players, decks)
        record = sy.replay(game, seed)
        model = reference_deal(rules, record.start)
        assert ref.cards(sum(model.hands, model.kitty)) == ref.cards(ref.FACES * decks)
        assert len(model.kitty) == rules.kitty
        for move, state in zip(map(faces, record.moves), record.states()[1:], strict=True):
            assert model.accepts(move)
            model = model.after(move)
            assert_same(state, model)


def shaped_cards(rng, pool, size, widths):
    """`size` cards from the end of `pool`, which lists one face after another, in runs of sets."""
    taken, at = [], rng.randrange(len(pool))
    while len(taken) < size:
        face = list(pool)[at % len(pool)]
        copies = min(rng.choice(widths), pool[face], size - len(taken))
        taken += [face] * copies
        pool[face] -= copies
        at += rng.choice([1, 1, 1, 1, 2, 3])
    return ref.cards(taken)


def shaped_trick(rng, rules, ruffed):
    """A many-unit lead on the table, and followers rich in its suit or, if `ruffed`, in trumps."""
    order = ref.Order(rng.choice(ref.RANKS), rng.choice(ref.SUITS))
    suits = [suit for suit in ref.SUITS if suit != order.trump]
    pools = {
        suit: dict.fromkeys(sorted(order.in_suit(ref.FACES, suit), key=order.step), rules.decks)
        for suit in [*suits, ref.TRUMP]
    }
    size, widths = rng.randint(2, 9), rng.choice([[1, 2, 2], [2], [1, 2, 3], [2, 3, 3]])
    held = size if ruffed else size + rng.randint(1, 3)
    led = suits[0] if ruffed else rng.choice([suits[0], ref.TRUMP])
    lead = shaped_cards(rng, pools[led], size, widths)
    rich = [ref.TRUMP] * 3 if ruffed else [led]
    hands = [shaped_cards(rng, pools[suit], held, widths) for suit in rich]
    rest = [face for suit in suits[1:] for face in Counter(pools[suit]).elements()]
    rng.shuffle(rest)
    sizes = [held - size] + [held] * (rules.players - 1 - len(hands))
    first, *others = (ref.cards([rest.pop() for _ in range(size)]) for size in sizes)
    return ref.State(rules, order, (first, *hands, *others), turn=1, kitty=(), trick=(lead,))


@pytest.mark.parametrize(("decks", "protect"), [(2, False), (3, False), (3, True), (3, "loose")])
@pytest.mark.parametrize("duty", ["pairs_only", "partial", "full"])
def test_follows_of_long_leads(decks, protect, duty):
    rng = random.Random(f"{decks} {duty}")
    options = {"decks": decks, "tractor_follow": duty, "protect_triples": protect}
    game, rules = sy.game("tractor", **options), ref.rules("tractor", **options)
    for _ in range(SCALE * 60):
        model = shaped_trick(rng, rules, ruffed=False)
        state, moves = engine_state(game, model), model.moves()
        assert_same_moves(state, moves)
        for play in ref.subsets(model.hands[1], len(model.trick[0])):
            assert state.is_legal(text(play)) == (play in moves), (state, play)
        assert faces(sy.choose(state.view(1), "greedy")) in moves


def test_a_protected_triple_does_not_stand_in_for_a_true_pair():
    hands = ["3C 4C", "6S 6S 6S 9S 9S 4S", "3D 4D 5D 6D 7D 8D", "3H 4H 5H 6H 7H 8H"]
    game = sy.game("tractor", decks=3, protect_triples=True)
    state = game.position(hands, turn=1, trick=["QS QS KS KS"])
    legal = ["4S 6S 9S 9S", "6S 6S 9S 9S"]
    assert (list(map(str, state.legal_moves())), state.count_moves()) == (legal, 2)
    assert {str(sy.choose(state.view(1), "random", seed=seed)) for seed in range(30)} == {*legal}
    with pytest.raises(sy.IllegalMoveError, match="a pair of spades and must play it"):
        state.after("4S 6S 6S 6S")


@pytest.mark.parametrize("decks", [2, 3])
@pytest.mark.parametrize("compare", ["largest_unit", "highest_card"])
def test_ruffs_of_long_leads(decks, compare):
    rng, options = random.Random(f"{decks} {compare}"), {"decks": decks, "throw_compare": compare}
    game, rules = sy.game("tractor", **options), ref.rules("tractor", **options)
    winners = Counter()
    for _ in range(SCALE * 200):
        model = shaped_trick(rng, rules, ruffed=True)
        state = engine_state(game, model)
        for play in model.hands[1:]:
            winners[state.by] += 1
            state, model = state.after(text(play)), model.after(play)
            assert_same(state, model)
    assert min(winners[seat] for seat in range(3)) >= 20


def test_the_trump_order():
    rng = random.Random(0)
    for level, trump in product(ref.RANKS, [*ref.SUITS, None]):
        order, model = sy.trump_order(level, trump), ref.Order(level, trump)
        assert [order.suit(face) for face in ref.FACES] == list(map(model.suit, ref.FACES))
        printed = [(model.suit(x), model.step(x)) for x in order.sort(list(ref.FACES))]
        suits = list(dict.fromkeys(suit for suit, _ in printed))
        assert suits[-1] == ref.TRUMP
        assert printed == sorted(printed, key=lambda each: (suits.index(each[0]), each[1]))
        for _ in range(40):
            pair = rng.choices(ref.FACES, k=2)
            a, b = ((model.suit(x) == ref.TRUMP, model.step(x)) for x in pair)
            related = a[0] or b[0] or model.only_suit(pair)
            assert order.compare(*pair) == ((a > b) - (a < b) if related else None)
        top = sorted(model.in_suit(ref.FACES, ref.TRUMP), key=model.step)[-9:] * 3
        for _ in range(15):
            lead = ref.cards(rng.sample(top, rng.randint(1, 16)))
            parts = [unit.cards for unit in ref.read(model, lead)]
            assert list(map(faces, order.units(text(lead)))) == parts, (order, lead)


@every_table
def test_perft(players, decks):
    rng = random.Random(f"{players} {decks}")
    for _ in range(6):
        game, rules = random_game(rng, players, decks)
        model = crowded_deal(rng, rules, 4)
        state = engine_state(game, model)
        for depth in (1, 3, 5):
            assert hooks.perft(state, depth) == ref.perft(model, depth), (state, depth)


def test_millions_of_follows_are_counted_but_not_listed():
    lead = [rank + "H" for rank in "3456789TJQKA"]
    void = [rank + suit for suit in "SD" for rank in "3456789TJQKA"]
    clubs = [rank + "C" for rank in "3456789TJQKA"]
    hands = [lead, void, void, clubs * 2]
    state = sy.game("tractor").position(hands, turn=1, trick=[lead])
    assert state.count_moves() == 2_704_156  # 24 choose 12
    assert state.is_legal(void[::2])
    assert len(next(state.iter_moves())) == 12
    for listing in (state.legal_moves, lambda: sy.move_values(state)):
        with pytest.raises(sy.Error, match="iter_moves"):
            listing()


@pytest.mark.parametrize("name", GAMES)
def test_random_play_is_uniform(name):
    """A draw's place among the moves, spread evenly over its share, is uniform on 0 to 1."""
    rng, places = random.Random(0), {}
    game = sy.game(name, players=6 if name == "shengji" else 4)
    for index in range(60):
        record = sy.replay(game, index)
        for state, move in zip(record.states(), record.moves, strict=False):
            moves = [x for x in state.legal_moves() if state.trick or x.pattern != "throw"]
            kind = min(len(move), 2) if state.trick else "lead"
            place = (moves.index(move) + rng.random()) / len(moves)
            places.setdefault(kind, []).append(int(8 * place))
    assert len(places) == 3
    for sample in places.values():
        assert_distributed(sample, dict.fromkeys(range(8), 1))
