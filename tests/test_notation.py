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
