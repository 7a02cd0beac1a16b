"""Deals and move order are promised never to change: a failure here is not fixed by repinning."""

import pytest

import shangyou as sy
from generators import texts
from shangyou import _core

DEALS = [
    (
        "zhengshangyou",
        {},
        1,
        0,
        1,
        ["3444577TJJJQQA22BR", "34567889TTTJQKKKAA", "3355666788999QKA22"],
    ),
    (
        "zhengshangyou",
        {},
        2**64 - 1,
        2**40,
        1,
        ["33456778TTJQKKKAA2", "33455788999JQQK22R", "445666789TTJJQAA2B"],
    ),
    ("zhengshangyou", {"players": 2, "stacks": 4}, 1, 0, 1, ["44567789TJQA22", "345688899TJQK2"]),
    (
        "zhengshangyou",
        {"players": 2, "stacks": 4},
        2**64 - 1,
        2**40,
        0,
        ["3355569QQKKAA2", "4477999TTJK2BR"],
    ),
    ("doudizhu", {}, 1, 0, 0, ["3344888899TTJJQA222B", "34555666799TKKAAR", "3456777TJJQQQKKA2"]),
    (
        "doudizhu",
        {},
        2**64 - 1,
        2**40,
        0,
        ["33344566667799JJQKAR", "4555788TTTQKK222B", "3478899TJJQQKAAA2"],
    ),
    (
        "puke",
        {},
        1,
        0,
        0,
        [
            "33345779TTJJQQAA2222R",
            "3344555678999TJJJQQKK2",
            "35677788999TJQQQKKKAAB",
            "344455666688TJQKAAA2BR",
            "344566778889TTTJKKA22",
        ],
    ),
    (
        "puke",
        {},
        2**64 - 1,
        2**40,
        0,
        [
            "335777799TJJQQQKAAAA22",
            "3566677888999TTJQK22BR",
            "34445577888999TJKAAA2B",
            "33344556TTTJJQKKKKK22",
            "344455666688TJJQQQA2R",
        ],
    ),
]

# Counted by the reference, from depth 1.
PERFT = [
    (
        "zhengshangyou",
        ["334556789TTTJQKK2B", "34466778899JJQAA2R", "34556789TJQQKKAA22"],
        [57, 144, 584, 3064, 12094],
    ),
    (
        "doudizhu",
        ["333444556789TJQKK2BR", "35566778899TTJJQA", "46789TJQQKKAAA222"],
        [151, 261, 1401, 9887, 22800],
    ),
    (
        "puke",
        ["3344467799TJJQKA2BR", "3355568899TTJQKKA2B", "334566778TJQQKAA22R"],
        [67, 181, 815, 4879, 17895],
    ),
]


@pytest.mark.parametrize(("name", "options", "seed", "index", "turn", "hands"), DEALS)
def test_deals(name, options, seed, index, turn, hands):
    state = sy.game(name, **options).deal(seed, index)
    assert (state.turn, texts(state.hands)) == (turn, hands)


@pytest.mark.parametrize(
    ("name", "hand", "table", "moves"),
    [
        (
            "doudizhu",
            "333444BR",
            None,
            "3 4 B R 33 44 333 444 3334 333B 333R 3444 444B 444R 33344 33444 333444 BR",
        ),
        ("doudizhu", "345678", None, "3 4 5 6 7 8 34567 45678 345678"),
        (
            "doudizhu",
            "4555567BR",
            "333389",
            "455556 455557 45555B 45555R 555567 55556B 55556R 55557B 55557R 5555 BR pass",
        ),
        ("puke", "3445BR", None, "4 5 44 B 4B 5B 44B R 4R 5R 44R BR 4BR 5BR 44BR"),
    ],
)
def test_move_order(name, hand, table, moves):
    state = sy.game(name, players=2).position([hand, "3" if name == "puke" else "K"], to_beat=table)
    assert " ".join(texts(state.legal_moves())) == moves


@pytest.mark.parametrize(("name", "hands", "counts"), PERFT)
def test_perft(name, hands, counts):
    state = sy.game(name, players=3).position(hands)
    assert [_core.perft(state, depth) for depth in range(1, 6)] == counts
