"""The learned policy, and training it."""

import threading
from concurrent.futures import CancelledError
from pathlib import Path

import numpy as np
import pytest

import shangyou as sy
import weights_format
from shangyou._app.cli import main

WEIGHTS = Path(__file__).parents[1] / "cpp" / "weights"
DOU_DIZHU = sy.game("doudizhu")


def share(game, policy, deals, against="greedy"):
    study = sy.tournament(game, {"ours": policy, "theirs": against}, deals, seed=5)
    return next(iter(study.rows.values()))["first_wins"]


@pytest.mark.parametrize(
    ("name", "options", "deals"),
    [
        ("doudizhu", {}, 200),
        ("doudizhu", {"players": 2, "ban": ["trio_pair"], "min_straight": 4}, 400),
        ("zhengshangyou", {"players": 2}, 300),
        ("zhengshangyou", {}, 200),
        ("zhengshangyou", {"players": 6, "pass_locks": True, "allow": ["trio", "rocket"]}, 300),
        ("puke", {}, 30),
        ("puke", {"players": 8, "jokers": "wild", "spare_threes": False}, 30),
        ("shengji", {}, 400),
        ("tractor", {}, 400),
        ("tractor", {"players": 6, "throws": False}, 500),
    ],
)
def test_the_expert_beats_greedy(name, options, deals):
    game = sy.game(name, **options)
    assert share(game, "expert", deals).low > 1 / len(set(game.sides))


@pytest.mark.parametrize("name", sy.game_names())
def test_the_expert_needs_no_history_and_sees_no_hidden_card(name):
    state = sy.game(name).deal(3)
    while not state.is_over:
        view = state.view(state.turn)
        move = sy.choose(view)
        assert {sy.replay(world, 0, "expert").moves[0] for world in view.sample(2)} == {move}
        state = state.after(move)


@pytest.mark.parametrize("name", ["doudizhu", "tractor"])
def test_a_run_does_not_depend_on_threads_and_replays(name):
    one, two = (sy.simulate(sy.game(name), 40, "expert", threads=count) for count in (1, 2))
    assert np.array_equal(one.payoffs, two.payoffs)
    assert list(one.replay(7).states())[-1].payoffs == tuple(one.payoffs[7])


@pytest.mark.parametrize("name", ["shengji", "tractor"])
def test_the_expert_plays_whole_matches(name):
    run = sy.simulate_matches(sy.game(name), 30, ["expert", "greedy"] * 2)
    assert np.count_nonzero(run.winner == 0) > 18
    assert run.replay(0).is_over  # which checks each bid, burial and play


def test_training_afresh_learns(tmp_path):
    game, path = sy.game("zhengshangyou", players=2), tmp_path / "new.net"
    curve = sy.train(game, path, 3000, afresh=True)
    assert list(curve.rows)[-1] == "3,000"
    assert share(game, f"expert:{path}", 200, "random").low > 0.85


def test_training_resumes_to_the_same_weights(tmp_path):
    whole = sy.train(DOU_DIZHU, tmp_path / "whole.net", 400, seed=2)
    stop, path, checkpoint = threading.Event(), tmp_path / "resumed.net", tmp_path / "checkpoint"
    with pytest.raises(CancelledError), sy.cancel_on(stop):
        sy.train(
            DOU_DIZHU,
            path,
            400,
            2,
            checkpoint=checkpoint,
            progress=lambda n: n > 150 and stop.set(),
        )
    with pytest.raises(sy.Error, match="different run, with seed 2"):
        sy.train(DOU_DIZHU, path, 400, 3, checkpoint=checkpoint)
    done = []
    assert sy.train(DOU_DIZHU, path, 400, 2, checkpoint=checkpoint, progress=done.append) == whole
    assert done[0] > 150
    assert path.read_bytes() == (tmp_path / "whole.net").read_bytes()
    assert path.read_bytes() != weights_format.built_in(DOU_DIZHU)


@pytest.mark.parametrize(
    ("name", "deals", "only", "learners"),
    [
        ("doudizhu", 1200, None, {"actor", "critic", "belief"}),
        ("doudizhu", 150, "play", {"actor", "critic"}),
        ("doudizhu", 150, "belief", {"belief"}),
        ("tractor", 100, "belief", {"belief"}),
        ("guandan", 800, None, {"actor", "critic", "belief"}),
    ],
)
def test_only_the_networks_that_are_asked_for_learn(name, deals, only, learners, tmp_path):
    game, path = sy.game(name), tmp_path / "ours.net"
    study = sy.train(game, path, deals, mixed=True, only=only)
    assert (study.settings.get("only"), study.settings["mixed"]) == (only, True)
    ours, theirs = path.read_bytes(), weights_format.built_in(game)
    networks = weights_format.networks_in(ours).items()
    assert {name for name, at in networks if ours[at.weights] != theirs[at.weights]} == learners


def test_a_checkpoint_is_for_one_kind_of_training(tmp_path):
    def train(name, **how):
        sy.train(DOU_DIZHU, tmp_path / name, 200, **how)
        return (tmp_path / name).read_bytes()

    checkpoint = tmp_path / "checkpoint"
    plain = train("plain.net", only="belief", checkpoint=checkpoint)
    assert train("again.net", only="belief", checkpoint=checkpoint) == plain
    assert train("mixed.net", only="belief", mixed=True) != plain
    for other in ({}, {"only": "play"}, {"only": "belief", "mixed": True}):
        with pytest.raises(sy.Error, match=r"different run, with (only|mixed)"):
            train("other.net", checkpoint=checkpoint, **other)
    with pytest.raises(sy.Error, match="only must be play or belief"):
        train("other.net", only="critic")


def test_a_checkpoint_refuses_other_weights_under_the_same_name(tmp_path):
    path, checkpoint = tmp_path / "ours.net", tmp_path / "checkpoint"
    path.write_bytes((WEIGHTS / "doudizhu.net").read_bytes())
    sy.simulate(DOU_DIZHU, 5, f"expert:{path}", checkpoint=checkpoint)
    sy.train(DOU_DIZHU, path, 100)
    with pytest.raises(sy.Error, match="different run"):
        sy.simulate(DOU_DIZHU, 10, f"expert:{path}", checkpoint=checkpoint)


def test_training_replaces_no_other_file(tmp_path, capsys):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert main(["train", "puke", str(notes)]) == 2
    assert "not a file of weights" in capsys.readouterr().err
    assert main(["train", "puke", str(tmp_path / "new"), "--checkpoint", str(notes)]) == 2
    assert notes.read_text() == "mine"
