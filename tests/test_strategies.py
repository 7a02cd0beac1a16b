"""Strategies and refutations, against the literal rules."""

import copy
import json
import os
import pickle
import random
import re
from itertools import islice

import pytest

import generators
import shangyou as sy
import shengji_generators
from cli_support import record, refusal, text
from reference import guandan
from reference import strategy as reference
from test_guandan_rules import crowded_hands

SCALE = int(os.environ.get("SHANGYOU_SCALE", "1"))
DUEL = sy.game("doudizhu", players=2)
PUZZLE = DUEL.position(["KK5543", "225543"])


def objectives_of(game):
    return sy._games.description_of(game).objectives


def check_by_reference(family, model, state, rng):
    """Both sides' strategies, which together prove the value. Returns their decisions."""
    seat, objective = rng.randrange(state.game.players), rng.choice(objectives_of(state.game))
    solution = sy.solve(state, seat=seat, objective=objective)
    is_low_good = objective == "place" or (
        objective == "points" and state.roles[seat] != "attacker"
    )
    decisions = 0
    for against in (False, True):
        plan = solution.strategy(against=against)
        sides = state.game.sides
        seats = {at for at, side in enumerate(sides) if (side == sides[seat]) != against}
        assert plan.complete and {*plan.seats} == seats
        sign = -1 if is_low_good != against else 1

        def is_good(value, sign=sign):
            return sign * value >= sign * solution.value

        data = json.loads(json.dumps(plan.to_dict()))
        decisions += reference.check(family, model, data, seats, is_good)
        assert sy.from_dict(data).decisions == plan.decisions
        assert not re.search("[a-z]{3}", plan.text("zh")) and plan.text()
    return decisions


@pytest.mark.parametrize("name", generators.CLIMBING)
def test_climbing_strategies_hold_under_random_options(name):
    rng, decisions = random.Random(name), 0
    for _ in range(25 * SCALE):
        game, rules = generators.random_game(
            rng, name, rng.choice([2, 3, 3, 2 if "d" in name else 4])
        )
        model = generators.random_position(rng, rules, 12)
        state = generators.engine_state(game, model)
        decisions += check_by_reference(reference.Climbing, model, state, rng)
    assert decisions > 200


def test_sheng_ji_strategies_hold_under_random_options():
    rng, decisions = random.Random(1), 0
    for _ in range(45 * SCALE):
        players, decks = rng.choice(shengji_generators.TABLES)
        game, rules = shengji_generators.random_game(rng, players, decks)
        model = shengji_generators.random_position(rng, rules, 3 if players == 4 else 2)
        state = shengji_generators.engine_state(game, model)
        decisions += check_by_reference(reference.Shengji, model, state, rng)
    assert decisions > 300


def test_guandan_strategies_hold():
    rng, decisions = random.Random(2), 0
    for _ in range(8 * SCALE):
        (level, hands), turn = crowded_hands(rng, 3), rng.randrange(4)
        model = reference.GuandanState.of(guandan.Deal(hands, level, turn))
        state = sy.game("guandan").position(hands, turn, level=level)
        decisions += check_by_reference(reference.Guandan, model, state, rng)
    assert decisions > 100


def test_both_checks_refuse_a_wrong_move():
    data = sy.solve(PUZZLE).strategy().to_dict()
    data["nodes"][data["start"]][0]["play"] = "KK"
    with pytest.raises(sy.Error) as refused:
        sy.from_dict(data)
    assert refused.value.code == "strategy_fails" and refused.value.facts["moves"].startswith("KK")
    model = generators.reference_deal(generators.ref.rules("doudizhu", players=2), PUZZLE)
    with pytest.raises(AssertionError):
        reference.check(reference.Climbing, model, data, {0}, bool)


def test_no_branch_can_be_left_out():
    data = sy.solve(PUZZLE).strategy().to_dict()
    for node, branches in enumerate(data["nodes"]):
        for at, branch in enumerate(branches):
            if "if" not in branch:
                broken = copy.deepcopy(data)
                del broken["nodes"][node][at]
                with pytest.raises(sy.Error, match="the strategy"):
                    sy.from_dict(broken)


@pytest.mark.parametrize(
    "damage",
    [
        {"start": 10**6},
        {"start": "kept"},
        {"start": -1},
        {"nodes": [[1]]},
        {"nodes": [[{"after": [""], "seat": 0, "play": "4", "then": 0}]], "start": 0},
        {"against": True, "value": 0},
        {"objective": "points"},
        {"value": 2},
        {"more": 1},
    ],
)
def test_damaged_data_is_refused(damage):
    with pytest.raises(sy.Error):
        sy.from_dict(sy.solve(PUZZLE).strategy().to_dict() | damage)


@pytest.mark.parametrize("name", sy.game_names())
def test_its_moves_keep_the_value_against_random_defence(name):
    rng, game = random.Random(3), sy.game(name)
    endgames = (sy._core.deal_endgame(game, 4, 9, index) for index in range(99))
    for start in islice(filter(None, endgames), 3):
        solution = sy.solve(start)
        plan = pickle.loads(pickle.dumps(solution.strategy()))
        for _ in range(10):
            state = start
            while not state.is_over:
                is_ours = state.turn in plan.seats
                state = state.after(
                    plan.move(state) if is_ours else rng.choice(state.legal_moves())
                )
            end = sy.solve(state, seat=solution.seat).value
            wants_few = solution.objective == "points" and start.roles[start.turn] != "attacker"
            assert end <= solution.value if wants_few else end >= solution.value


@pytest.mark.parametrize("penalty", [0, 20])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_failed_throw_counts_as_its_unit(penalty, seat):
    game = sy.game("tractor", failed_throw_penalty=penalty)
    hands = ["AH 3H 4C", "5H 3S 5C", "TH 4D 6C", "4H KH 7C"]
    start = game.position(hands, trump="S", dealer=seat)
    solution = sy.solve(start, seat=1)
    plan, state = solution.strategy(), start.after("AH 3H")
    while not state.is_over:
        state = state.after(plan.move(state) if state.turn % 2 else state.legal_moves()[-1])
    assert state.points <= solution.value if seat else state.points >= solution.value


def test_a_promise_of_nothing_is_not_worded_as_a_win():
    data = sy.solve(PUZZLE).strategy().to_dict()
    for change in ({"against": True}, {"seat": 1, "value": 0}):
        assert "nothing for seat 1 to play for" in str(sy.from_dict(data | change))


def test_a_position_off_the_strategy_is_refused():
    plan = sy.solve(PUZZLE).strategy()
    for state, code in [
        (PUZZLE.after("3", "4"), "off_strategy"),
        (PUZZLE.after("4"), "not_your_turn"),
    ]:
        with pytest.raises(sy.Error) as refused:
            plan.move(state)
        assert refused.value.code == code


def test_defences_with_the_same_replies_are_merged_and_described():
    plan = sy.solve(DUEL.position(["55688JJQ", "4499B"])).strategy()
    assert plan.decisions > 3 * len(plan.text().splitlines())
    assert "any single: take it with K" in str(sy.solve(PUZZLE).strategy())
    run = sy.solve(DUEL.position(["77456789R", "3B"])).strategy()
    assert "run out" in str(run) and len(str(run).splitlines()) == 2


def test_a_limit_leaves_the_top_and_says_so():
    state = DUEL.position(["3445559JQK", "346668TJQKBR"])
    nodes = sy.solve(state).nodes
    plan = sy.solve(state, node_limit=nodes + 20_000).strategy()
    assert not plan.complete and plan.move(state) and "unfinished" in str(plan)
    assert not sy.from_dict(plan.to_dict()).complete
    with pytest.raises(sy.Error) as refused:
        sy.solve(state, node_limit=1).strategy()
    assert refused.value.code == "unsolved"


def test_one_that_is_too_large_shows_its_top():
    plan = sy.solve(PUZZLE).strategy()
    whole, top = (plan.text(most_lines=most).splitlines() for most in (None, 8))
    assert f"has {len(whole) - 1} lines" in top[0] and len(top) <= 10


def test_the_command_writes_what_check_verifies(tmp_path):
    path = tmp_path / "plan.json"
    answer = record("solve doudizhu KK5543 225543 --strategy")
    path.write_text(json.dumps(answer), "utf-8-sig")
    assert "holds against every defence" in text("check", path)
    answer["strategy"]["position"]["hands"][1] = "22KK43"
    path.write_text(json.dumps(answer))
    assert "the strategy" in refusal("check", path)
    path.write_text("{}")
    assert "holds no strategy" in refusal("check", path)


def test_the_saved_page_has_the_tree():
    page = sy.to_html(sy.solve(PUZZLE))
    assert "<details" in page and "take it with KK" in page and "用 KK 压" in page


@pytest.mark.parametrize("name", sy.game_names())
def test_each_losing_move_has_a_line_that_punishes_it(name):
    found = 0
    for state, best, _ in sy.find_puzzles(sy.game(name), 3, 150, seed=5)[:5]:
        asked = {"seat": state.turn, "objective": "win"}
        lines = sy.solve(state, **asked).refutations()
        assert {*lines} == {*state.legal_moves()} - {best}
        for move, line in lines.items():
            end = state.after(move, *line)
            assert end.is_decided(**asked) and sy.solve(end, **asked).value == 0
            found += 1
    assert found


def test_a_reviews_mistake_has_its_refutation():
    (mistake,) = sy.review(sy.Record(PUZZLE, ["KK"])).mistakes
    assert PUZZLE.after("KK", *mistake.refutation).finish_order == (1,)
