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


@pytest.mark.parametrize(
    ("flags", "joined"),
    [
        ("--moves 4,5,T", "4;5;T"),
        ("--moves '4 5 T'", "4;5;T"),
        ("--moves 4，pass，T", "4;pass;T"),
        ("--moves 4 --moves 5,T", "5;T"),
        ("--moves 0:4,5,T", "4;5;T"),
        ("--after 4,5,T", "4;5;T"),
        ("--moves 33,44,55", "33;44;55"),
    ],
)
def test_moves_joined_by_commas_are_told_of_the_semicolon(flags, joined):
    command = f"advise doudizhu 334455678899TJQKA22R {flags}"
    assert f"join them with ';', as in '{joined}'" in refusal(command)
    assert f"请用 ; 隔开，例如 '{joined}'" in refusal(f"{command} --lang zh")


def test_commas_still_part_the_cards_of_a_move():
    assert advice("doudizhu", HAND, "--seat=1", "--moves=4,4") == advice(
        "doudizhu", HAND, "--seat=1", "--moves=44"
    )
    assert "join" not in refusal("advise doudizhu 3?4 --seat=1 --moves=4,4")


@pytest.mark.parametrize("after", ["--after 4 --after ''", "--after '4;'", "--after '4;pass'"])
@pytest.mark.parametrize("command", [f"advise doudizhu {HAND} --seat 2 -n 5", "solve ddz 45 6 7"])
def test_after_takes_moves_as_moves_does(command, after):
    assert record(f"{command} {after}") == record(f"{command} --after 4 --after pass")
