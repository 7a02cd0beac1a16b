"""Deals and move order are promised never to change: a failure here is not fixed by repinning."""

import zlib

import pytest

import hooks
import shangyou as sy
from generators import texts

DEALS = [
    (
        "zhengshangyou",
        {},
        1,
        0,
        2,
        ["34556678JJJJQKA22R", "4566777888999TTTA2", "3334459TQQQKKKAA2B"],
    ),
    (
        "zhengshangyou",
        {},
        2**64 - 1,
        2**40,
        2,
        ["444557788TJJQKAA22", "35566699TTTJQQK22R", "33346778899JQKKAAB"],
    ),
    ("zhengshangyou", {"players": 2, "stacks": 4}, 1, 0, 1, ["555667889TTJ2B", "334678TTJJKKKA"]),
    (
        "zhengshangyou",
        {"players": 2, "stacks": 4},
        2**64 - 1,
        2**40,
        1,
        ["456777888TJQQK", "345568999JJQKA"],
    ),
    ("doudizhu", {}, 1, 0, 0, ["3446689TTTJJQKKA222B", "333555677799JQQKR", "445678889TJQKAAA2"]),
    (
        "doudizhu",
        {},
        2**64 - 1,
        2**40,
        0,
        ["566788TTTJJQQQAAA22R", "3444455677899TKAB", "333567899JJQKKK22"],
    ),
    (
        "puke",
        {},
        1,
        0,
        0,
        [
            "334456677888TTJJQQKAAR",
            "3334677889JJQQKKKA2BB",
            "3445789999TTTQAAA222R",
            "345555566669TTJQKKK222",
            "344567778899TJJJQQKAA2",
        ],
    ),
    (
        "puke",
        {},
        2**64 - 1,
        2**40,
        0,
        [
            "34445688JJQQKKAAA222BR",
            "334445557799TTQQKAA22B",
            "33345567889TTTJJJQKKAA",
            "356667778889TJJQQKKKA",
            "3456667789999TTJQ222R",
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
        ("paodekuai", "3334445", None, "5 33 44 33344 33345 33444 34445 3344 3334445"),
        ("puke", "3445BR", None, "4 5 44 B 4B 5B 44B R 4R 5R 44R BR 4BR 5BR 44BR"),
    ],
)
def test_move_order(name, hand, table, moves):
    state = sy.game(name, players=2).position([hand, "3" if name == "puke" else "K"], to_beat=table)
    assert " ".join(texts(state.legal_moves())) == moves


def test_move_order_with_wild_cards():
    leads = sy.game("zhengshangyou", wild=["B"]).leads("33345B")
    listed = "3 4 5 B 33 3B 4B 5B 3334 3335 333B(trio_single:3) 334B 335B 333B"
    assert " ".join(texts(leads)) == listed


@pytest.mark.parametrize(
    ("name", "options", "checksum"),
    [
        ("paodekuai", {}, 0x471CB562),
        ("paodekuai", {"cards": 15, "players": 2}, 0x4963C987),
        (
            "zhengshangyou",
            {"decks": 2, "players": 4, "wild": ["B", "R"], "tribute": True},
            0xA74B20FF,
        ),
        ("puke", {"teams": True, "players": 4}, 0x55CF66DD),
    ],
)
def test_a_random_match(name, options, checksum):
    match = sy.Match(sy.game(name, **options), 1, deals=3)
    while not match.is_over:
        match = match.after(match.choice("random"))
    assert zlib.crc32(" ".join(texts(match.moves)).encode()) == checksum


@pytest.mark.parametrize(("name", "hands", "counts"), PERFT)
def test_perft(name, hands, counts):
    state = sy.game(name, players=3).position(hands)
    assert [hooks.perft(state, depth) for depth in range(1, 6)] == counts
