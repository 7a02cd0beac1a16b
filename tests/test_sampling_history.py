"""Sheng Ji's worlds against the history of their view: each must be able to have had it."""

import random
from collections import Counter
from itertools import pairwise

import pytest

import hooks
import shangyou as sy
from frequencies import assert_distributed
from shengji_generators import TABLES, crowded_deal, engine_state, random_game, rough_round

TRACTOR = sy.game("tractor")


def replays(record, made, world):
    """Do the record's first moves lead to this world, from the hands that it implies?"""
    start, hands = record.start, [list(hand) for hand in world.hands]
    for before, after in pairwise(record.states()[: made + 1]):
        seat = before.turn
        hands[seat] += (Counter(before.hands[seat]) - Counter(after.hands[seat])).elements()
    facts = start.arguments() | {"hands": hands, "kitty": world.kitty}
    revokes = [at for at in record.revokes if at < made]
    try:
        end = sy.Record(start.game.position(**facts), record.moves[:made], (), revokes).states()[-1]
    except sy.IllegalMoveError:
        return False
    return end == world


@pytest.mark.parametrize("belief", [False, True])
@pytest.mark.parametrize(("players", "decks"), TABLES)
def test_samples_replay_through_throws_and_revokes(players, decks, belief):
    rng = random.Random(f"{players} {decks}")
    for index in range(12):
        game, _ = random_game(rng, players, decks)
        record = rough_round(game.deal(index), rng)
        for made in rng.sample(range(len(record.moves)), 4):
            view = record.view(rng.randrange(players), made)
            for world in view.sample(3, belief=belief):
                assert replays(record, made, world), (record.to_text(), made, view.seat)


@pytest.mark.parametrize("decks", [2, 3])
def test_worlds_are_all_of_those_that_replay(decks):
    rng, narrowed = random.Random(decks), 0
    for _ in range(300):
        game, rules = random_game(rng, 4, decks)
        record = rough_round(engine_state(game, crowded_deal(rng, rules, 6)), rng)
        made = max(at for at, now in enumerate(record.states()) if len(now.hands[0]) >= 2)
        view = record.view(record.start.dealer, made)
        bare = hooks.worlds(record.states()[made].view(view.seat), 200)
        if bare is None:
            continue
        fitting = {world: chance for world, chance in bare if replays(record, made, world)}
        expected = {world: chance / sum(fitting.values()) for world, chance in fitting.items()}
        assert dict(hooks.worlds(view, 200)) == pytest.approx(expected), record.to_text()
        narrowed += len(fitting) < len(bare)
    assert narrowed >= 15


def test_a_card_given_in_place_of_a_pair_was_the_only_copy():
    hands = ["9H 9H 3C 4C", "3H 4H 5C 6C", "5H 6H 3H 7C", "7H 8H 4H 8C"]
    record = sy.Record(TRACTOR.position(hands, trump="S"), ["9H 9H", "3H 4H", "5H 6H", "7H 8H"])
    bare = hooks.worlds(record.states()[-1].view(0), 100)
    expected = {
        world: chance for world, chance in bare if {*world.hands[1]}.isdisjoint(["3H", "4H"])
    }
    assert len(expected) < len(bare)
    assert_distributed(record.view(0).sample(5000), expected)


@pytest.mark.parametrize("belief", [False, True])
def test_a_history_that_shuffles_hardly_ever_fit(belief):
    """The throw fails to a tractor of five pairs, which must lie in one of five hands."""
    game, led = sy.game("tractor", players=6), [rank + "H" for rank in "3344556677"]
    hand = [*led, "AH", *(rank + "C" for rank in "3456789TJQKA345")]
    view = game.view(hand, trump="S", kitty="3S 3S 3S 4S 4S 4S").after(([*led, "AH"], led))
    worlds = view.sample(20, belief=belief)
    assert len(set(worlds)) > 10
    for world in worlds:
        start = game.position([hand, *world.hands[1:]], trump="S", kitty=world.kitty)
        assert start.after([*led, "AH"]) == world


def test_a_move_that_no_deal_explains_is_set_aside():
    """The throw cannot have stood, since the ace is in some hand. The other clues still hold."""
    hands = ["KH QH 9D 9D 3C 4C", "AH 3H 3D 4D 5C 6C", "5H 6H 5D 6D 3D 7C", "7H 8H 7D 8D 4D 8C"]
    moves = ["KH QH", "3H 5C", "5H 6H", "7H 8H", "9D 9D", "3D 4D", "5D 6D", "7D 8D"]
    view = TRACTOR.position(hands, trump="S").view(0).after(*moves)
    for world in view.sample(50):
        assert world.view(0) == view
        assert {*world.hands[1]}.isdisjoint(["3D", "4D"])
