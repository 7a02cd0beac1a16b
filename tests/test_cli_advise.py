"""`shangyou advise` says what the library says."""

import json

import pytest

import shangyou as sy
from shangyou._cli import main

HAND = "3355678899TJQKA22"


@pytest.mark.parametrize(
    ("words", "view"),
    [
        (
            ["doudizhu", HAND, "--seat", "2", "--moves", "44; pass", "--shown", "4KR"],
            sy.game("doudizhu").view(HAND, 2, moves=["44", "pass"], shown="4KR"),
        ),
        (["tractor", "--deal", "1"], (deal := sy.game("tractor").deal(1)).view(deal.turn)),
    ],
)
def test_json_matches_the_library(words, view, capsys):
    assert main(["advise", *words, "-n", "10", "--node-limit", "0", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["method"], found["worlds"], found["seat"]) == ("playouts", 10, view.seat)
    assert found["moves"] == [
        {**row._asdict(), "move": str(row.move)} for row in sy.advise(view, 10, node_limit=0)
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["doudizhu"], "give your hand"),
        (["doudizhu", HAND, "--seat", "1"], "the turn of seat 0"),
        (["doudizhu", HAND, "--trump", "S"], "--trump does not apply"),
        (["doudizhu", "--deal", "1", "--moves", "3"], "--moves goes with one hand"),
    ],
)
def test_mistakes_are_named(words, message, capsys):
    assert main(["advise", *words]) == 2
    assert message in capsys.readouterr().err
