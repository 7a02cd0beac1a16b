"""Reviews, against the plain search."""

import gc
import itertools

import pytest

import hooks
import shangyou as sy
from cli_support import record as answer
from cli_support import refusal, text


def ending(name, index, cards):
    """The end of a random game, from where at most this many cards are held."""
    record = sy.replay(sy.game(name), index)
    states = record.states()
    cut = next((at for at, now in enumerate(states) if sum(map(len, now.hands)) <= cards), -1)
    return sy.Record(states[cut], record.moves[cut:] if cut >= 0 else ())


def thrown_away(names=()):
    start = sy.game("doudizhu", players=2).position(["3A", "K"])
    return sy.Record(start, ["3", "K"], names)


@pytest.mark.parametrize(
    ("name", "objective"),
    [
        ("zhengshangyou", "win"),
        ("zhengshangyou", "place"),
        ("doudizhu", "win"),
        ("puke", "place"),
        ("shengji", "points"),
        ("tractor", "points"),
    ],
)
def test_every_row_agrees_with_the_plain_search(name, objective):
    mistakes = 0
    for index in range(20):
        record = ending(name, index, 12 if objective == "points" else 9)
        review = sy.review(record, None, objective=objective, memory_mb=4)
        assert tuple(row.move for row in review.rows) == record.moves
        for row, state in zip(review.rows, record.states(), strict=False):
            best = hooks.plain_value(state, state.turn, objective)
            values = {
                move: hooks.plain_value(state.after(move), state.turn, objective)
                for move in state.legal_moves()
            }
            assert (row.seat, row.before, row.after) == (state.turn, best, values[row.move])
            assert row.mistake == (values[row.move] != best)
            keeping = {move for move in values if values[move] == best}
            assert set(row.better) == (keeping if row.mistake else set())
        mistakes += len(review.mistakes)
    assert mistakes


@pytest.mark.parametrize(
    ("held", "before", "after"), [("4H 3S", 0, 10), ("TH TH 3S 3S", 20, 10)], ids=["costs", "pays"]
)
def test_a_revoke_is_a_mistake_only_if_it_costs(held, before, after):
    # The defender in seat 2 keeps its hearts off the attackers' aces, for a penalty of 10.
    copies = len(held.split()) // 2
    hands = [cards * copies for cards in ("3H AC ", "AH 4C ", "", "6H 6C ")]
    hands[2] = held
    start = sy.game("tractor").position(hands, turn=1, trump="C")
    row = sy.review(sy.Record(start, ["AH " * copies, "3S " * copies], revokes=[1])).rows[1]
    assert (row.before, row.after, row.mistake) == (before, after, after > before)


def test_analysis_stops_where_the_time_runs_out(monkeypatch):
    record = ending("tractor", 0, 16)
    whole = sy.review(record, None)
    ticks = itertools.count(step=100)
    monkeypatch.setattr("shangyou._solving.review.monotonic", lambda: next(ticks))
    review = sy.review(record, 3000 + 200 * len(record.moves))
    begins = review.exact_from
    assert 0 < begins < len(record.moves)
    assert review.rows[begins:] == whole.rows[begins:]
    assert {(row.before, row.after, row.mistake) for row in review.rows[:begins]} == {
        (None, None, False)
    }


def test_each_round_of_a_match_is_reviewed_from_its_end(monkeypatch, tmp_path):
    match, ends = sy.Match(sy.game("tractor"), 5), []
    while match.rounds < 2:
        match = match.after(match.choice("greedy"))
        if match.rounds > len(ends):
            ends.append((len(match.moves) - 1, match.last_round.points))
    ticks = itertools.count(step=100)
    monkeypatch.setattr("shangyou._solving.review.monotonic", lambda: next(ticks))
    limit = 4000 + 200 * len(match.moves)
    rows = sy.review(sy.Record(match), limit).rows
    assert [(at, rows[at].after) for at, _ in ends] == ends
    assert not rows[0].exact
    assert all(0 <= row.chance <= row.chance + row.cost <= 1 + 1e-6 for row in rows)
    sy.Record(match).save(tmp_path / "match.yaml")
    shown = text(f"review -t {limit}", tmp_path / "match.yaml")
    assert "Round 2\nExact analysis begins at move" in shown


def test_a_long_match_is_not_held_in_memory_stage_by_stage(monkeypatch):
    match = sy.Match(sy.game("tractor", players=6), 1)
    while match.rounds < 2:
        match = match.after(match.choice("greedy"))
    record, held = sy.Record(match), []

    def count(kind):
        return sum(isinstance(value, kind) for value in gc.get_objects())

    def assessed(row, *_):
        if row.index == len(record.moves) - 1:
            held.append(count(sy.Match) - at_first)
        return row

    monkeypatch.setattr("shangyou._solving.review._assessed", assessed)
    monkeypatch.setattr("shangyou._solving.review._analysed", lambda *_: None)
    at_first = count(sy.Match)
    sy.review(record, None)
    assert held[0] < 5


@pytest.mark.parametrize("name", sy.game_names())
def test_every_move_is_judged_and_random_play_costs_more(name, monkeypatch):
    monkeypatch.setattr("shangyou._solving.review._analysed", lambda *_: None)
    monkeypatch.setattr("shangyou._solving.review._WORLDS", 20)
    game, costs = sy.game(name), {"random": 0, "expert": 0}
    policies = [list(costs)[side % 2] for side in game.sides]
    for index in range(2):
        review = sy.review(sy.replay(game, index, policies), None)
        for row, state in zip(review.rows, review.record.states(), strict=False):
            assert 0 <= row.chance <= 1 + 1e-6
            assert (row.advised is None) == (row.cost == 0)
            assert row.advised is None or state.is_legal(row.advised)
            costs[policies[row.seat]] += row.cost
    assert costs["random"] > 3 * costs["expert"]


def test_the_command_names_the_mistake_and_the_player(tmp_path):
    path = tmp_path / "game.yaml"
    thrown_away(["[red]\x1b[2J", "Bo"]).save(path)
    shown = text("review --mistakes", path)
    assert "Mistakes: 1 by [red]\\x1b[2J (seat 0)." in shown
    assert "Bo" not in shown
    assert "\x1b" not in shown
    row = {"index": 0, "seat": 0, "move": "3", "before": 1, "after": 0}
    judged = {"chance": 0, "cost": pytest.approx(1, abs=0.1), "advised": "A"}
    judged |= {"payoff": None, "payoff_cost": None}
    assert answer("review", path)["rows"][0] == {**row, "mistake": True, "better": ["A"], **judged}
    assert answer("review -t 0", path)["exact_from"] is None
    assert "time_limit" in refusal("review -t nan", path)
    assert "objective" in refusal("review -t 0 --objective points", path)
