"""Cards as people type them."""

import pytest

import shangyou as sy
from reference import climbing as ref


def read(text):
    return str(sy.game("doudizhu", players=2).position([text, "7"]).hands[0])


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("RB2AKQJT9876543", ref.RANKS),
        ("tjqka", "TJQKA"),
        ("10 J Q K A", "TJQKA"),
        ("890JQ", "89TJQ"),
        ("91010J", "9TTJ"),
        ("3,4, 5", "345"),
        (" 3\t4\r\n", "34"),
        ("3，4、5", "345"),
        ("３４Ｋ\u3000Ａ", "34KA"),
        ("3\u00a04", "34"),
        ("3S 3H 10d", "33T"),
        ("3♠ 4♥ R", "34R"),
        ("♠3 ♥4", "34"),
        ("大王 小王 2", "2BR"),
        ("JB", "JB"),
        ("B J", "JB"),
    ],
)
def test_spellings(text, cards):
    assert read(text) == cards


@pytest.mark.parametrize(
    "text",
    [
        "BJ",
        "bj",
        "3 BJ",
        "22D",
        "1",
        "11",
        "3Z",
        "S",
        "3?",
        "3\x004",
        "🂡?",
        "\ud800",
        pytest.param("7" * 65_537, id="huge"),
    ],
)
def test_unreadable_or_ambiguous_text_is_refused(text):
    with pytest.raises(sy.NotationError):
        read(text)


def test_a_message_names_the_unknown_card():
    with pytest.raises(sy.NotationError, match="Z"):
        read("34Z")


def test_a_message_carries_no_control_codes():
    with pytest.raises(sy.NotationError) as error:
        read("3\x1b[2J\x07\x9b")
    assert str(error.value).isprintable()


@pytest.mark.parametrize("text", ["pass", "PASS", " Pass "])
def test_passes(text):
    state = sy.game("doudizhu", players=2).position(["34", "5"], to_beat="6")
    (move,) = state.legal_moves()
    assert (str(move), len(move), move.pattern) == ("pass", 0, "pass")
    assert state.after(text) == state.after(move)


def test_text_and_values_are_interchangeable():
    game = sy.game("doudizhu", players=2)
    state = game.position(["3TTT", "45"])
    move = state.legal_moves()[-1]
    assert str(move) == "3TTT"
    assert state.after("10 10 10 3") == state.after(move)
    assert game.position(state.hands) == state
    assert game.leads(state.hands[0]) == game.leads("ttt3")
    assert game.position(["4", "5"], to_beat=move) == game.position(["4", "5"], to_beat="TTT3")
    values = sy.move_values(state)
    assert values["10 10 10 3"] == values[move] == 1
    assert "ttt3" in values
    assert "4" not in values


ORDER = sy.trump_order("2", "S")


@pytest.mark.parametrize(
    "text",
    [
        "TD 3S R",
        "r,3s,td",
        "10D3SR",
        "0d、3s，R",
        "１０Ｄ\u3000３ｓ\u00a0Ｒ",
        "10♦ 3♠ 大王",
        "♦10♠3大王",
        "10♦\ufe0f3♠\ufe0f大王",
        "♦\ufe0f10 ♠\ufe0f 3 R",
        "方块10，黑桃3，大王",
        "10方块 3黑桃 大王",
        "♦10 3S R",
        "\ufeff\u200eTD\u2005\u20603S､R",
    ],
)
def test_suits_in_both_engines(text):
    assert sorted(ORDER.sort(text)) == ["3S", "R", "TD"]
    assert read(text) == "3TR"


@pytest.mark.parametrize("reader", [read, ORDER.sort])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("BJ", "character 1: .*black joker.*big joker.*a joker and a jack"),
        ("大王，ｂｊ", "character 4: BJ could mean"),
        ("22D", "character 1: .*as in 2D, or that D is the big joker"),
        ("方块10 ♠\ufe0f3 Z", "character 10: 'Z' is not a card"),
        ("3S ♥", "character 4: a suit has no rank"),
        ("3S ♥大王", "character 4: a joker has no suit"),
        pytest.param("3" * 10**6, "at most 4096 bytes", id="huge"),
    ],
)
def test_an_error_points_at_the_character(reader, text, message):
    with pytest.raises(sy.NotationError, match=message):
        reader(text)


def test_sheng_ji_points_at_a_card_without_a_suit():
    with pytest.raises(sy.NotationError, match="character 4: K has no suit"):
        ORDER.sort("大王 K")


@pytest.mark.parametrize("text", ["ｐａｓｓ", "过", "不要", "要不起"])
def test_other_words_for_a_pass(text):
    state = sy.game("doudizhu", players=2).position(["34", "5"], to_beat="6")
    assert state.after(text) == state.after("pass")
    match = sy.Match(sy.game("tractor", declare="bid"), seed=1)
    assert match.after(text) == match.after("pass")


@pytest.mark.parametrize(
    ("name", "proper"),
    [
        ("争上游", "zhengshangyou"),
        ("Zheng Shang You", "zhengshangyou"),
        ("斗地主", "doudizhu"),
        ("dou-di_zhu", "doudizhu"),
        ("扑克", "puke"),
        ("升级", "shengji"),
        ("ＳＨＥＮＧ\u3000ＪＩ", "shengji"),
        ("拖拉机", "tractor"),
    ],
)
def test_other_names_of_games(name, proper):
    assert sy.game(name) == sy.game(proper)


def test_a_long_name_is_not_cut_short():
    with pytest.raises(sy.NotationError):
        sy.trump_order("2", " " * 5000 + "H")
    with pytest.raises(sy.RulesError):
        sy.game("doudizhu" + " " * 5000 + "x")
