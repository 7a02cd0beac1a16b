"""Simulated rounds and matches of Sheng Ji, and the greedy player."""

import json
import random
from collections import Counter

import numpy as np
import pytest

import shangyou as sy
from shangyou._app.cli import main

GAMES = [sy.game(name, players=players) for name in ("tractor", "shengji") for players in (4, 6)]


def random_game(chance):
    players, decks = chance.choice([(4, 2), (4, 3), (6, 3)])
    return sy.game(
        "tractor",
        players=players,
        decks=decks,
        kitty=chance.choice([size for size in range(25) if (54 * decks - size) % players == 0]),
        declare=chance.choice(["draw", "bid"]),
        redeal_at=chance.choice([None, 0, 25]),
        kitty_multiplier=chance.choice(["flat", "cards", "unit", "power"]),
        throws=chance.choice([True, False]),
        tractor_follow=chance.choice(["pairs_only", "partial", "full"]),
        throw_compare=chance.choice(["largest_unit", "highest_card"]),
    )


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize("policy", ["random", "greedy"])
def test_rounds_replay_and_ignore_the_threads(game, policy):
    run, other = (sy.simulate(game, 600, policy, seed=3, threads=n) for n in (1, 3))
    for name in ("points", "length", "dealer", "level_change", "payoffs"):
        assert np.array_equal(getattr(run, name), getattr(other, name))
    for index in range(0, 600, 60):
        record = run.replay(index)
        end = record.states()[-1]
        assert record.start == game.deal(3, index)
        assert (end.points, end.dealer) == (run.points[index], run.dealer[index])
        assert end.payoffs == tuple(run.payoffs[index])
        assert len(record.moves) == run.length[index]
    to_dealer = run.payoffs[np.arange(600), run.dealer]
    assert np.array_equal(run.level_change, np.where(to_dealer > 0, to_dealer, to_dealer + 1))
    assert run.summary.distributions == {
        name: Counter(getattr(run, name).tolist()) for name in ("points", "level_change")
    }


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_matches_replay_and_ignore_the_threads(game):
    policies = ["greedy", "greedy"] + ["random"] * (game.players - 2)
    run, other = (sy.simulate_matches(game, 40, policies, seed=3, threads=n) for n in (1, 3))
    assert run.summary == other.summary
    assert np.array_equal(run.length, other.length)
    assert sum(run.summary.distributions["points"].values()) == run.rounds.sum()
    end = run.replay(7)
    assert (end.score.winner, end.rounds) == (run.winner[7], run.rounds[7])
    assert len(end.moves) == run.length[7]

    match, totals = sy.Match(game, 3, 0, open_bidding=False), Counter()
    while not match.is_over:
        rounds, match = match.rounds, match.after(match.choice(policies[match.turn]))
        if match.rounds > rounds:
            totals[match.last_round.points] += 1
    first = sy.simulate_matches(game, 1, policies, seed=3)
    assert first.replay(0) == match
    assert first.summary.distributions["points"] == totals


def test_an_empty_run_has_a_summary():
    assert "0 matches" in repr(sy.simulate_matches(GAMES[0], 0))


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize("side", [0, 1])
def test_greedy_wins_nine_matches_in_ten_against_random(game, side):
    policies = ["greedy" if seat % 2 == side else "random" for seat in range(game.players)]
    assert sy.simulate_matches(game, 200, policies).summary.rows["win_share"][side].low > 0.9


def test_the_policies_move_legally_under_any_options():
    chance = random.Random(2)
    for seed in range(40):
        game = random_game(chance)
        policies = chance.choices(["greedy", "random"], [3, 1], k=game.players)
        # A replay passes each move through after(), which refuses an illegal one.
        assert sy.simulate_matches(game, 1, policies, seed).replay(0).is_over


def test_greedy_is_blind_to_hidden_cards():
    chance, compared = random.Random(3), 0
    for seed in range(30):
        game = random_game(chance)
        for state in sy.replay(game, 0, "random", seed).states()[:-1:3]:
            facts = state.arguments()
            seen = {k: facts[k] for k in ("level", "trump", "dealer", "trick") if k in facts}
            piles = [str(pile).split() for pile in (*state.hands, state.kitty)]
            known = {state.turn, game.players} if state.turn == state.dealer else {state.turn}
            hidden = [card for at, pile in enumerate(piles) if at not in known for card in pile]
            chance.shuffle(hidden)
            other = [p if at in known else [hidden.pop() for _ in p] for at, p in enumerate(piles)]
            try:
                worlds = [
                    game.position(each[:-1], state.turn, kitty=each[-1], **seen)
                    for each in (piles, other)
                ]
            except sy.PositionError:  # the plays on the table rule out these hands
                continue
            first, second = (sy.replay(world, 0, "greedy").moves[0] for world in worlds[:2])
            assert first == second
            compared += 1
    assert compared > 500


def test_the_command_line_scores_and_simulates_matches(capsys):
    def answer(command):
        assert main([*command.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    assert answer("score tractor --dealer 1 --levels 10,a 35")["winner"] == 1
    run = sy.simulate_matches(GAMES[0], 5)
    points = answer("simulate tractor --matches 5")["distributions"]["points"]
    assert sum(points.values()) == run.rounds.sum()
    moves = answer("simulate tractor --matches 5 --replay 3")["moves"]
    assert sy.Match(GAMES[0], 0, 3, open_bidding=False).after(*moves) == run.replay(3)
    assert main(["simulate", "tractor", "--matches", "5", "--deals", "5"]) == 2
