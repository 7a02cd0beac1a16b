"""OpenSpiel's Dou Dizhu, the yardstick for listing moves and for playing deals."""

import random

import pytest

import shangyou as sy

pyspiel = pytest.importorskip("pyspiel", reason='pip install ".[bench]"')

GAME = pyspiel.load_game("dou_dizhu")
ROLLOUTS = 500


def after_auction(count):
    """Seeded deals in which the first bidder has taken the landlord's cards and is to lead."""
    rng = random.Random(1)
    states = []
    for _ in range(count):
        state = GAME.new_initial_state()
        while state.is_chance_node():
            state.apply_action(rng.choice(state.chance_outcomes())[0])
        state.apply_action(state.string_to_action("Bid 3"))
        states.append(state)
    return states


def as_ours(state):
    """The same three hands, the landlord's first."""
    hands = []
    for offset in range(3):
        seen = state.observation_string((state.current_player() + offset) % 3)
        hand = seen.splitlines()[0].removeprefix("My hand ")
        hands.append(hand.replace("(BWJ)", "B").replace("(CJ)", "R"))
    return sy.game("doudizhu").position(hands)


def play_out(states):
    """Random games wholly inside C++, which is OpenSpiel's fastest path. Returns their number."""
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1)
    bot = pyspiel.MCTSBot(GAME, evaluator, 2.0, 2, 100, False, 1, False)
    return sum(ROLLOUTS * bot.mcts_search(state).explore_count for state in states)
