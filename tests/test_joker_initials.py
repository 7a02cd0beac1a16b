"""BJ is whichever joker the other one is not, anywhere in a position or a record."""

import random

import pytest

import shangyou as sy
from cli_support import record

TWO, TRACTOR = sy.game("doudizhu", players=2), sy.game("tractor")
spellings = pytest.mark.parametrize(
    ("small", "big"), [("SJ", "BJ"), ("LJ", "BJ"), ("BJ", "RJ"), ("BJ", "CJ"), ("ｓｊ", "bj")]
)


@spellings
@pytest.mark.parametrize("form", ["3 {} {}", "{1},{0},3", "3{}{}", "{1}{0}3", "['3', '{}', '{}']"])
def test_in_one_text(form, small, big):
    assert str(TWO.hand(form.format(small, big))) == "3BR"


@spellings
@pytest.mark.parametrize("gap", [" ", ""])
def test_across_a_position(gap, small, big):
    assert TWO.position([f"3{gap}{small}", f"4{gap}{big}"]) == TWO.position(["3B", "4R"])
    assert TWO.position([["3", big], "4"], to_beat=small) == TWO.position(["3R", "4"], to_beat="B")
    assert TWO.deals(holds={0: big, 1: small}) == TWO.deals(holds={0: "R", 1: "B"})
    found = TRACTOR.position([f"JS{gap}{big}", "JC JC", "3S 4S", "JH 5C"], kitty=small)
    assert found == TRACTOR.position(["JS R", "JC JC", "3S 4S", "JH 5C"], kitty="B")


@spellings
def test_across_views_and_series_of_moves(small, big):
    def values(small, big):
        climbing = TWO.position(["3B", "4R"])
        return [
            TWO.view(f"3 {big}", 1, sizes=[2, 2], moves=[small]),
            TRACTOR.view(f"3S {big}", 1, played="", moves=[small]),
            TRACTOR.opening_view(f"3S 4S {big}", 1, bids=[(0, f"{small} {small}")]),
            climbing.after(small, big),
            climbing.view(0).after(small, big),
            TRACTOR.position(["B", "R", "3S", "4S"]).after(small, big),
            sy.Record(climbing, [{0: small}, {1: big}]),
        ]

    assert values(small, big) == values("B", "R")


@spellings
def test_across_a_record(small, big):
    expected = sy.Record(TWO.position(["3B", "4R"]), ["B", "R"], ["CJ", "SJ"])
    for hands, moves in [([small, big], "BR"), ("BR", [small, big]), ([small, "R"], ["B", big])]:
        typed = f"""shangyou_record: 1
game: doudizhu
names: [CJ, SJ]  # neither RJ nor LJ
position: {{hands: [3 {hands[0]}, 4 {hands[1]}]}}
moves: [0: {moves[0]}, {moves[1]}]"""
        assert sy.record_from_text(typed) == expected
        position = {"hands": [f"3 {hands[0]}", f"4 {hands[1]}"]}
        assert (
            sy.from_dict(expected.to_dict() | {"position": position, "moves": [*moves]}) == expected
        )


@spellings
def test_across_a_command(small, big):
    for command in [
        "solve doudizhu '3 {0}' '4 {1}' --after {0}",
        "advise doudizhu '3 {1}' --seat 1 --sizes 2,2 --moves 0:{0}",
    ]:
        assert record(command.format(small, big)) == record(command.format("B", "R"))


@pytest.mark.parametrize(
    "call",
    [
        lambda: TWO.position(["3 BJ", "4R"]),
        lambda: TWO.position(["BJ", "RJ98"]),
        lambda: TRACTOR.position(["BJ", "LJ", "RJ", "3S"]),
        lambda: TRACTOR.position(["BJ", "SJ", "S3", "S4"]),
        lambda: TRACTOR.position(["BJ", "CJ", "H3", "H4"]),
    ],
)
def test_it_is_refused_while_in_doubt(call):
    with pytest.raises(sy.NotationError, match="BJ could mean"):
        call()


def test_jacks_stay_jacks():
    assert TWO.position(["RJ98", "BJ76"]) == TWO.position(["89JR", "67JB"])
    found = TRACTOR.position(["SJ BJ", "CJ LJ", "HJ S3", "S4 S5"])
    assert found == TRACTOR.position(["JS R", "JC B", "JH 3S", "4S 5S"])
    chance = random.Random(1)
    for _ in range(300):
        cards = chance.sample(["JS", "JC", "JH", "JD", "AS", "AC", "B", "R"], 6)
        assert sorted(TRACTOR.hand("".join(cards))) == sorted(cards)


def test_settling_changes_nothing_else():
    data = {"a": ("3 bj", None, 7), "b": ["小王", "SJ"]}
    assert sy.settle_jokers(data) == {"a": ("3 R ", None, 7), "b": ["小王", "B "]}
    endless = ["BJ"]
    endless += [endless] * 50
    assert sy.settle_jokers(endless) is endless
