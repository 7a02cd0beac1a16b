"""MoveValues against a plain dict, with each key as a move and as text."""

import copy
import operator
import pickle

import pytest

import shangyou as sy

STATES = [
    sy.game("doudizhu", players=2).position(["KK5543", "225543"]),
    sy.game("tractor").position(["KH 3C", "AH 4C", "5H 6C", "4H 7C"]),
]
USES = {
    "[]": operator.getitem,
    "in": operator.contains,
    "in keys": lambda values, key: key in values.keys(),  # noqa: SIM118
    "in items": lambda values, key: [(key, value) in values.items() for value in range(-5, 50)],
    "get": lambda values, key: values.get(key, "default"),
    "pop": lambda values, key: values.pop(key),
    "pop default": lambda values, key: values.pop(key, "default"),
    "del": operator.delitem,
    "set": lambda values, key: operator.setitem(values, key, 7),
    "setdefault": lambda values, key: values.setdefault(key, 7),
    "update": lambda values, key: values.update({key: 7}),
    "update pairs": lambda values, key: values.update([(key, 7)]),
    "|": lambda values, key: values | {key: 7},
    "reflected |": lambda values, key: {key: 7} | values,
    "|=": lambda values, key: operator.ior(values, {key: 7}),
    "fromkeys": lambda values, key: values.fromkeys([key], 7),
    "copy": lambda values, key: values.copy()[key],
    "copy.copy": lambda values, key: copy.copy(values)[key],
    "deepcopy": lambda values, key: copy.deepcopy(values)[key],
    "pickle": lambda values, key: pickle.loads(pickle.dumps(values))[key],
    "| then []": lambda values, key: (values | {})[key],
}


def outcome(use, values, key):
    try:
        return use(values, key), list(values.items())
    except KeyError:
        return KeyError, list(values.items())


@pytest.mark.parametrize("state", STATES, ids=["climbing", "shengji"])
@pytest.mark.parametrize("name", USES)
def test_each_use_is_that_of_a_dict(name, state):
    moves = state.legal_moves()
    same = [(key, move) for move in moves for key in (move, str(move), f" {move} ".lower())]
    missing = [(key, key) for key in ("xyz", "", "2S", "pass", "AH AH AH AH AH", "\ud800", 4, None)]
    for key, plain in same + missing:
        values = sy.move_values(state)
        expected = outcome(USES[name], dict(values), plain)
        assert outcome(USES[name], values, key) == expected, key


def test_a_removed_move_is_gone_by_either_key_and_from_that_copy_alone():
    values = sy.move_values(STATES[0])
    fewer = values.copy()
    assert fewer.pop("4") == values["4"] == 1
    assert values.keys() - fewer.keys() == {STATES[0].after("4").to_beat}
    with pytest.raises(KeyError, match="'4'"):
        fewer["4"]


def test_unreadable_text_is_a_missing_key_that_says_why():
    with pytest.raises(sy.NotationError) as usual:
        STATES[0].after("xyz")
    with pytest.raises(sy.NotationError) as caught:
        sy.move_values(STATES[0])["xyz"]
    assert isinstance(caught.value, KeyError)
    assert str(caught.value) == str(usual.value)


def test_the_views_are_those_of_a_dict():
    values = sy.move_values(STATES[0])
    plain = dict(values)
    for ours, theirs in [(values.keys(), plain.keys()), (values.items(), plain.items())]:
        assert ours == theirs
        assert (repr(ours), list(reversed(ours))) == (repr(theirs), list(reversed(theirs)))
        assert 3 not in ours
