"""Wild cards and two decks: readings, their text, and what rests on them."""

import pickle
import random

import numpy as np
import pytest

import shangyou as sy
from generators import texts

JOKERS = sy.game("zhengshangyou", players=2, wild=["B", "R"])
TWOS = sy.game("zhengshangyou", players=2, wild=["2", "B", "R"], allow=["trio", "trio_pair"])
TWO_DECKS = sy.game("zhengshangyou", players=2, decks=2, allow=["rocket", "trio_pair"])


def readings(game, cards):
    return {str(move) for move in game.leads(cards) if len(move) == len(cards)}


@pytest.mark.parametrize(
    ("game", "cards", "expected"),
    [
        (TWOS, "2B", {"2B"}),
        (TWOS, "BR", set()),
        (TWOS, "2222", {"2222"}),
        (JOKERS, "4567B", {"4567B", "4567B(straight:7)"}),
        (JOKERS, "555B", {"555B", "555B(trio_single:5)"}),
        (JOKERS, "5555B", set()),
        (TWO_DECKS, "55555", {"55555"}),
        (TWO_DECKS, "555BB", {"555BB"}),
        (TWO_DECKS, "BR", set()),
        (TWO_DECKS, "BBRR", {"BBRR"}),
    ],
)
def test_the_readings_of_some_cards(game, cards, expected):
    assert readings(game, cards) == expected


def test_a_longer_bomb_beats_a_higher_one():
    state = TWO_DECKS.position(["33333KKKK2222", "4"], to_beat="AAAA")
    assert texts(state.legal_moves()) == ["2222", "33333", "pass"]


@pytest.mark.parametrize(
    "typed", ["4567B(straight:7)", "4 5 6 7 B (Straight: 7) ", "4567小王（straight：7）"]
)
def test_a_reading_decides_what_can_answer(typed):
    state = JOKERS.position(["4567BK", "45678"])
    assert texts(state.after(typed).legal_moves()) == ["45678", "pass"]
    assert texts(state.after("4567B").legal_moves()) == ["pass"]
    assert state.after(typed) == JOKERS.position(["K", "45678"], 1, to_beat=typed)
    assert (
        JOKERS.view("45678", 1, sizes=[6, 5], moves=[typed]).legal_moves()[0].pattern == "straight"
    )


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("4567B(straight:9)", "not_that_pattern"),
        ("4567B(bomb)", "not_that_pattern"),
        ("4567B(straight:78)", "not_one_card"),
        ("456B", "chain_too_short"),
    ],
)
def test_a_reading_that_the_cards_lack_is_refused(typed, code):
    with pytest.raises(sy.Error) as refusal:
        JOKERS.position(["4567BK", "45678"]).after(typed)
    assert refusal.value.code == code


def test_moves_states_and_records_keep_their_readings():
    named = 0
    for index in range(20):
        record = sy.replay(TWOS, index)
        assert sy.record_from_text(record.to_text()) == record == sy.from_dict(record.to_dict())
        view = record.view(1)
        assert sy.from_dict(view.to_dict()).history == view.history
        for move, state in zip(record.moves, record.states()[1:], strict=True):
            copy = pickle.loads(pickle.dumps(move))
            assert (copy, str(copy)) == (move, str(move))
            assert sy.from_dict(state.to_dict()) == state
            named += "(" in str(move)
    assert named > 5


@pytest.mark.parametrize("game", [JOKERS, TWOS, TWO_DECKS, sy.game("paodekuai")], ids=repr)
def test_each_move_has_an_action_of_its_own(game):
    encoding, rng = sy.Encoding(game), random.Random(0)
    states = [state for index in range(4) for state in sy.replay(game, index).states()[:-1]]
    arrays = sy.legal_moves_many(states)
    for at, state in enumerate(states):
        view, moves = state.view(state.turn), state.legal_moves()
        actions = arrays.actions[arrays.offsets[at] : arrays.offsets[at + 1]]
        assert sorted(actions) == np.flatnonzero(encoding.mask(view)).tolist()
        chosen = rng.randrange(len(moves))
        assert encoding.actions(view, str(moves[chosen])) == [actions[chosen]]
        assert str(encoding.move(view, [actions[chosen]])) == str(moves[chosen])


def test_millions_of_moves_are_counted_and_played_but_not_listed():
    game = sy.game("zhengshangyou", players=2, decks=2, wild=["2", "B", "R"])
    state = game.position(["3456789TJQKA" * 2 + "22222222BBRR", "3"])
    assert state.count_moves() > 4_000_000
    assert str(next(state.iter_moves())) == "3"
    for policy in ("random", "greedy", "expert"):
        assert state.is_legal(sy.choose(state.view(0), policy))
    for call in (state.legal_moves, lambda: sy.solve(state), lambda: game.leads(state.hands[0])):
        with pytest.raises(sy.Error, match="1000000"):
            call()
    with pytest.raises(sy.Error, match="can be numbered"):
        sy.Encoding(game)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"wild": ["3", "2", "B", "R"]}, "at most 3"),
        ({"wild": ["B"], "allow": ["plane_pairs"]}, "wild cards, allow cannot have plane_pairs"),
        ({"decks": 2, "allow": ["four_singles"]}, "two decks"),
        ({"teams": True}, "4, 6, 8 or 10"),
        ({"after_out": "partner_leads"}, "needs teams=True"),
    ],
)
def test_options_that_conflict_are_refused(options, cause):
    with pytest.raises(sy.RulesError, match=cause):
        sy.game("zhengshangyou", **options)
