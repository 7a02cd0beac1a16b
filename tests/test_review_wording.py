"""How the command and the page show a review. The rows are made up, so no network bears on them."""

import re
from dataclasses import replace
from html import unescape

import pytest

import shangyou as sy
from cli_support import text

TWO = sy.Record(sy.game("doudizhu", players=2).position(["3A", "K"]), ["3", "K"])
THREE = sy.Record(sy.game("zhengshangyou").position(["3A", "4K", "5Q"]), ["3", "4", "5"])
ACE = TWO.start.legal_moves()[1]


def reviewed(record, **first):
    """A review whose time ran out, but for these fields of its first row."""
    review = sy.review(record, 0)
    return replace(review, rows=(replace(review.rows[0], **first), *review.rows[1:]))


@pytest.fixture
def shown(monkeypatch, tmp_path):
    """The command's text with single spaces, and the page."""

    def run(review, flags=""):
        review.record.save(path := tmp_path / "game.yaml")
        with monkeypatch.context() as patch:
            patch.setenv("COLUMNS", "120")
            patch.setattr(sy, "review", lambda *_, **__: review)
            printed = text(f"review {flags}", path)
        return re.sub(" +", " ", printed), unescape(sy.to_html(review))

    return run


@pytest.mark.parametrize(
    ("fields", "estimate"),
    [
        ({"chance": 0.4671, "error": 0.031}, "47% ± 7%"),
        ({"chance": 0.998, "error": 0.001}, "100% ± 1%"),
        ({"chance": 0.5, "error": 0}, "50%"),
        ({"chance": 0.5}, "50%"),  # as release 0.2 pickled it
        ({"chance": 0.3, "place": 2.26, "error": 0.06}, "2.3 ± 0.2"),
        ({"payoff": -0.04, "error": 0.2}, "0.0 ± 0.4"),
    ],
)
def test_an_estimate_has_its_interval_and_no_more_digits(shown, fields, estimate):
    printed, page = shown(reviewed(THREE, **fields))
    assert f"1 seat 0 3 {estimate} \n" in printed
    assert f"{estimate}</span>" in page
    assert ("is judged by its expected payoff." in printed) == ("payoff" in fields)


@pytest.mark.parametrize(
    ("fields", "cost", "english", "chinese"),
    [
        ({"chance": 0.2, "cost": 0.129}, "12%", "wins at least 12% more often", "胜率至少高 12%"),
        ({"chance": 0, "cost": 0.99999994}, "100%", "wins at least 100%", "至少高 100%"),
        (
            {"chance": 0.2, "cost": 0.06, "place": 2.5, "place_cost": 0.349},
            "0.34",
            "finishes at least 0.34 places higher",
            "平均名次至少靠前 0.34 名",
        ),
        ({"payoff": 1, "payoff_cost": 0.5}, "0.50", "pays at least 0.50 more", "至少高 0.50"),
    ],
)
def test_a_cost_is_a_least_amount(shown, fields, cost, english, chinese):
    printed, page = shown(reviewed(THREE, advised=ACE, **fields))
    assert "cost at least" in printed and f" {cost} A" in printed
    assert "Costly moves: 1 by seat 0." in printed
    assert english in page and chinese in page and page.count('class="mistake"') == 1


def test_a_cost_too_small_to_show_advises_nothing(shown):
    printed, page = shown(reviewed(TWO, advised=ACE, chance=0.5, cost=0.004))
    assert "1 seat 0 3 50% \n" in printed and "at least" not in page


def test_more_than_two_sides_go_by_place_and_get_only_telling_verdicts(shown):
    review = reviewed(THREE, chance=0.3, place=2.2, before=3, after=3, telling=False)
    printed, page = shown(review)
    assert "play place cost" in printed and "chance" not in printed
    assert "No mistake" not in printed
    assert "place 2.2" in page and "名次 2.2" in page
    for each in (printed, page):
        assert "place 3" not in each and "1 solved move has no exact value shown" in each
    printed, page = shown(reviewed(THREE, chance=0.3, place=2.2, before=2, after=2))
    assert "2.2 place 2 place 2" in printed and "place 2</span>" in page


def test_the_moves_that_the_time_left_out_are_counted(shown):
    for review, said in [(reviewed(THREE), "3 moves"), (reviewed(TWO, chance=1), "1 move")]:
        assert all(f"The time left {said} without an estimate." in each for each in shown(review))
    assert not any("time left" in each for each in shown(sy.review(TWO)))


def test_forced_passes_and_revokes_are_not_blamed_on_the_time(shown):
    match, choices = sy.Match(sy.game("tractor"), 1, open_bidding=True), 0
    while match.phase == "naming":
        choices += match.count_moves() > 1
        match = match.after(match.choice("greedy"))
    printed, page = shown(sy.review(sy.Record(match), 0))
    assert choices < len(match.moves) and f"left {choices} moves" in printed
    assert printed.count(" seat ") == page.count(">no estimate<") == choices
    start = sy.game("tractor").position(["AH KH", "5H 3S", "TH 4C", "4H 6H"])
    printed, _ = shown(sy.review(sy.Record(start, ["AH", "3S"], revokes=[1]), 0))
    assert "3S (revoke)" in printed and "left 1 move " in printed


@pytest.mark.parametrize("record", [TWO, THREE])
def test_the_command_speaks_chinese(shown, record):
    printed, _ = shown(sy.review(record), "--lang zh")
    assert ("平均名次" if record is THREE else "胜率") in printed
    assert not re.search("[a-z]{3}", printed)
