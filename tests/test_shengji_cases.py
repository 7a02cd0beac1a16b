"""Situations that other engines have got wrong, if the folder of cases is beside the checkout."""

import json
from pathlib import Path

import pytest

import shangyou as sy
from reference import shengji as ref
from shengji_generators import faces

PATH = Path(__file__).resolve().parents[2] / "shared" / "cases" / "shengji.jsonl"
CASES = list(map(json.loads, PATH.read_text("utf-8").splitlines())) if PATH.exists() else []

pytestmark = pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])


def check(case, legal, play):
    """`play` makes the move, and returns the next turn and the cards left to the mover."""
    position = case["position"]
    if "legal" in case:
        assert legal == case["legal"]
    elif "next_turn" in case:
        assert play()[0] == case["next_turn"]
    else:
        hand = ref.cards(position["hands"][position["turn"]])
        assert ref.without(hand, play()[1]) == ref.cards(case["really_led"])


def test_the_engine(case):
    state = sy.game(case["game"], **case["options"]).position(**case["position"])

    def play():
        after = state.after(case["move"])
        return after.turn, faces(after.hands[state.turn])

    check(case, state.is_legal(case["move"]), play)


def test_the_reference(case):
    position, move = case["position"], ref.cards(case["move"])
    model = ref.State(
        ref.rules(case["game"], **case["options"]),
        ref.Order(position["level"], position["trump"]),
        tuple(map(ref.cards, position["hands"])),
        position["turn"],
        trick=tuple(map(ref.cards, position.get("trick", ()))),
    )

    def play():
        after = model.after(move)
        return after.turn, after.hands[model.turn]

    check(case, model.accepts(move), play)
