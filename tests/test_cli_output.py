"""Where commands write: never over their own files, in any encoding, with or without threads."""

import io
import os
import shlex
import sys
import threading
from contextlib import redirect_stdout
from pathlib import Path

import pytest

import shangyou as sy
from cli_support import refusal, text
from shangyou._app.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start = sy.game("doudizhu", players=2).position(["3A", "K"])
    sy.Record(start, ["3", "K"], ["小明", "Bo"]).save("game.yaml")
    Path("inner").mkdir()
    Path("here").symlink_to(".")


@pytest.mark.parametrize(
    "other", ["game.yaml", "./inner/../game.yaml", "here/game.yaml", "soft", "hard"]
)
def test_no_output_replaces_its_input(other):
    Path("soft").symlink_to("game.yaml")
    os.link("game.yaml", "hard")
    before = Path("game.yaml").read_bytes()
    assert "would replace" in refusal("review game.yaml --html", other)
    assert "would replace" in refusal("review --html game.yaml", other)
    assert Path("game.yaml").read_bytes() == before


@pytest.mark.parametrize("other", ["new.svg", "here/new.svg", "soft.svg"])
@pytest.mark.parametrize(
    "command", ["simulate puke -n 1 --checkpoint", "study patterns doudizhu -n 1 --plot"]
)
def test_two_outputs_do_not_share_a_file(command, other):
    Path("soft.svg").symlink_to("new.svg")
    assert "would replace" in refusal(command, other, "--save", "new.svg")
    assert not Path("new.svg").exists()


def test_standard_output_is_one_of_the_outputs(capsys):
    with open("page.html", "w") as page, redirect_stdout(page):
        assert main(["review", "game.yaml", "--html", "page.html"]) == 2
    assert "standard output goes to --html" in capsys.readouterr().err
    text("review game.yaml --html page.html")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk"])
@pytest.mark.parametrize(
    "command",
    [
        "review game.yaml",
        "simulate doudizhu -n 9",
        "study patterns tractor -n 9",
        "advise doudizhu --deal 1 -n 2 --node-limit 0",
        "solve doudizhu 3A K",
        "play doudizhu --bots greedy --seed 1 --name 小明😀",
        "rules puke",
        "solve --help",
    ],
)
def test_any_encoding_can_take_the_output(command, encoding, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("提示😀\n"))
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as out:
        assert main(shlex.split(command)) == 0
    out.flush()
    shown = out.buffer.getvalue().decode(encoding)
    if command.startswith("simulate"):
        assert ("+/-" if encoding == "ascii" else "±") in shown
    if command.startswith("review"):
        assert ("小明" if encoding == "gbk" else r"\u5c0f\u660e") in shown


def test_a_system_with_no_threads_to_spare(monkeypatch):
    def start(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", start)
    Path("positions.txt").write_text("3;4\n")
    assert "thread" in refusal("solve doudizhu -f positions.txt")

    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", Terminal())
    with redirect_stdout(io.StringIO()) as out:
        assert main(["solve", "doudizhu", "3", "4"]) == 0
    assert "Seat 0 wins" in out.getvalue()
