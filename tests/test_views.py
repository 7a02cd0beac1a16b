"""Views hold what a seat knows, however they are made, and refuse what cannot be."""

import pickle
import random

import pytest

import shangyou as sy
from cli_support import record

GAMES = [
    sy.game("zhengshangyou", players=2),
    sy.game("zhengshangyou", players=5, pass_locks=True, after_out="must_beat"),
    sy.game("doudizhu"),
    sy.game("puke"),
    sy.game("puke", players=10, spare_threes=False),
    sy.game("shengji"),
    sy.game("shengji", players=6),
    sy.game("tractor"),
    sy.game("tractor", decks=3, tractor_follow="full"),
    sy.game("tractor", players=6),
    sy.game("paodekuai"),
    sy.game("guandan", level="7"),
]
DOUDIZHU, TRACTOR = sy.game("doudizhu"), sy.game("tractor")
LANDLORD = "33344455566677788899"
ENDING = {"trump": "S", "played": "", "buried": 0}


def played_out(game, seed):
    """The states of a deal, and the moves between them."""
    deal = sy.replay(game, 0, ["greedy", "random"][seed % 2], seed)
    states = [game.deal(seed)]
    for move in deal.moves:
        states.append(states[-1].after(move))
    return states, list(deal.moves)


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_views_along_a_deal(game, seed):
    rng = random.Random(seed)
    states, moves = played_out(game, seed)
    for index in {0, len(moves), *rng.sample(range(len(moves)), 12)}:
        state, seat = states[index], rng.randrange(game.players)
        view = state.view(seat)
        assert (view.hand, view.sizes) == (state.hands[seat], tuple(map(len, state.hands)))
        assert pickle.loads(pickle.dumps(view)) == eval(repr(view)) == view
        for world in view.sample(3, seed):
            assert world.view(seat) == view
            assert hash(world.view(seat)) == hash(view)
            assert repr(world.view(seat)) == repr(view)
            assert pickle.loads(pickle.dumps(world)) == world
        start = states[0].view(seat)
        assert start.after(*moves[:index]) == view
        facts = start._arguments()
        assert game.view(**facts | {"hand": view.hand}, moves=moves[:index]) == view
        if "trump" in facts:
            del facts["played"]
        assert game.view(**facts, moves=moves[:index]) == view


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_views_moves_stand_in_every_world(game):
    for state in played_out(game, 2)[0][:-1:5]:
        if state.count_moves() > 5000:
            continue
        view, idle = state.view(state.turn), state.view((state.turn + 1) % game.players)
        moves = view.legal_moves()
        assert (list(view.iter_moves()), view.count_moves()) == (moves, len(moves))
        assert (idle.legal_moves(), list(idle.iter_moves()), idle.count_moves()) == ([], [], 0)
        assert view.is_legal(moves[0])
        assert not idle.is_legal(moves[0])
        for world in [state, *view.sample(2)]:
            assert set(moves) <= set(world.legal_moves())
        if not getattr(state, "trick", True):
            continue
        assert moves == state.legal_moves()


def test_a_throw_is_listed_only_if_no_unseen_card_beats_it():
    hands = ["AH KH", "5H 3S", "TH 4C", "4H 6H"]
    in_kitty = TRACTOR.position(hands, trump="S", dealer=1, kitty="AH")
    assert "KH AH" in map(str, in_kitty.legal_moves())
    assert [str(move) for move in in_kitty.view(0).legal_moves()] == ["KH", "AH"]
    assert in_kitty.view(0).is_legal("AH KH")
    assert (in_kitty.view(0).kitty, str(in_kitty.view(1).kitty)) == (None, "AH")
    assert "KH AH" in map(str, TRACTOR.position(hands, trump="S").view(0).legal_moves())


def test_a_failed_throw_is_typed_with_the_unit_it_forced():
    game = sy.game("tractor", failed_throw_penalty=10)
    state = game.position(["AH QH", "5H 3S", "KH 4C", "4H 6H"], trump="S")
    for seat in range(4):
        assert state.view(seat).after(("AH QH", "QH")) == state.after("AH QH").view(seat)
    with pytest.raises(sy.IllegalMoveError, match="must have failed"):
        state.view(2).after("AH QH")
    with pytest.raises(sy.IllegalMoveError, match="no unit"):
        state.view(2).after(("AH QH", "5H"))


@pytest.mark.parametrize(
    ("game", "hand", "facts", "cause"),
    [
        (DOUDIZHU, "345", {}, "has 3 cards, but seat 0 holds 20"),
        (DOUDIZHU, LANDLORD, {"seat": 3}, "seat must be"),
        (DOUDIZHU, LANDLORD, {"shown": "R"}, "shown"),
        (DOUDIZHU, LANDLORD, {"played": "R"}, "sizes must say"),
        (DOUDIZHU, LANDLORD, {"moves": ["4", "KK"]}, "move 2 of 2: KK does not beat"),
        (DOUDIZHU, LANDLORD, {"moves": ["33", "44"]}, "move 2 of 2: .*too many cards of rank 4"),
        (DOUDIZHU, LANDLORD, {"moves": ["K"]}, "does not hold K"),
        (DOUDIZHU, "33", {"sizes": [2, 1, 1], "played": "333"}, "too many cards of rank 3"),
        (DOUDIZHU, "33", {"sizes": [2, 30, 30]}, "only 52 are unseen"),
        (DOUDIZHU, "33", {"sizes": [2, -1, 3]}, "from 0 to 54"),
        (DOUDIZHU, "34", {"sizes": [2, 1, 1], "moves": ["3", "55"]}, "only 1 cards"),
        (sy.game("puke"), "3", {}, "sizes must say"),
        (sy.game("puke", players=3), "3" * 7, {"sizes": [7, 2, 2]}, "only 1 of the 3s"),
        (sy.game("puke", players=2), "34", {"sizes": [2, 1], "moves": ["4", "5"]}, "without a 3"),
        (TRACTOR, "AH KH", {}, "has 2 cards, but seat 0 holds 25"),
        (TRACTOR, "AH KH", {"played": ""}, "buried 8 cards"),
        (TRACTOR, "AH", {**ENDING, "seat": 1, "kitty": "3C"}, "only the dealer"),
        (TRACTOR, "AH AH", {**ENDING, "shown": ["", "AH", "", ""]}, "too many copies of AH"),
        (TRACTOR, "AH", {**ENDING, "lacks": [(0, "H", 1)]}, "holds AH"),
        (TRACTOR, "AH", {**ENDING, "lacks": [(1, suit, 1) for suit in "SHDC"]}, "seat 1 must"),
        (TRACTOR, "AH", {**ENDING, "seat": 1, "moves": ["3H", "4C"]}, "follow suit"),
        (TRACTOR, "AH KH", {**ENDING, "seat": 2, "trick": ["3H", "4H 5H"]}, "as many cards"),
        (
            TRACTOR,
            "5C 6C",
            {**ENDING, "seat": 3, "moves": ["AH", "4D", "3H", "7C", "KH", "4H"]},
            "move 6 of 6: .*known to lack",
        ),
    ],
)
def test_impossible_facts_are_refused_with_the_cause(game, hand, facts, cause):
    with pytest.raises(sy.Error, match=cause):
        game.view(hand, **facts)


def test_the_command_lines_position_keeps_played_and_shown():
    for name, options in [("doudizhu", {}), ("zhengshangyou", {"players": 2})]:
        flags = "".join(f" -o {key}={value}" for key, value in options.items())
        game = sy.game(name, **options)
        position = record(f"moves {name} --deal 1{flags}")["position"]
        assert game.position(**position) == game.deal(1)
