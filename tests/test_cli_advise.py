"""`shangyou advise` says what the library says."""

import json

import pytest

import shangyou as sy
from cli_support import record, refusal
from shangyou._app.cli import main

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
        {**row._asdict(), "move": str(row.move), "verdict": row.verdict, "reason": None}
        for row in sy.advise(view, 10, node_limit=0)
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


DOU_DIZHU, TRACTOR = sy.game("doudizhu"), sy.game("tractor")
LANDLORD = "334455678899TJQKA22R"
DEALT = "4D 5D 6D 9D QD KD AD 4H 4H 6H 8H 8H QH 3S 5S 8S JS KS 7C TC JC 2C B B R"
DRAWN = f"{DEALT} 3C 4C"


@pytest.fixture
def asked(monkeypatch):
    """The view and the keywords that the command gives to the library."""
    calls, advise = [], sy.advise

    def spy(view, **request):
        calls.append((view, request))
        return advise(DOU_DIZHU.position(["3", "4", "5"]).view(0))

    def run(flags):
        record(f"advise {flags}")
        return calls.pop()

    monkeypatch.setattr(sy, "advise", spy)
    return run


@pytest.mark.parametrize(
    ("flags", "view"),
    [
        (
            f"doudizhu {HAND} --seat 1 --moves 0:44 --bids '2:1;0:3'",
            DOU_DIZHU.view(HAND, 1, moves=["44"], bids=[(2, 1), (0, 3)]),
        ),
        (f"doudizhu {LANDLORD} --bids 0:3", DOU_DIZHU.view(LANDLORD, bids=[(0, 3)])),
        (
            f"doudizhu {HAND} --seat 1 --bids 0：1分 --bids '1:;2:不叫'",
            DOU_DIZHU.view(HAND, 1, bids=[(0, 1), (1, "pass"), (2, "pass")]),
        ),
        (f"doudizhu {HAND} --bids 2:1", DOU_DIZHU.opening_view(HAND, bids=[(2, 1)])),
        (
            f"tractor '{DEALT}' --seat 1 --trump H --bids '2:2H 2H' --moves AS",
            TRACTOR.view(DEALT, 1, trump="H", bids=[(2, "2H 2H")], moves=["AS"]),
        ),
        (
            f"tractor '{DEALT}' --seat 1 --trump H --bids 2:2H",
            TRACTOR.view(DEALT, 1, trump="H", bids=[(2, "2H")]),
        ),
        (
            f"tractor '{DEALT}' --seat 1 --bids 2:2H",
            TRACTOR.opening_view(DEALT, 1, bids=[(2, "2H")]),
        ),
        (
            f"shengji '{DRAWN}' --trump H --bids 2:2H",
            sy.game("shengji").view(DRAWN, trump="H", bids=[(2, "2H")]),
        ),
        (
            "doudizhu 3K2 --sizes 3,2,2 --unseen 455A --holds 1:5 --holds 2:5 --lacks '1:A;2:4'",
            DOU_DIZHU.view("3K2", sizes=[3, 2, 2], unseen="455A")
            .knowing(1, holds="5")
            .knowing(2, holds="5")
            .knowing(1, lacks="A")
            .knowing(2, lacks="4"),
        ),
        (
            f"doudizhu {HAND} --seat 1 --after 4 --lacks 0:4 --holds '2:BJ RJ'",
            DOU_DIZHU.view(HAND, 1, moves=["4"]).knowing(2, holds="BR").knowing(0, lacks="4"),
        ),
        (
            "shengji 'AH KH' --unseen '5H 3S TH 4C 4H 6H' --lacks 1:TH",
            sy.game("shengji").view("AH KH", unseen="5H 3S TH 4C 4H 6H").knowing(1, lacks="TH"),
        ),
    ],
)
def test_what_the_user_knows_reaches_the_view(asked, flags, view):
    assert asked(flags)[0].to_dict() == view.to_dict()


@pytest.mark.parametrize(
    ("flags", "english", "chinese"),
    [
        ("--moves 44 --holds BR", "--holds as SEAT:CARDS", "座位:牌"),
        ("--moves 44 --lacks 2:", "--lacks as SEAT:CARDS", "座位:牌"),
        ("--moves 44 --bids 3", "--bids as SEAT:BID", "座位:叫法"),
        ("--moves 44 --lacks 1:K", "is the viewer", "你自己"),
        ("--moves 44 --bids 0:1", "a whole auction", "叫牌必须完整"),
        ("--bids 1:3", "numbered from the landlord", "从地主数起"),
        ("--bids 0:3 --bidding", "ended the auction", "已经结束"),
        ("--bidding --holds 0:R", "--holds does not apply before the first lead", "--holds"),
        ("--sizes 1,17,1 --played 4 --unseen BR", "either played or unseen", "只需给出一种"),
    ],
)
def test_wrong_knowledge_is_refused(flags, english, chinese):
    command = f"advise doudizhu {HAND} --seat 1 {flags}"
    assert english in refusal(command) and chinese in refusal(f"{command} --lang zh")


def test_facts_decide_the_advice():
    command = "advise doudizhu 3K2 --sizes 3,1,3 --unseen 455A"
    assert record(f"{command} --no-belief")["moves"][0] == {
        "move": "K",
        "estimate": pytest.approx(0.75),
        "error": 0,
        "verdict": "best",
        "reason": None,
    }
    assert record(f"{command} --holds 1:A")["worlds"] == 1
    assert "--holds goes with one hand" in refusal("advise doudizhu 3 4 5 --holds 1:4")


def test_the_belief_and_the_weights_are_chosen(asked, tmp_path):
    (path := tmp_path / "ours.net").write_bytes(b"")
    assert asked("doudizhu --deal 1")[1] == {"belief": True}
    request = asked(f"doudizhu --deal 1 --no-belief --weights '{path}'")[1]
    assert request == {"belief": False, "weights": str(path)}


def test_a_file_that_holds_no_weights_is_refused(tmp_path):
    command = f"advise doudizhu --deal 1 --weights '{tmp_path / 'ours.net'}'"
    assert "does not exist" in refusal(command)
    (tmp_path / "ours.net").write_text("cards")
    assert "not a file of weights" in refusal(command)


@pytest.mark.parametrize("belief", [True, False])
def test_simulate_takes_the_same_flags(belief):
    view = DOU_DIZHU.view(HAND, 1, moves=["44"], bids=[(0, 3)]).knowing(2, holds="BR")
    command = f"simulate doudizhu {HAND} --seat 1 --moves 44 --bids 0:3 --holds 2:BR"
    command += " --no-belief" * (not belief)
    found, run = record(f"{command} -n 50"), sy.simulate(view, 50, belief=belief)
    assert found["belief"] == belief
    assert found["overall"]["length"]["mean"] == run.summary.overall["length"].mean
    hands = record(f"{command} --replay 3")["position"]["hands"]
    assert hands == [*map(str, sy.replay(view, 3, belief=belief).start.hands)]
    assert "goes with one hand" in refusal("simulate doudizhu --no-belief")
