"""Puzzles, retries and playing on, through the HTTP API."""

import pytest

import shangyou as sy
from web_support import position

BLUNDER = position("doudizhu", ["KK5543", "225543"], {"players": 2}, ["KK", "22"])


def play_puzzle(api, data, first):
    """With the solver's moves after the first. Returns whether it was won."""
    start, moves = sy.from_dict(data), [str(first)]
    while True:
        now = api.post("puzzles/defence", position=data | {"kind": "record", "moves": moves})
        if now["won"] is not None:
            return now["won"]
        state = start.after(*now["moves"])
        assert state.game.sides[state.turn] == state.game.sides[start.turn]
        moves = [*now["moves"], str(sy.solve(state, objective="win").best_move)]


@pytest.mark.parametrize("name", sy.game_names())
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_puzzle_has_one_way_to_win_against_the_defence(api, name, difficulty):
    answer = api.post("puzzles", game=name, difficulty=difficulty, number=2)
    assert answer.keys() == {"state"}
    state = sy.from_dict(answer["state"])
    values = sy.move_values(state, objective="win")
    (best,) = (move for move, value in values.items() if value)
    wrong = next(move for move in values if move != best)
    assert play_puzzle(api, answer["state"], best) and not play_puzzle(api, answer["state"], wrong)
    assert difficulty == "easy" or sy.choose(state.view(state.turn), "greedy") != best


def test_the_strategy_comes_as_a_tree(api):
    found = api.post("strategy", position=BLUNDER, at=0)
    assert found["heading"].startswith("How seat 0 wins") and found["lines"][0]["text"] == "lead 4"
    assert api.post("strategy", position=BLUNDER, at=1)["heading"].startswith("How seat 1 wins")


def test_a_retry_hides_the_other_hands_and_judges_the_move(api):
    asked = {"position": BLUNDER, "at": 0}
    assert not any(card["face"] for card in api.post("retry", **asked)["table"]["seats"][1]["hand"])
    assert [api.post("retry", **asked, move=move, exact="win")["is_good"] for move in "453"] == [
        True,
        True,
        False,
    ]
    race = position("doudizhu", ["3R", "4", "6"])
    assert [api.post("retry", position=race, move=move)["is_good"] for move in "R3"] == [
        True,
        False,
    ]


def test_a_game_goes_on_from_a_point_of_a_record(api):
    game = api.post("play-on", position=BLUNDER, at=1, bots="greedy")
    assert game["seat"] == game["turn"] == 1 and game["view"]["view"]["hand"] == "345522"
    played = sy.simulate_matches(sy.game("tractor"), 1, "greedy").replay(0).to_dict()
    game = api.post("play-on", position=played, at=200, bots="greedy")
    while game["turn"] is not None:
        move = sy.choose(sy.from_dict(game["view"]), "greedy")
        game = api.post(f"games/{game['id']}/moves", move=str(move))
    assert sy.record_from_text(api.send("GET", f"/api/games/{game['id']}/record").text).moves


def test_a_review_counts_the_hands_during_the_deal(api):
    match = sy.Match(sy.game("tractor"), 1, open_bidding=False).after("pass", "pass")
    seats = api.post("position", position=match.to_dict())["table"]["seats"]
    assert [seat["note"].split()[-2] for seat in seats] == [str(len(hand)) for hand in match.hands]
