"""Answers known from outside: whole-deck counts, RLCard's actions and solved endgames."""

import json
import zipfile
from collections import Counter
from importlib.metadata import distribution
from pathlib import Path

import pytest

import shangyou as sy
from generators import texts
from reference import climbing as ref

CASES = Path(__file__).resolve().parents[2] / "shared" / "cases" / "doudizhu.jsonl"


def test_zheng_shang_you_whole_deck():
    leads = sy.game("zhengshangyou").leads(ref.deck())
    assert Counter(move.pattern for move in leads) == {
        "single": 15,
        "pair": 13,
        "trio_single": 182,
        "straight": 36,
        "pair_chain": 55,
        "bomb": 13,
    }


def test_dou_dizhu_whole_deck():
    assert len(set(sy.game("doudizhu").leads(ref.deck()))) == 27_495


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("doudizhu", {"chain_top": "2", "min_straight": 2, "min_pair_chain": 2}),
        ("puke", {"decks": 3}),
    ],
)
def test_the_longest_move_lists_match_the_reference(name, options):
    rules = ref.rules(name, **options)
    hand = ref.deck(rules.decks)
    assert texts(sy.game(name, **options).leads(hand)) == ref.leads(rules, hand)


def test_dou_dizhu_leads_are_rlcards_actions():
    # Importing rlcard would unpack this archive into its own installation.
    archive = distribution("rlcard").locate_file("rlcard/games/doudizhu/jsondata.zip")
    actions = zipfile.Path(archive, "jsondata/action_space.txt").read_text().split()
    leads = [str(move) for move in sy.game("doudizhu").leads(ref.deck()) if len(move) <= 20]
    assert len(leads) == 27_471
    assert sorted([*leads, "pass"]) == sorted(actions)


@pytest.mark.skipif(not CASES.exists(), reason="the collection of endgames is not present")
def test_collected_endgames():
    cases = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
    assert cases
    for case in cases:
        state = sy.game(case["game"], **case["options"]).position(**case["position"])
        if "value" in case:
            assert sy.solve(state).value == case["value"], case
        else:
            winning = [move for move, value in sy.move_values(state).items() if value == 1]
            assert sorted(texts(winning)) == sorted(case["winning_moves"]), case
