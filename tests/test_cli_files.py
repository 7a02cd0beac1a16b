"""Files of positions, as editors and scripts really save them."""

import json

import pytest

from cli_support import record, records, refusal, text

CLEAN = "KK5543;225543\n34;A\n32;A;K\n"


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8"):
        path = tmp_path / "puzzles.txt"
        path.write_bytes(content.encode(encoding))
        return path

    return save


def answers(path):
    return [(each["position"], each["value"]) for each in records("solve doudizhu -f", path)]


def test_each_line_is_answered_in_order(saved):
    assert [value for _, value in answers(saved(CLEAN))] == [1, 0, 1]
    assert (
        text("solve doudizhu -f", saved(CLEAN)).splitlines()[1].startswith("2: 34;A  Seat 0 loses")
    )
    assert text("solve doudizhu --full -f", saved(CLEAN)).count("line of best play") == 3


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.lower().replace(";", " ； "),
        "# puzzles; 残局\n\n" + CLEAN.replace("\n", "  # a note; more\n \t\n  # aside\n"),
        "".join(json.dumps({"position": {"hands": x.split(";")}}) + "\n" for x in CLEAN.split()),
    ],
    ids=["bom", "crlf", "cr", "no-last-newline", "typed", "comments", "json"],
)
def test_it_reads_the_same_however_it_was_saved(saved, content):
    expected = answers(saved(CLEAN))
    assert answers(saved(content)) == expected


def test_flags_apply_to_every_text_line(saved):
    found = records("solve doudizhu --turn 1 -f", saved("34;A\n\n5;67\n"))
    assert [(each["line_number"], each["seat"], each["value"]) for each in found] == [
        (1, 1, 1),
        (3, 1, 1),
    ]


def test_an_answer_reads_back_as_its_position(saved):
    answer = record("solve zhengshangyou 359 4K 6A 7Q -o pass_locks=true --after 3 --after pass")
    assert record("solve --full -f", saved(json.dumps(answer))) == {**answer, "line_number": 1}


@pytest.mark.parametrize("game", ["doudizhu", "puke", "tractor"])
def test_a_replay_reads_back_as_its_deal(saved, game):
    replay = record(f"simulate {game} --replay 0")
    answer = record("solve --node-limit 0 -f", saved(json.dumps(replay)))
    assert answer["position"] == replay["position"]


def test_threads_change_no_answer(saved):
    path = saved(CLEAN * 5)
    one, three = (records(f"solve doudizhu --full --threads {n} -f", path) for n in (1, 3))
    assert one == three
    assert "threads" in refusal("solve doudizhu --threads 0 -f", path)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3Z;4", "Z"),
        ("34 56", "every seat"),
        ("34;56;", "blank"),
        ('{"position": ', "JSON"),
        ('{"a":' * 100_000, "JSON"),
        ('{"hands": ["3", "4"]}', '"position"'),
        ('{"position": {"hands": [3, 4]}}', "int"),
        ('{"position": {"hands": ["3", "4"], "trun": 1}}', "trun"),
        ('{"position": {"hands": ["3", "4"]}, "turn": 1}', 'inside "position"'),
        ('{"position": {"hands": ["3", "4"]}, "pass_locks": true}', 'inside "options"'),
        ('{"position": {"hands": ["3", "4"]}, "options": []}', '"options"'),
        ('{"position": {"hands": ["3", "4"]}, "game": 7}', "int"),
        ('{"position": {"hands": ["3", "4"]}, "version": 3}', "version"),
    ],
    ids=lambda value: value[:60],
)
def test_a_bad_line_is_named_before_anything_is_solved(saved, line, cause):
    message = refusal("solve doudizhu -f", saved(f"3;4\r\n\r\n{line}\r\n"))
    assert cause in message.partition("puzzles.txt, line 3: ")[2]


def test_a_file_that_cannot_be_used(saved, tmp_path):
    assert "does not exist" in refusal("solve doudizhu -f", tmp_path / "missing.txt")
    assert "UTF-8" in refusal("solve doudizhu -f", saved(CLEAN, "utf-16"))
    assert "no position" in refusal("solve doudizhu -f", saved("# nothing yet\n"))
    assert "name a game" in refusal("solve -f", saved(CLEAN))
    assert "not both" in refusal("solve doudizhu 3 4 -f", saved(CLEAN))
    assert "--turn" in refusal("solve doudizhu --turn 1 -f", saved('{"position": {}}'))


def test_empty_hands_get_no_verdict(saved):
    assert "every hand is empty" in refusal("solve tractor - - - -")
    for line in ["-;-;-;-", json.dumps({"position": {"hands": [""] * 4}})]:
        assert "every hand is empty" in refusal("solve tractor -f", saved(line))
    ended = record("solve tractor AH 5H 3H 4H --after 'AH;5H;3H;4H'")
    assert record("solve --full -f", saved(json.dumps(ended))) == {**ended, "line_number": 1}


def test_each_json_line_has_its_own_rules(saved):
    options = [{}, {"min_pair_chain": 2}, {}]
    lines = (json.dumps({"position": {"hands": ["3344", "AA"]}, "options": x}) for x in options)
    assert [value for _, value in answers(saved("\n".join(lines)))] == [0, 1, 0]
