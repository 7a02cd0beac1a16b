"""With nothing hidden in a small ending, the bots keep all that the solver can force."""

import random

import pytest

import generators
import shangyou as sy


@pytest.mark.parametrize("bot", ["expert", "search"])
def test_the_pair_that_forces_second_place(bot):
    state = sy.game("zhengshangyou").position(["36TTK22", "", "7KK"], turn=2)
    assert str(sy.choose(state.view(2), bot)) == "KK"


def two_seats_left(rng, name):
    """A position at a lead, with at most 14 cards."""
    players = 2 if name in ("doudizhu", "paodekuai") else rng.randint(2, 5)
    game, rules = generators.random_game(rng, name, players)
    if players > 2:
        alone = {"teams": False, "after_out": "must_beat"} if rules.teams else {}
        game = sy.game(name, **game.options | {"play_on": True} | alone)
    dealt = generators.random_hands(rng, rules, rng.randint(3, 7) * game.players)
    left = rng.sample(range(game.players), 2)
    hands = [hand[:7] if seat in left else "" for seat, hand in enumerate(dealt)]
    return game.position(hands, turn=left[0])


@pytest.mark.parametrize(("bot", "positions"), [("expert", 250), ("search:8", 60)])
@pytest.mark.parametrize("name", generators.CLIMBING)
def test_no_forced_place_or_win_is_given_up(name, bot, positions):
    rng, at_stake = random.Random(name), 0
    for _ in range(positions):
        state = two_seats_left(rng, name)
        by_place = state.game.options.get("play_on")
        while not state.is_over:
            values = sy.move_values(state, objective="place" if by_place else "win")
            move = sy.choose(state.view(state.turn), bot)
            assert values[move] == (min if by_place else max)(values.values()), state
            at_stake += len(set(values.values())) > 1
            state = state.after(rng.choice([move, rng.choice(list(values))]))
    assert at_stake > positions / 4


def test_a_forced_win_keeps_the_largest_stake():
    rng, at_stake = random.Random(0), 0
    for _ in range(1000):
        state = two_seats_left(rng, "doudizhu")
        values = sy.move_values(state, objective="payoff")
        if (best := max(values.values())) > 0:
            assert values[sy.choose(state.view(state.turn))] == best, state
            at_stake += any(0 < value < best for value in values.values())
    assert at_stake >= 10
