"""Known answers: whole-deck counts, RLCard's actions and solved endgames."""

import zipfile
from collections import Counter
from importlib.metadata import distribution

import pytest

import shangyou as sy
from generators import texts
from reference import climbing as ref


def test_zheng_shang_you_whole_deck():
    leads = sy.game("zhengshangyou").leads(ref.deck())
    assert Counter(move.pattern for move in leads) == {
        "single": 15,
        "pair": 13,
        "trio_single": 182,
        "straight": 36,
        "pair_chain": 55,
        "bomb": 13,
    }


def test_dou_dizhu_whole_deck():
    assert len(set(sy.game("doudizhu").leads(ref.deck()))) == 27_495


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("doudizhu", {"chain_top": "2", "min_straight": 2, "min_pair_chain": 2}),
        ("puke", {"decks": 3}),
    ],
)
def test_the_longest_move_lists_match_the_reference(name, options):
    rules = ref.rules(name, **options)
    hand = ref.deck(rules.decks)
    assert texts(sy.game(name, **options).leads(hand)) == ref.leads(rules, hand)


def test_dou_dizhu_leads_are_rlcards_actions():
    # Importing rlcard would unpack this archive into its own installation.
    archive = distribution("rlcard").locate_file("rlcard/games/doudizhu/jsondata.zip")
    actions = zipfile.Path(archive, "jsondata/action_space.txt").read_text().split()
    leads = [str(move) for move in sy.game("doudizhu").leads(ref.deck()) if len(move) <= 20]
    assert len(leads) == 27_471
    assert sorted([*leads, "pass"]) == sorted(actions)


# The hands from the landlord's, who leads, and the only lead that wins, if there is one. Each
# answer was confirmed by a minimax over every legal move.
ENDGAMES = [
    ("3336666JJ2 999QQQBR", "2"),
    ("66TJJJJR 77778K2222B", "66"),
    ("777TQQQ2 448JJJQAAA", "777"),
    ("QQQQAAA2 5557777BR", "AAA2"),
    ("779999JJJ 77QAAAA2222", "77JJJ"),
    ("8888999AA 66662222B", "999AA"),
    ("556677TT 7788JJJKKK", "556677"),
    ("555666JJJJ 344KAAAABR", "555666"),
    ("3388QQQKKK 55577882222", "3388QQQKKK"),
    ("333356TT 4445558QQ", "333356"),
    ("55777QQQKK 33337TTT", None),
    ("367JQQ2BR 5888KKKAAAA", None),
    ("448882 777222 699AA", "2"),
    ("334444Q 69222B 58888T", "33"),
    ("666999 477222 4445", "666"),
    ("5556JJ 3KKK 5AAA", "555JJ"),
    ("JJJKKKK TTJ22 5555", "KKKK"),
    ("KKKBR 3333 444JJJ", "BR"),
    ("555JJK 777222 66668Q", None),
    ("3333ABR QKKK 8888", None),
]


@pytest.mark.parametrize(("hands", "lead"), ENDGAMES)
def test_endgames(hands, lead):
    state = sy.game("doudizhu", players=len(hands.split())).position(hands.split())
    winning = [str(move) for move, value in sy.move_values(state).items() if value]
    assert winning == ([lead] if lead else [])
    assert sy.solve(state).value == len(winning)
