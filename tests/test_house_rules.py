"""Known cases of the house rules that apps use, and the rules that would win a lost puzzle."""

import pytest

import shangyou as sy


def puzzle(hands, to_beat=None, **options):
    return sy.game("doudizhu", players=2, **options).position(hands, to_beat=to_beat)


@pytest.mark.parametrize(
    ("cards", "pattern"),
    [
        ("7777BR", "four_singles"),
        ("666777BR", "plane_singles"),
        ("34445555", "plane_singles"),
        ("33334444", "plane_singles"),
        ("333444KKKK", "plane_pairs"),
    ],
)
def test_free_kickers_make_more_plays(cards, pattern):
    assert puzzle([cards + "9", "2"], kickers="free").after(cards).to_beat.pattern == pattern
    assert not puzzle([cards + "9", "2"]).is_legal(cards)


def test_a_chain_of_trios_answers_a_plane_with_free_kickers():
    table = (["777888999TTT", "2"], "333444555JQK")
    assert puzzle(*table, kickers="free").is_legal("777888999TTT")
    assert not puzzle(*table).is_legal("777888999TTT")


def test_distinct_kickers_are_no_pair():
    assert puzzle(["333344", "2"]).is_legal("333344")
    assert not puzzle(["333344", "2"], kickers="distinct").is_legal("333344")


@pytest.mark.parametrize(
    ("state", "rules"),
    [
        (puzzle(["3344", "AA"]), [{"min_pair_chain": 2}]),
        (puzzle(["JQKA2", "B"]), [{"chain_top": "2"}, {"min_straight": 3}]),
        (puzzle(["33344", "AA"], ban=["trio_pair", "trio", "trio_single"]), None),
        (puzzle(["34", "A"]), []),
    ],
    ids=repr,
)
def test_a_lost_puzzle_names_the_rules_that_win_it(state, rules):
    solution = sy.solve(state)
    found = solution.winning_rules()
    assert solution.value == 0
    assert found == rules or (rules is None and {"ban": ["trio", "trio_single"]} in found)
    for change in found:
        game = sy.game("doudizhu", **state.game.options | change)
        assert sy.solve(game.position(state.hands)).value == 1


def test_only_a_proved_loss_has_winning_rules():
    tractor = sy.game("tractor").position(["AH", "5H", "TH", "4H"])
    for solution in (
        sy.solve(puzzle(["3344", "5"])),
        sy.solve(tractor),
        sy.solve(sy.game("doudizhu").deal(1), node_limit=1),
    ):
        assert solution.winning_rules() == []
