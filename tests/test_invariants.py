"""What holds in every game. To cover a new game, add a row to VARIANTS."""

import copy
import pickle
import random
from collections import Counter
from itertools import pairwise

import pytest

import shangyou as sy
from reference.climbing import PATTERNS


def climbing_cards(value):
    return Counter(value)


def shengji_cards(value):
    return Counter(str(value).split())


# (game, options, a function that counts the cards of a hand or a move)
VARIANTS = [
    ("zhengshangyou", {}, climbing_cards),
    ("zhengshangyou", {"players": 2, "allow": PATTERNS, "chain_top": "2"}, climbing_cards),
    ("zhengshangyou", {"players": 5, "pass_locks": True, "after_out": "must_beat"}, climbing_cards),
    ("zhengshangyou", {"players": 10, "play_on": False, "ban": ["bomb"]}, climbing_cards),
    ("zhengshangyou", {"wild": ["2", "B", "R"], "allow": ["trio_pair", "rocket"]}, climbing_cards),
    ("zhengshangyou", {"players": 4, "decks": 2, "wild": ["R"], "teams": True}, climbing_cards),
    ("paodekuai", {}, climbing_cards),
    ("paodekuai", {"players": 2, "cards": 15, "must_answer": False}, climbing_cards),
    ("doudizhu", {}, climbing_cards),
    ("doudizhu", {"players": 2}, climbing_cards),
    ("guandan", {"level": "random"}, climbing_cards),
    ("puke", {}, climbing_cards),
    ("puke", {"players": 2, "decks": 3, "jokers": "wild", "spare_threes": False}, climbing_cards),
    ("puke", {"players": 10, "jokers": "trump", "pass_locks": True}, climbing_cards),
    ("shengji", {}, shengji_cards),
    ("shengji", {"decks": 3, "throws": False, "tractor_follow": "full"}, shengji_cards),
    ("shengji", {"decks": 1}, shengji_cards),
    ("tractor", {"players": 6, "decks": 2}, shengji_cards),
    ("tractor", {}, shengji_cards),
    ("tractor", {"players": 6, "kitty_multiplier": "power", "must_play": ["5"]}, shengji_cards),
]


class Playout:
    """One random game: `moves[i]` leads from `states[i]` to `states[i + 1]`."""

    def __init__(self, name, options, cards, seed):
        rng = random.Random(seed)
        self.game, self.cards, self.seed = sy.game(name, **options), cards, seed
        self.states, self.moves = [self.game.deal(seed)], []
        while not self.states[-1].is_over:
            self.moves.append(rng.choice(self.states[-1].legal_moves()))
            self.states.append(self.states[-1].after(self.moves[-1]))

    def values(self):
        return [self.game, *self.states, *self.moves, *self.states[0].hands]


@pytest.fixture(scope="module", params=VARIANTS, ids=lambda variant: variant[0])
def playouts(request):
    return [Playout(*request.param, seed) for seed in range(2)]


def test_every_game_is_covered():
    assert {name for name, _, _ in VARIANTS} == set(sy.game_names())


def test_options_rebuild_the_game(playouts):
    game = playouts[0].game
    rebuilt = sy.game(game.name, **game.options)
    assert (rebuilt, hash(rebuilt)) == (game, hash(game))
    assert rebuilt.deal(0) == playouts[0].states[0]
    assert eval(repr(game), {"sy": sy}) == game


def test_types(playouts):
    playout = playouts[0]
    assert isinstance(playout.game, sy.Game)
    assert isinstance(playout.states[0], sy.State)
    assert isinstance(playout.states[0].hands[0], sy.Hand)
    assert isinstance(playout.moves[0], sy.Move)


def test_equal_histories_give_equal_states(playouts):
    for playout in playouts:
        state = playout.game.deal(playout.seed)
        assert state.after(*playout.moves) == playout.states[-1]
        for move, expected in zip(playout.moves, playout.states[1:], strict=True):
            state = state.after(str(move))
            assert (state, hash(state)) == (expected, hash(expected))
            assert state.game == playout.game


def test_different_states_differ(playouts):
    states = [state for playout in playouts for state in playout.states]
    assert all(before != after for before, after in pairwise(states))
    assert len(set(states)) == len(states)
    assert len(set(map(hash, states))) > 0.99 * len(states)


def test_values_pickle_and_copy(playouts):
    for value in playouts[0].values():
        for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
            assert (twin, hash(twin), repr(twin)) == (value, hash(value), repr(value))


def test_an_unpickled_state_plays_on(playouts):
    playout = playouts[0]
    for done, state in enumerate(playout.states):
        assert pickle.loads(pickle.dumps(state)).after(*playout.moves[done:]) == playout.states[-1]


def test_repr_rebuilds_the_state(playouts):
    for playout in playouts:
        for state in playout.states:
            assert eval(repr(state), {"sy": sy}) == state


def test_values_are_immutable(playouts):
    playout = playouts[0]
    for value, name in [(playout.game, "players"), (playout.states[0], "turn")]:
        with pytest.raises(AttributeError):
            setattr(value, name, 1)


def test_a_move_is_not_its_text(playouts):
    for move in playouts[0].moves:
        assert move != str(move)
        assert str(move) in repr(move)


def test_cards_are_conserved(playouts):
    for playout in playouts:
        for move, (before, after) in zip(playout.moves, pairwise(playout.states), strict=True):
            assert playout.cards(move).total() == len(move)
            hands = [playout.cards(hand) for hand in after.hands]
            assert [hand.total() for hand in hands] == [len(hand) for hand in after.hands]
            hands[before.turn] += playout.cards(move)
            assert hands == [playout.cards(hand) for hand in before.hands]


def test_the_ways_to_ask_for_moves_agree(playouts):
    for playout in playouts:
        for state in playout.states:
            moves = state.legal_moves()
            assert list(state.iter_moves()) == moves
            assert state.count_moves() == len(moves) == len(set(map(str, moves)))
            assert all(state.is_legal(move) and state.is_legal(str(move)) for move in moves)


def test_after_accepts_exactly_the_legal_moves(playouts):
    rng = random.Random(0)
    for playout in playouts:
        for state in playout.states:
            for move in rng.sample(playout.moves, 5):
                if state.is_legal(move):
                    assert state.after(move) != state
                else:
                    assert move not in state.legal_moves()
                    with pytest.raises(sy.IllegalMoveError):
                        state.after(move)


def test_only_the_end_has_payoffs(playouts):
    for playout in playouts:
        *earlier, last = playout.states
        assert all(state.payoffs is None for state in earlier)
        assert all(0 <= state.turn < playout.game.players for state in earlier)
        assert (last.turn, last.legal_moves()) == (None, [])
        assert (len(last.payoffs), sum(last.payoffs)) == (playout.game.players, 0)
