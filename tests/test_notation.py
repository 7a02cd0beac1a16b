"""Cards as people type them."""

import pytest

import shangyou as sy
from cli_support import record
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
        *((text, "33BR") for text in ["33XD", "dx33", "33DX", "3 3 X D", "33LJHJ", "33 SJ HJ"]),
        *((text, "33BR") for text in ["33王炸", "双王33", "33 雙王", "对3 大小王"]),
        ("D22A", "A22R"),
        ("HJ", "R"),
        ("3S X D", "3BR"),
        ("3HJD", "3J"),
        ("3D 4D", "34"),
        ("SA D2", "A2"),
        ("3-3-3-4", "3334"),
        ("3 – 4", "34"),
        ("3-5-9", "359"),
        ("333-9", "3339"),
        ("333444+25", "33344452"),
        ("333带4", "3334"),
        ("['3', '3', '10']", "33T"),
        ('["3D"]', "3"),
        ("(3, 3, 10, J)", "33TJ"),
        ("[]", ""),
        ([3, 3, 10, "J"], "33TJ"),
        (["0", "JQ"], "TJQ"),
        (["3D"], "3"),
        (["3", "D"], "3R"),
        ("对2", "22"),
        ("一對10", "TT"),
        ("对三 对尖", "33AA"),
        ("三个3带对4", "33344"),
        ("333对4", "33344"),
        ("4张5", "5555"),
        ("3 ❤", "3"),
        ("3 ♥ 4 ♠", "34"),
        ("0 J Q", "TJQ"),
        ("0,0", "TT"),
        ("33 44 0", "3344T"),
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


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("3D", r"diamonds \(write 3\) or the big joker \(write 3R\)"),
        ("334D", "D is the big joker"),
        ("33HJ", "HJ is the big joker"),
        ("3HD", "a suit .* or a joker"),
        ("33Y", "opposite things"),
        ("33z", "opposite things"),
        ("33王", "small joker .* big one"),
        ("3x4", "times .* small joker"),
        ("89XJQ", "a ten .* small joker"),
        *((text, "range") for text in ["3-9", "10-A", "33-55", "4 9-K", "3-2", "3~9", "3H-9H"]),
        *((text, "a card on each side") for text in ["-", "-3", "333+"]),
        *((text, "count could be for one card") for text in ["对22", "对34"]),
        *((text, "a count or a card") for text in ["2对", "3对4"]),
        ("三带二", "not a card"),
        *((text, "from 2 to 10") for text in ["[3, 20]", [3, 11], [0, 3], [34]]),
        *((text, "another column .* a ten") for text in ["225543\t0", "3344,0", "A\t0", "0 3344"]),
    ],
)
def test_the_readings_are_given(text, readings):
    with pytest.raises(sy.NotationError, match=readings):
        read(text)


TWO, THREE, PUKE = sy.game("doudizhu", players=2), sy.game("doudizhu"), sy.game("puke", players=2)


@pytest.mark.parametrize(
    ("other", "text", "cards"),
    [
        ("4S 5S", "3D", "3"),
        ("♠4", "3D", "3"),
        ("4D", "3D", "3"),
        ("45R", "3D", "3"),
        ("45X", "3D", "3R"),
        ("45X", "334D", "334R"),
        ("45", "D2", "2R"),
        ("S4", "D2", "2"),
        ("S4", "HJ", "J"),
        ("4S", "HJ", "R"),
    ],
)
def test_the_rest_of_a_position_tells_a_joker_from_a_suit(other, text, cards):
    assert str(TWO.position([other, text]).hands[1]) == cards
    assert str(TWO.position([text, "9"], played=other).hands[0]) == cards
    assert str(TWO.view(text, sizes=[len(cards), 1], played=other).hand) == cards


@pytest.mark.parametrize(
    "call",
    [
        lambda: TWO.position(["45", "3D"]),
        lambda: TWO.position(["45", "6"], played="3D"),
        lambda: TWO.view("3D", sizes=[1, 2], moves=["3", "4"]),
        lambda: TWO.leads("3D"),
        lambda: TWO.hand("3D"),
        lambda: PUKE.position(["3D", "3D"]),
        lambda: PUKE.position(["3", "3"], to_beat="5D"),
        lambda: PUKE.position(["35R", "3"]).after("5D"),
        lambda: PUKE.position(["35R", "3"]).is_legal("5D"),
        lambda: PUKE.position(["35R", "3"]).view(0).after("5D"),
    ],
)
def test_a_lone_d_is_ambiguous(call):
    with pytest.raises(sy.NotationError, match=r"diamonds .* big joker"):
        call()


@pytest.mark.parametrize(
    ("state", "text", "move"),
    [
        (TWO.position(["333R", "4"]), "3D", "3"),
        (TWO.position(["333R", "4"]), "333D", "333R"),
        (TWO.position(["333R", "4"]), "D", "R"),
        (TWO.position(["3R", "4"]), "HJ", "R"),
        (TWO.position(["3J", "4"]), "HJ", "J"),
        (PUKE.position(["35", "3"]), "5D", "5"),
        (PUKE.position(["35R", "3"], to_beat="4"), "5D", "5"),
        (PUKE.position(["35R", "3"], to_beat="44"), "5D", "5R"),
        *((THREE.position(["333T", "4", "5"]), t, "333T") for t in ["0333", "333,0", "0,3,3,3"]),
        *(
            (THREE.position(["3332", "4", "5"]), t, "3332")
            for t in ["2 333", "2+333", ["2", "333"]]
        ),
        (THREE.position(["22", "4", "5"]), "2,2", "22"),
        (THREE.position(["3444", "6", "5"]), "3,444", "3444"),
    ],
)
def test_a_move_with_one_reading(state, text, move):
    after = state.after(move)
    assert state.is_legal(text)
    assert state.after(text) == after
    assert state.view(0).after(text) == after.view(0)


def test_a_play_of_another_seat_with_one_reading():
    assert str(TWO.position(["45", "6"], to_beat="3D").to_beat) == "3"
    assert str(TWO.view("45", 1, sizes=[3, 2], moves=["3D"]).to_beat) == "3"
    assert str(TWO.view("45", 1, sizes=[3, 2]).after("3D").to_beat) == "3"


@pytest.mark.parametrize(
    "text",
    ["0,333", "0 333", "0\t333", "0:333", "0：3", "1,333", "2,333", "0,10", "0,pass", (2, "333")],
)
def test_a_seat_before_a_move_is_no_card(text):
    state = THREE.position(["333TT2", "4", "5"])
    with pytest.raises(sy.NotationError, match="seat"):
        state.after(text)
    with pytest.raises(sy.NotationError, match="seat"):
        THREE.view("333TT2", sizes=[6, 1, 1], moves=[text])


def test_cards_from_an_iterator_are_read_once():
    assert TWO.position([iter("34"), "5"], to_beat=iter("6")) == TWO.position(
        ["34", "5"], to_beat="6"
    )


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
        "D10 S3 R",
        "dts3r",
        "10 ♦ 3 ♠ 大王",
        "TD 3S HJ",
        "TD-3S+D",
        "方块：10，黑桃：3，大王",
        "['TD', '3S', 'R']",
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


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("SA S10", "TS AS"),
        ("SA HJ", "JH AS"),
        ("LJ HJ", "B R"),
        ("♥AK", "KH AH"),
        ("红桃AK 大王", "KH AH R"),
        ("♥AK♠Q", "KH AH QS"),
        ("♥ A 10 ♠ Q 3", "TH AH 3S QS"),
        ("♥A K♠", "AH KS"),
        ("红桃对K 对♠3", "KH KH 3S 3S"),
    ],
)
def test_the_suit_first(text, cards):
    assert str(ORDER.sort(text)) == cards


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("HJ", r"write JH\) or a joker \(write R"),
        ("SJ", r"write JS\) or a joker \(write B"),
        ("SA HJ LJ", "big joker .* jack of hearts"),
        ("SA KH", "same side"),
        ("AK♥", "shares a suit"),
        ("♠ A K ♥", "a suit has no rank"),
        ("双王", "B R, B B, R R"),
    ],
)
def test_sheng_ji_gives_the_readings(text, readings):
    with pytest.raises(sy.NotationError, match=readings):
        ORDER.sort(text)


def test_sheng_ji_tells_a_jack_from_a_joker():
    game = sy.game("tractor")
    for others, card in [(["S3", "S4", "S5"], "JH"), (["3S", "4S", "5S"], "R")]:
        state = game.position(["HJ", *others])
        assert str(state.hands[0]) == card
        assert state.after("HJ") == state.after(card)


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("三带二", "trio_pair"),
        ("三帶一", "trio_single"),
        ("王炸", "rocket"),
        ("连对", "pair_chain"),
    ],
)
def test_chinese_names_of_patterns(name, pattern):
    assert sy.game("doudizhu", ban=name) == sy.game("doudizhu", ban=[pattern])
    assert sy.game("zhengshangyou", allow=[name]) == sy.game("zhengshangyou", allow=[pattern])
    assert record(f"rules doudizhu -o ban={name}")["options"]["ban"] == [pattern]


@pytest.mark.parametrize(
    ("name", "readings"),
    [
        ("飞机", "trio_chain or plane_singles or plane_pairs"),
        ("四带二", "four_singles or four_pairs"),
    ],
)
def test_a_name_of_several_patterns_is_refused(name, readings):
    with pytest.raises(sy.RulesError, match=readings):
        sy.game("doudizhu", ban=[name])


def test_chinese_names_of_suits():
    trumps = [
        sy.trump_order("2", name).trump for name in ["黑桃", "紅心", "方片", "梅花", "d", "无"]
    ]
    assert trumps == ["S", "H", "D", "C", "D", None]
    hands = ["3C", "4C", "5C", "6C"]
    state = sy.game("tractor").position(hands, lacks=[(0, "红桃", 1), (1, "主", 2)])
    assert state.lacks == ((0, "H", 1), (1, "trump", 2))


def test_sheng_ji_points_at_a_card_without_a_suit():
    with pytest.raises(sy.NotationError, match="character 4: K has no suit"):
        ORDER.sort("大王 K")


@pytest.mark.parametrize("text", ["ｐａｓｓ", "p", "过", "过牌", "過", ["pass"], "不要", "要不起"])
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


def test_every_call_reads_cards_in_the_light_of_the_others():
    game = sy.game("doudizhu")
    assert game.deals(holds={0: "3S", 1: "3D"}) == game.deals(holds={0: "3", 1: "3"})
    assert game.deals(holds={0: "4X", 1: "3D"}) == game.deals(holds={0: "4B", 1: "3R"})
    with pytest.raises(sy.NotationError, match="diamonds"):
        game.deals(holds={0: "45", 1: "3D"})

    puke = sy.game("puke", players=2)
    view, encoding = puke.position(["35R", "34"]).view(0), sy.Encoding(puke)
    with pytest.raises(sy.NotationError, match="diamonds"):
        encoding.actions(view, "5D")
    with pytest.raises(sy.NotationError, match="several decks"):
        sy.fewest_plays(puke, "3王炸")
