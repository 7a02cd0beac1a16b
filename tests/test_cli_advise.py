"""`shangyou advise` says what the library says."""

import json

import pytest

import shangyou as sy
from cli_support import record, refusal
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


def advice(*words):
    return record("advise -n 5 --node-limit 0", *words)


@pytest.mark.parametrize("hand", [HAND, HAND.replace("55", "")])
@pytest.mark.parametrize(
    "moves",
    ["44;;55;;66", "0:44;1:;2:55;0:pass;1:66", "0: 44;2：55;1:66", "0,44;2,55;1,66"],
)
def test_moves_as_logs_give_them(hand, moves):
    expected = advice("doudizhu", HAND, "--seat", 2, "--moves", "44;pass;55;pass;66")
    assert advice("doudizhu", hand, "--seat", 2, "--moves", moves) == expected


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("0,333", "could be a seat"),
        ("1:44", "it is seat 0's turn"),
        ("0:44;7:66", "move 2 is seat 7's"),
    ],
)
def test_a_seat_that_cannot_be_next_is_refused(moves, cause):
    assert cause in refusal(f"advise doudizhu {HAND} --seat 2 --moves", moves)


@pytest.mark.parametrize("moves", ["AH;revoke 3S", "0:AH;1:revoke 3S"])
def test_a_revoke_among_the_moves(moves):
    view = sy.game("tractor").view("KH 4H", 2, played="", trump="S", moves=["AH", "revoke 3S"])
    assert view.points == -10
    found = advice("tractor", "KH 4H", "--seat=2", "--played=", "--trump=S", "--moves", moves)
    rows = sy.advise(view, 5, node_limit=0)
    assert [each["estimate"] for each in found["moves"]] == [row.estimate for row in rows]
