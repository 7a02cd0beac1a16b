"""What needs a real process: pipes, a terminal and Ctrl-C."""

import json
import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

import shangyou as sy

pty = pytest.importorskip("pty")

SHANGYOU = [sys.executable, "-m", "shangyou"]
PATIENCE = 60  # Seconds before a hang is called one; nothing here measures speed.
ENDLESS = ";".join(map(str, sy.game("puke", players=6, decks=3).deal(1).hands))


@contextmanager
def on_terminal(*args):
    """The command with a terminal for standard error, and a function that awaits text on it."""
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [*SHANGYOU, *args],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm", "TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1"},
        # A test run started in the background ignores SIGINT, and its children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def read_until(text):
        shown = b""
        while text not in shown:
            assert select.select([screen], [], [], PATIENCE)[0], shown
            shown += os.read(screen, 4096)
        return shown

    with process:
        try:
            yield process, read_until
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)


def interrupt(process, read_until):
    read_until(b"0:00:01")  # The display's clock runs while the engine works.
    process.send_signal(signal.SIGINT)
    process.wait(PATIENCE)
    assert b"Traceback" not in read_until(b"interrupted")
    assert process.returncode == 130


def test_ctrl_c_stops_a_simulation():
    with on_terminal("simulate", "puke", "--deals", "1e11", "--threads", "1") as running:
        interrupt(*running)


def test_ctrl_c_stops_a_solve_and_keeps_the_answers_so_far(tmp_path):
    path = tmp_path / "positions.txt"
    path.write_text(f"3;3\n{ENDLESS}\n")
    flags = ["-o", "decks=3", "--objective", "place", "--json"]
    with on_terminal("solve", "puke", *flags, "--file", str(path)) as (process, read_until):
        interrupt(process, read_until)
        assert json.loads(process.stdout.read())["value"] == 1


def test_positions_from_a_pipe():
    result = subprocess.run(
        [*SHANGYOU, "solve", "doudizhu", "--json", "--file", "-"],
        input="\ufeff32;A\r\n34；A\r\n".encode(),
        capture_output=True,
        check=True,
    )
    assert [json.loads(line)["value"] for line in result.stdout.splitlines()] == [1, 0]
    assert result.stderr == b""


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_is_no_traceback(flags):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed:
        command = [*SHANGYOU, "rules", "puke", *flags]
        assert subprocess.run(command, stdout=closed, stderr=subprocess.PIPE).stderr == b""
