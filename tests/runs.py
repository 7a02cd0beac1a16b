"""Comparing runs."""

import numpy as np

import shangyou as sy

GAME = sy.game("zhengshangyou")


def assert_same(run, other):
    assert (type(run), run.game, run.seed) == (type(other), other.game, other.seed)
    assert repr(run.summary) == repr(other.summary)
    assert run._part.counts == other._part.counts
    assert list(run._part.arrays) == list(other._part.arrays)
    for name, array in run._part.arrays.items():
        assert array.dtype == getattr(other, name).dtype
        assert np.array_equal(array, getattr(other, name)), name


def endings(count):
    game = sy.game("doudizhu", players=2)
    return [game.position([str(h)[::4] for h in game.deal(seed).hands]) for seed in range(count)]


def answers(solutions):
    return [(each.bounds, each.nodes, each.seat, each.objective, each.line) for each in solutions]
