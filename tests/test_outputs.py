"""No command or call replaces one of its inputs, or a file of another kind."""

import io
from pathlib import Path

import numpy as np
import pytest

import shangyou as sy
from cli_support import refusal, text

GAME = sy.game("doudizhu")
ENDING = GAME.position(["34", "5", "6"])
WEIGHTS = Path(__file__).parents[1] / "cpp" / "weights"


def train(path, **how):
    return sy.train(GAME, path, 10, **how)


def array(path):
    data = io.BytesIO()
    np.savez(data, mine=np.arange(3))
    Path(path).write_bytes(data.getvalue())


CALLS = {
    "weights": train,
    "run": lambda path: sy.simulate(GAME, 2).save(path),
    "matches": lambda path: sy.simulate_matches(GAME, 2).save(path),
    "study": lambda path: sy.pattern_frequencies(GAME, 2).save(path),
    "puzzles": lambda path: sy.find_puzzles(GAME, cards=2, deals=2).save(path),
    "record": lambda path: sy.replay(GAME, 0).save(path),
    "svg": lambda path: sy.to_svg(ENDING, path),
    "page": lambda path: sy.to_html(sy.solve(ENDING), path),
    "training": lambda path: train(Path(path).with_name("spare"), checkpoint=path),
    "solutions": lambda path: sy.solve_many([ENDING], checkpoint=path),
}
FOREIGN = {"notes": lambda path: Path(path).write_text("mine"), "array": array}
# A long run would not end, so these also show that a command checks before it works.
COMMANDS = {
    "weights": "train doudizhu -n {many}",
    "run": "simulate doudizhu -n {many} --save",
    "matches": "simulate doudizhu --matches {many} --save",
    "study": "study tournament doudizhu greedy random -n {many} --save",
    "puzzles": "study puzzles doudizhu --cards 2 -n {many} --save",
    "record": "simulate doudizhu --replay 0 --save",
    "svg": "study patterns doudizhu -n {many} --plot",
    "page": "solve doudizhu 34 5 6 --html",
}


@pytest.fixture(scope="module")
def contents(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    for kind, write in (CALLS | FOREIGN).items():
        write(folder / kind)
    return {kind: (folder / kind).read_bytes() for kind in CALLS | FOREIGN}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file.svg"


@pytest.mark.parametrize("kind", CALLS)
def test_a_call_replaces_only_its_own_kind(kind, contents, path):
    for other in contents.keys() - {kind}:
        path.write_bytes(contents[other])
        with pytest.raises(sy.Error, match=r"file\.svg"):
            CALLS[kind](path)
        assert path.read_bytes() == contents[other]
    path.write_bytes(contents[kind])
    CALLS[kind](path)


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_command_replaces_only_its_own_kind(kind, contents, path):
    for other in contents.keys() - {kind}:
        path.write_bytes(contents[other])
        assert "would replace" in refusal(COMMANDS[kind].format(many="1000000M"), path)
        assert path.read_bytes() == contents[other]
    for earlier in (b"", contents[kind] + b"\n"):
        path.write_bytes(earlier)
        text(COMMANDS[kind].format(many=3), path)
        assert path.read_bytes() != earlier


@pytest.mark.parametrize("form", ["svg", "png", "pdf"])
def test_a_plot_replaces_an_earlier_one(form, path):
    plots = []
    for game in ("doudizhu", "puke"):
        text(f"study patterns {game} -n 3 --plot", path.with_suffix(f".{form}"))
        plots.append(path.with_suffix(f".{form}").read_bytes())
    assert plots[0] != plots[1]


@pytest.mark.parametrize(
    "command",
    [
        "simulate doudizhu -n 3 --policy expert:w.net --save w.net",
        "simulate doudizhu -n 3 --policy expert:w.net --checkpoint w.net",
        "simulate doudizhu --replay 0 --policy expert:w.net --save w.net",
        "study tournament doudizhu expert:w.net greedy -n 3 --save w.net",
        "study edge doudizhu --policy expert:w.net -n 3 --save w.net",
        "play doudizhu --bots expert:w.net --save w.net",
        "train doudizhu new.net --checkpoint w.net",
        "train puke w.net",
    ],
)
def test_weights_outlive_a_slip(command, contents, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("w.net").write_bytes(contents["weights"])
    assert "w.net" in refusal(command)
    assert Path("w.net").read_bytes() == contents["weights"]


@pytest.mark.parametrize("stop_at", [0, 150, 299])
def test_stopped_training_leaves_earlier_weights(stop_at, path):
    def progress(done):
        if done > stop_at:
            raise KeyboardInterrupt

    earlier = (WEIGHTS / "doudizhu.net").read_bytes()
    path.write_bytes(earlier)
    with pytest.raises(KeyboardInterrupt):
        sy.train(GAME, path, 300, afresh=True, progress=progress)
    assert path.read_bytes() == earlier


def test_stopped_training_leaves_what_it_learned_in_a_new_file(path):
    def progress(done):
        if done > 150:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sy.train(GAME, path, 300, progress=progress)
    assert sy.simulate(GAME, 1, f"expert:{path}").weights
