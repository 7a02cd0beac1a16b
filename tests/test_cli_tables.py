"""Positions in rows and columns, as spreadsheets save them, and what each line asks."""

import json

import pytest

from cli_support import record, records, refusal, text

HANDS = [["3455KK", "345522"], ["34", "A"], ["32", "A", "K"]]


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8"):
        path = tmp_path / "puzzles.csv"
        path.write_bytes(content.encode(encoding))
        return path

    return save


def hands(path, *flags):
    return [each["position"]["hands"] for each in records("solve doudizhu -f", path, *flags)]


@pytest.mark.parametrize("delimiter", [",", "\t", ";"], ids=ascii)
@pytest.mark.parametrize(
    "content",
    [
        "KK5543|225543\n34|A\n32|A|K\n",
        "KK5543|225543|\r\n34|A|\r\n32|A|K\r\n",
        '"K,K,5,5,4,3"|"225543"|""\n"34"|"A"|""\n"32"|"A"|"K"\n',
        "hand 0|hand 1|hand 2\nKK5543|225543|\n34|A|\n32|A|K\n",
        "Seat 2|Seat 1|Seat 3\n225543|KK5543|\nA|34|\nA|32|K\n",
        "Friday's puzzles||\n||\nme|peasant 1|peasant 2\nKK5543|225543|\n||\n34|A|\n32|A|K\n||\n",
        "残局\n\n序号|地主|下家|上家|备注\n2|KK5543|225543||难\n3|34|A||\n4|32|A|K|\n",
        '#|p0|p1|p2|best|note\n7|KK5543|225543||4|#1\n8|34|A||3|\n9|32|A|K|2|"a|\nb"\n',
        "|hand_0|hand_1|hand_2|turn\n0|KK5543|225543||0.0\n1|34.0|A||\n2|32.0|A|K|\n",
        "id|p0|p1|p2\n#N/A|KK5543|225543\n#DIV/0!|34|A\n3|32|A|K\n",
        "Table 3\nQ1|KK5543|225543\nQ2|34|A\nQ3|32|A|K\n",
        "|KK5543|225543||\n|34|A||\n|32|A|K|\n",
        "1|KK5543|225543||1\n2|34|A||0\n3|32|A|K|1\n",
        "easy|KK5543|225543||0.25\nhard|34|A||3.5\neasy|32|A|K|0.75\n",
        'id|position|value\n3|"KK5543;225543"|0\n4|"34;A"|0\n5|"32;A;K"|0\n',
    ],
    ids=lambda content: ascii(content[:24]),
)
def test_a_table_gives_its_hands(saved, content, delimiter):
    assert hands(saved(content.replace("|", delimiter))) == HANDS


@pytest.mark.parametrize(
    "content",
    [
        "KK5543;225543\t0\n34;A\t0\n32;A;K\t0\n",
        "KK5543;225543\t0\n34;A\n32;A;K\n",
        "3\tKK5543;225543\n4\t34;A\n5\t32;A;K\n",
        "1,KK5543;225543\n2,34;A\n3,32;A;K\n",
        "KK5543;225543,1\n34;A,0\n32;A;K,1\n",
        "KK5543\t;\t225543\n34\t;\tA\n32;A;K\n",
        "K,K,5,5,4,3;2,2,5,5,4,3\n3,4;A\n3,2;A;K\n",
        '3,4,55,KK;3,4,55,22\n34;A # a;"b\n32;A;K#c\n',
    ],
    ids=ascii,
)
def test_whole_positions_beside_other_columns(saved, content):
    assert hands(saved(content)) == HANDS


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("3,34;A", 1, "could be cards or another column"),
        ("KK5543;225543\n3,34;A", 2, "header"),
        ("KK5543;225543,0", 1, "header"),
        ("KK5543;225543;0", 1, "column 3"),
        ("3\t34;A", 1, "column 1"),
        ("3,34,A", 1, "--players"),
        ("22,KK5543,225543\n23,34,A", 1, "column 1"),
        ("KK5543,225543,4\n34,A,3", 1, "column 3"),
        ("3?,4\n5,6", 1, "'3?'"),
        ("33YZ;4\n5;6", 1, "33YZ"),
        ("KK5543,225543,34?", 1, "'34?'"),
        ("34;A;K1", 1, "K1"),
        ("34;A;jqz", 1, "jqz"),
        ("3;4\n5;6;1", 2, "'1'"),
        ("34,A,K\n34,A,oops", 2, "oops"),
        ("hand 0,hand 1\nsome,words\n34,A", 2, "some"),
        ("hand 0,hand 1,hand 2\n34,,A", 2, "seat 1 is blank"),
        ("hand 0,hand 1\n32,A,K", 2, "column 3"),
        ("hand 0,hand 1,hnad 2\n32,A,K", 2, "column 3"),
        ("地主,上家,下家\n34,A,K", 2, "order of play"),
        ("peasant,landlord\n34,A", 2, "landlord first"),
        ("hand 0,hand 1,trun\n34,A,1", 2, 'write "turn"'),
        ("hand 0,hand 1,turn\n34,A,me", 2, "'turn': 'me'"),
        ('34,A\n"34,A\n34,A', 2, "cells"),
    ],
    ids=ascii,
)
def test_a_doubt_names_its_line_and_the_fix(saved, content, line, cause):
    message = refusal("solve doudizhu -f", saved(content))
    assert cause in message.partition(f"puzzles.csv, line {line}: ")[2]


@pytest.mark.parametrize("content", ["22D;33X\t0", "22D,33X", "['2', '2', 'R'];['3', '3', 'B']"])
def test_the_hands_of_a_row_are_read_together(saved, content):
    assert hands(saved(content)) == [["22R", "33B"]]


def test_typed_hands_that_happen_to_count_up_are_hands(saved):
    assert hands(saved("34;A;5\n35;A;6")) == [["34", "A", "5"], ["35", "A", "6"]]


def test_the_number_of_players_settles_a_doubt(saved):
    assert hands(saved("3,34,A"), "--players", 3) == [["3", "34", "A"]]


def test_a_column_named_after_a_flag_or_an_option_counts(saved):
    table = "Game,Note,Hand 0,Hand 1,Turn,To beat,seat,pass_locks\n"
    table += "doudizhu,see #2,4KK,3A,1,88,0,TRUE\n"
    expected = record("solve doudizhu 4KK 3A --turn 1 --to-beat 88 --seat 0 -o pass_locks=true")
    assert record("solve --full -f", saved(table)) == {**expected, "line_number": 2}
    table = "p0,p1,p2,p3,trump,kitty\nAH KH,5H 3S,TH 4C,4H 6H,S,TD 3D\n"
    expected = record("solve tractor 'AH KH;5H 3S;TH 4C;4H 6H' --trump S --kitty 'TD 3D'")
    assert record("solve tractor --full -f", saved(table)) == {**expected, "line_number": 2}


BY_FLAGS = {
    "doudizhu 4KK 3A --to-beat AA": [
        "hand 0,hand 1,last play\n4KK,3A,AA",
        "Hand 0,Hand 1,LastMove\n4KK,3A,AA",
        "地主,农民,上家出牌\n4KK,3A,AA",
        "上一手,局面\nAA,4KK;3A",
        "my hand,on table,opponent's hand\n4KK,AA,3A",
    ],
    "doudizhu 4KK 3A --turn 1": [
        "hand 0,hand 1,to move\n4KK,3A,1",
        "地主,农民,先手\n4KK,3A,1",
        "地主手牌,农民手牌,先手,上家出牌\n4KK,3A,农民,无",
        "Landlord,Peasant,First player,Last play\n4KK,3A,peasant,-",
        "player 1,player 2,to move\n4KK,3A,2",
        "player 1,player 2,to move\n4KK,3A,Player 2",
        "玩家１,玩家２,轮到\n4KK,3A,玩家2",
    ],
    "doudizhu 4KK 3A": [
        "先手,后手\n4KK,3A",
        "局面,先手\n4KK;3A,地主",
        "p1,p2,turn\n4KK,3A,0",
        "p1,p2,turn\n4KK,3A,P1",
        "puzzle id,hand 0,hand 1,best move,难度,author,level\n3,4KK,3A,KK,5,Mei,hard",
    ],
    "doudizhu 4KK 3A 5 --turn 2 --to-beat 6 --by 0": [
        "地主,下家,上家,先手,桌面,played by\n4KK,3A,5,上家,6,地主",
    ],
    "doudizhu 4KK 3A -o spring=true": ["手牌0,手牌1,春天\n4KK,3A,TRUE"],
    "tractor AH 3S 4H 5H --trump S --level 4 --dealer 1 --kitty TD --points 15": [
        "手牌0,手牌1,手牌2,手牌3,主牌,级牌,庄家,底牌,闲家得分\nAH,3S,4H,5H,黑桃,4,1,TD,15",
        "hands,trump suit,trump rank,banker,buried,points\nAH;3S;4H;5H,♠,4,1,TD,15",
    ],
}


@pytest.mark.parametrize(
    ("flags", "table"), [(flags, each) for flags, tables in BY_FLAGS.items() for each in tables]
)
def test_the_usual_headings_ask_what_the_flags_do(saved, flags, table):
    found = record(f"solve {flags.split()[0]} --full -f", saved(table))
    assert found == {**record(f"solve {flags}"), "line_number": 2}


@pytest.mark.parametrize("hands", ["hand 0,hand 1", "地主,农民", "me,opponent"])
@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *(("facing", cell) for cell in ["88", "8♥ 8♠", "对8", "3;4"]),
        *(("谁的回合", cell) for cell in ["1", "0", "农民", "landlord", "P1", "1号位", "1 2"]),
        *(("colour", cell) for cell in ["H", "hearts", "♠", "红桃"]),
        ("score", "15"),
        ("move", "88"),
        ("seat no", "1"),
        ("主牌", "黑桃"),
        ("trick", "88"),
        ("dealer", "1"),
    ],
)
def test_no_other_column_of_cards_seats_or_suits_is_passed_over(saved, hands, heading, cell):
    path = saved(f"{hands},{heading}\n34,A,\n4KK,3A,{cell}")
    assert f"column 3, headed '{heading}'" in refusal("solve doudizhu -f", path)
    assert f"第 3 列（'{heading}'）" in refusal("solve doudizhu --lang zh -f", path)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Alice,Carol\n34,A", "column 1, headed 'Alice'"),
        ("hand 0,hand 1,landlord\n34,A,2", "column 3, headed 'landlord'"),
        ("hand 0,hand 1,turn,先手\n34,A,0,1", "means the same as column 4"),
        ("hand 0,hand 1,seat 1\n34,A,K", "means the same as column 3"),
        ("player 1,player 2,to move\n34,A,1", "could count from 0"),
        ("地主,农民,农民,先手\n34,A,K,农民", "headed '先手'"),
        ("opponent,me\n34,A", "order of play"),
        ("hand 0,hand 1,pass lock\n34,A,true", 'write "pass_locks"'),
        ("name,note\n34,A", "names no hands"),
        ("hand 0,hand 1,last play\n34,A,#REF!", "REF!"),
        ("34,A,农民", "column 3"),
        ("34;A\t红桃", "column 2"),
    ],
)
def test_a_header_that_leaves_a_doubt_is_refused(saved, table, cause):
    assert cause in refusal("solve doudizhu -f", saved(table))


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_the_encoding_is_a_flag(saved, encoding):
    path = saved("地主\t农民\r\n3大王\tA\r\n", encoding)
    assert "--encoding" in refusal("solve doudizhu -f", path)
    assert hands(path, "--encoding", encoding) == [["3R", "A"]]
    assert "--encoding takes" in refusal("solve doudizhu --encoding zip -f", path)


def test_each_json_line_is_asked_its_own_question(saved):
    flags = ["--seat 1 --objective place", "", "--seat 2", "--seat 1 --objective place"]
    answers = [record(f"solve zhengshangyou 35K 4A 66 {each}") for each in flags]
    answers.append(record("solve zhengshangyou 3 4 --objective place"))
    path = saved("\n".join(map(json.dumps, answers)))
    for key in ("position", "seat", "objective", "value", "move_values"):
        assert [each[key] for each in records("solve --full -f", path)] == [
            each[key] for each in answers
        ]
    assert text("solve --full -f", path).count("Seat 1 can force place") == 2
    assert {each["seat"] for each in records("solve --seat 0 -f", path)} == {0}


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ('"option": {"pass_locks": true}', 'write "options"'),
        ('"Options": {}', 'write "options"'),
        ('"rules": {"pass_locks": true}', 'belong in "options"'),
        ('"objectve": "place"', 'write "objective"'),
        ('"saet": 1', 'write "seat"'),
        ('"last play": "3"', 'write "to_beat" inside "position"'),
        ('"先手": 1', 'write "turn" inside "position"'),
        ('"moves": ["3"]', "the position after them"),
        ('"seat": true', "not bool"),
        ('"to-beat": "3"', 'write "to_beat" inside "position"'),
        ('"seat": 5', "seat"),
        ('"seat": "north"', "seat"),
        ('"objective": "glory"', "glory"),
        ('"seat": 0, "seat": 1', "twice"),
    ],
)
def test_a_key_that_was_meant_to_count_is_not_ignored(saved, extra, cause):
    line = f'{{"position": {{"hands": ["3", "4"]}}, {extra}}}'
    assert cause in refusal("solve doudizhu -f", saved(f"3;4\n{line}")).partition("line 2: ")[2]


def test_numbers_as_pandas_writes_them(saved):
    line = '{"position": {"hands": ["3", "4"], "turn": 1.0}, "seat": 0.0, "seconds": NaN}'
    found = record("solve doudizhu -f", saved(line))
    assert (found["position"]["turn"], found["seat"], found["value"]) == (1, 0, 0)


def test_other_keys_are_notes(saved):
    notes = dict.fromkeys(["name", "set", "seed", "player", "position_id", "note", "turns"], 1)
    assert hands(saved(json.dumps({"position": {"hands": ["3", "4"]}, **notes}))) == [["3", "4"]]


@pytest.mark.parametrize("position", [{"hand": ["3", "4"]}, {"hands": ["3", "4"], "trun": 1}])
def test_a_misspelt_key_of_a_position_gets_the_right_ones(saved, position):
    message = refusal("solve doudizhu -f", saved(json.dumps({"position": position})))
    assert f'has no "{[*position][-1]}"; its keys are hands, turn, to_beat' in message
