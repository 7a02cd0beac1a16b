"""The opponents for people, level:1 to level:8."""

import random

import numpy as np
import pytest

import generators
import shangyou as sy

DOU_DIZHU, TRACTOR = sy.game("doudizhu"), sy.game("tractor")


def disputed(game):
    """Views in which the lowest level and the expert differ."""
    states = (
        state for index in range(8) for state in sy.replay(game, index, "greedy").states()[:-1]
    )
    views = (state.view(state.turn) for state in states)
    return [view for view in views if sy.choose(view, "level:1") != sy.choose(view, "expert")]


@pytest.mark.parametrize("name", [*generators.CLIMBING, "tractor"])
def test_every_level_plays_legally_under_any_rules(name):
    rng = random.Random(name)
    for index in range(20):
        game = generators.any_game(rng, name)
        levels = [f"level:{rng.choice([1, 1, rng.randint(2, 7)])}" for _ in range(game.players)]
        record = sy.replay(game, index, levels)
        assert record.start.after(*map(str, record.moves)).is_over


@pytest.mark.parametrize("game", [DOU_DIZHU, TRACTOR])
def test_levels_play_whole_matches_alike_on_any_threads(game):
    levels = ["level:2", "level:6", "level:1", "level:7"][: game.players]
    one, three = (sy.simulate_matches(game, 4, levels, threads=count) for count in (1, 3))
    assert one.to_pandas().equals(three.to_pandas())
    assert one.replay(3).is_over


@pytest.mark.parametrize("game", [DOU_DIZHU, TRACTOR])
def test_the_top_level_is_the_search(game):
    for state in sy.replay(game, 0, "greedy").states()[4:24:5]:
        view = state.view(state.turn)
        assert sy.choose(view, "level:8", seed=2) == sy.choose(view, "search", seed=2)


@pytest.mark.parametrize("game", [DOU_DIZHU, sy.game("puke"), TRACTOR])
def test_a_level_errs_by_habit_and_a_higher_one_less_often(game):
    view = disputed(game)[0]
    best, shares = sy.choose(view, "expert"), []
    for level in (1, 4, 7):
        moves = [sy.choose(view, f"level:{level}", seed=seed) for seed in range(300)]
        assert len({*moves} - {best}) <= 1
        shares.append(moves.count(best))
    assert shares[0] < shares[1] < shares[2]


@pytest.mark.parametrize("game", [DOU_DIZHU, TRACTOR])
def test_a_middle_level_is_a_mix_even_if_the_seed_never_changes(game):
    as_expert = [sy.choose(view, "level:4") == sy.choose(view) for view in disputed(game)]
    assert 0.1 < np.mean(as_expert) < 0.95


def test_a_beginner_splits_a_pair_to_beat_its_partner():
    state = DOU_DIZHU.position(["3456789", "4", "KK5"], turn=2, to_beat="Q", by=1)
    assert "K" in {str(sy.choose(state.view(2), "level:1", seed=seed)) for seed in range(9)}


@pytest.mark.parametrize(
    "name", ["level", "level:", "level:0", "level:9", "level:1.5", "level:3:x"]
)
def test_a_bad_level_is_refused(name):
    with pytest.raises(sy.Error, match="the levels are level:1 to level:8"):
        sy.simulate(DOU_DIZHU, 1, name)


def test_a_level_as_people_type_it():
    assert sy.replay(DOU_DIZHU, 0, " Level: 3 ") == sy.replay(DOU_DIZHU, 0, "level:3")
