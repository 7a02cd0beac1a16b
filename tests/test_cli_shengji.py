"""The commands on Sheng Ji, against the library that they front."""

import json

import pytest

import shangyou as sy
from cli_support import record, records, refusal, text

HANDS = ["AH KH", "5H 3S", "TH 4C", "4H 6H"]
ENDING = "tractor 'AH KH;5H 3S;TH 4C;4H 6H'"
MID_TRICK = "tractor KH 3S 'TH 4C' '4H 6H' --turn 2 --trump S"


def test_every_flag_reaches_the_position():
    answer = record(f"solve {ENDING} --level 10 --trump s --dealer 1 --kitty 'TD 3D' --points 35")
    state = sy.game("tractor").position(
        HANDS, level="T", trump="S", dealer=1, kitty="TD 3D", points=35
    )
    assert sy.game("tractor").position(**answer["position"]) == state
    assert (answer["objective"], answer["value"]) == ("points", sy.solve(state).value)
    assert answer["move_values"] == {str(move): x for move, x in sy.move_values(state).items()}
    assert state.after(*answer["line"]).points == answer["value"]


def test_who_wins_the_round():
    close = f"solve {ENDING} --trump H --objective win"
    assert [record(f"{close} --points {points}")["value"] for points in (75, 80)] == [1, 0]
    assert [record(f"{close} --seat 1 --points {points}")["value"] for points in (75, 80)] == [0, 1]
    assert "Seat 0 wins. Best move: " in text(f"{close} --points 75")
    assert "Seat 0 loses." in text(f"{close} --points 80")


def test_solve_in_words():
    shown = text(f"solve {ENDING} --trump S --kitty 'TD 3D'")
    assert "The odd seats attack, with 0 points" in shown
    assert "with 0 points. The defenders hold, and rise three. Best move: KH AH" in shown


@pytest.mark.parametrize("trick", ["--trick 'AH;5H'", "--trick AH --trick 5H"])
def test_a_trick_under_way(trick):
    assert record(f"moves {MID_TRICK} {trick}")["moves"] == [{"move": "TH", "pattern": "single"}]
    shown = text(f"solve {MID_TRICK} {trick}")
    assert "(to follow AH, 5H)" in shown
    first, last = (line.split() for line in shown.splitlines()[-2:])
    assert (first[:5], first[-1]) == (["seat", "0", "AH", "5H", "TH"], "0")
    assert (last[:5], last[-1]) == (["seat", "0", "KH", "3S", "4C"], "10")


def test_moves_are_set_apart_by_commas():
    assert "KH, AH" in text(f"moves {ENDING}")


def test_six_hands_mean_six_players():
    answer = record("solve shengji 3H 4H 5H 6H 7H KH")
    assert (answer["options"]["decks"], answer["value"]) == (3, 15)


def test_a_deal_with_a_limit_gives_bounds():
    assert "Unknown" in text("solve tractor --deal 1 --node-limit 1")


def test_files(tmp_path):
    path = tmp_path / "endings.txt"
    answer = record(f"solve {MID_TRICK} --trick 'AH;5H' --kitty KD")
    path.write_text(json.dumps(answer))
    assert record("solve --full -f", path) == {**answer, "line_number": 1}
    path.write_text("AH;3S;TH;4H\r\n# no ruff\nAH;3C;TH;4H")
    assert [each["value"] for each in records("solve tractor --trump S -f", path)] == [10, 0]


def test_only_the_games_own_keys_are_misplaced(tmp_path):
    path = tmp_path / "notes.jsonl"
    path.write_text(json.dumps({"position": {"hands": ["3", "4"]}, "level": "easy"}))
    assert record("solve doudizhu -f", path)["value"] == 1
    path.write_text(json.dumps({"position": {"hands": HANDS}, "level": "5"}))
    assert 'inside "position"' in refusal("solve tractor -f", path)


def test_rules_shows_what_can_be_led():
    assert list(record("rules tractor -o throws=no")["patterns"]) == ["single", "pair", "tractor"]
    answer = record("rules shengji -p 6 -o must_play=5,K -o redeal_at=none")
    assert answer["takes"]["kitty"] == "0 to 24 in steps of 6"
    assert {"triple", "triple_tractor", "throw"} < answer["patterns"].keys()
    assert (answer["options"]["must_play"], answer["options"]["redeal_at"]) == (["5", "K"], None)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve tractor AH KH 5H 3S TH 4C 4H 6H", "quotes"),
        ("moves tractor 'AH KH'", "every seat"),
        ("solve tractor 'AH KH' 5H TH 4H", "equal size"),
        ("solve tractor A K Q J", "no suit"),
        (f"solve {ENDING} --to-beat 3H", "--to-beat does not apply to tractor"),
        ("solve doudizhu 3 4 --trump S", "--trump does not apply to doudizhu"),
        (f"solve {ENDING} --trump X", "trump"),
        (f"solve {ENDING} --objective place", "points"),
        (f"solve {MID_TRICK} --trick 'AH;;5H'", "no cards"),
        (f"moves {ENDING} --after AH --after 3S", "follow suit"),
        ("solve tractor --deal 1 --level 5", "--level"),
    ],
)
def test_a_mistake_is_one_line_that_names_its_cause(command, cause):
    assert cause in refusal(command)
