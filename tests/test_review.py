"""Reviews, against the plain search."""

import gc
import itertools
from statistics import fmean

import pytest

import hooks
import shangyou as sy
from cli_support import record as answer
from cli_support import refusal, text


def ending(name, index, cards, policies="random"):
    """The end of a game, from where at most this many cards are held."""
    record = sy.replay(sy.game(name), index, policies)
    states = record.states()
    cut = next((at for at, now in enumerate(states) if sum(map(len, now.hands)) <= cards), -1)
    return sy.Record(states[cut], record.moves[cut:] if cut >= 0 else ())


def thrown_away(names=()):
    start = sy.game("doudizhu", players=2).position(["3A", "K"])
    return sy.Record(start, ["3", "K"], names)


@pytest.fixture
def only_solving(monkeypatch):
    """No estimates, and a clock that goes on by 100 seconds whenever it is read."""
    ticks = itertools.count(step=100)
    monkeypatch.setattr("shangyou._solving.review.monotonic", lambda: next(ticks))
    monkeypatch.setattr("shangyou._solving.review._estimate", lambda *_: None)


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
def test_every_row_agrees_with_the_plain_search(name, objective, only_solving):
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


def test_analysis_stops_where_the_time_runs_out(only_solving):
    record = ending("tractor", 0, 16)
    whole = sy.review(record, None)
    review = sy.review(record, 3000)
    begins = review.exact_from
    assert 0 < begins < len(record.moves)
    assert review.rows[begins:] == whole.rows[begins:]
    assert {(row.before, row.after, row.mistake) for row in review.rows[:begins]} == {
        (None, None, False)
    }


def test_each_round_of_a_match_is_reviewed_from_its_end(only_solving, tmp_path):
    match, ends = sy.Match(sy.game("tractor"), 5), []
    while match.rounds < 2:
        match = match.after(match.choice("greedy"))
        if match.rounds > len(ends):
            ends.append((len(match.moves) - 1, match.last_round.points))
    rows = sy.review(sy.Record(match), 4000).rows
    assert [(at, rows[at].after) for at, _ in ends] == ends
    assert not rows[0].exact
    sy.Record(match).save(tmp_path / "match.yaml")
    shown = text("review -t 4000", tmp_path / "match.yaml")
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


@pytest.fixture
def only_estimating(monkeypatch):
    monkeypatch.setattr("shangyou._solving.review._analysed", lambda *_: None)


@pytest.mark.parametrize("name", sy.game_names())
def test_every_move_is_judged(name, only_estimating):
    game, review = sy.game(name), sy.review(ending(name, 0, 36), None)
    by_place = len(set(game.sides)) > 2 and game.options.get("play_on")
    assert review.rows
    for row, state in zip(review.rows, review.record.states(), strict=False):
        assert row.error >= 0
        if name == "guandan" and state.finish_order:  # the win is settled, but not by how much
            assert abs(row.payoff) <= 3 + 1e-6 and (row.advised is None) == (row.payoff_cost == 0)
            continue
        assert 0 <= row.chance <= 1 + 1e-6
        assert 1 - 1e-6 <= row.place <= game.players + 1e-6 if by_place else row.place is None
        assert (row.advised is None) == ((row.place_cost if by_place else row.cost) == 0)
        assert row.advised is None or state.is_legal(row.advised)


def test_the_seat_in_focus_gets_its_estimates_first(only_estimating, monkeypatch):
    record, asked = ending("doudizhu", 0, 54), []
    monkeypatch.setattr(
        "shangyou._solving.review._assessed", lambda row, *_: asked.append(row.index) or row
    )
    sy.review(record, None, focus=2)
    states = enumerate(record.states()[:-1])
    own = [at for at, state in states if state.turn == 2 and state.count_moves() > 1]
    assert own and asked[: len(own)] == own
    assert sorted(asked) == [*range(len(record.moves))]
    with pytest.raises(sy.Error, match="seat"):
        sy.review(record, focus=3)


@pytest.mark.parametrize(("name", "cards"), [("doudizhu", 54), ("puke", 36)])
def test_random_play_costs_more(name, cards, only_estimating):
    costs = {"random": [], "expert": []}
    for index in range(8):
        policies = [list(costs)[(side + index) % 2] for side in sy.game(name).sides]
        for row in sy.review(ending(name, index, cards, policies), None).rows:
            costs[policies[row.seat]].append(row.cost if row.place is None else row.place_cost)
    assert fmean(costs["random"]) > fmean(costs["expert"])


def test_the_command_names_the_mistake_and_the_player(tmp_path):
    path = tmp_path / "game.yaml"
    thrown_away(["[red]\x1b[2J", "Bo"]).save(path)
    shown = text("review --mistakes", path)
    assert "Mistakes: 1 by [red]\\x1b[2J (seat 0)." in shown
    assert "Bo" not in shown
    assert "\x1b" not in shown
    row = {"index": 0, "seat": 0, "move": "3", "before": 1, "after": 0}
    judged = {"chance": 0, "cost": pytest.approx(1, abs=0.1), "advised": "A"}
    judged |= dict.fromkeys(["payoff", "payoff_cost", "place", "place_cost"])
    judged |= {"error": 0, "telling": True, "exact": True, "refutation": ["K"]}
    assert answer("review", path)["rows"][0] == {**row, "mistake": True, "better": ["A"], **judged}
    assert answer("review -t 0", path)["exact_from"] is None
    assert "time_limit" in refusal("review -t nan", path)
    assert "objective" in refusal("review -t 0 --objective points", path)


def test_the_seed_alone_fixes_the_estimates(tmp_path):
    start, path = sy.game("doudizhu").position(["368QA2", "579TK2", "456JJA"]), tmp_path / "game"
    (record := sy.Record(start, ["3"])).save(path)
    chances = [sy.review(record, None, seed=seed).rows[0].chance for seed in (0, 1)]
    assert chances[0] != chances[1]
    for flags, chance in zip(["-t 50", "--seed 1"], chances, strict=True):
        assert answer(f"review {flags}", path)["rows"][0]["chance"] == chance


@pytest.mark.parametrize(
    ("start", "usual", "bad", "code"),
    [
        (sy.Match(sy.game("doudizhu"), 1), "win", "place", "needs_option"),
        (sy.Match(sy.game("tractor")), "points", "place", "not_a_choice"),
        (sy.game("puke").deal(1), "place", "payoff", "not_for_this_game"),
    ],
)
def test_a_record_with_no_play_has_its_games_objective(start, usual, bad, code):
    record = sy.Record(start)
    assert sy.review(record).objective == usual
    with pytest.raises(sy.Error) as caught:
        sy.review(record, objective=bad)
    assert caught.value.code == code
