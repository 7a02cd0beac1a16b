"""Running a solver, ours or another, in a fresh process that speaks the line protocol.

A line in is a position: hands joined by `;`, with seat 0 on lead. In Sheng Ji, seat 0 is the dealer
and `LEVEL TRUMP TURN KITTY_POINTS;` comes first, with `-` for no trump suit. A line out is the
value, or `?` when time ran out; then the CPU milliseconds spent; then the nodes searched.
"""

import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
TIMED_ONLY = "timed"


@dataclass(frozen=True)
class Run:
    values: list[int | None]
    seconds: list[float]  # An unsolved position counts as the time limit.
    nodes: int
    peak_mb: float

    def figures(self):
        return {
            "positions": len(self.values),
            "unsolved": self.values.count(None),
            "cpu_s": sum(self.seconds),
            "median_ms": 1000 * statistics.median(self.seconds),
            "nodes": self.nodes,
            "peak_mb": self.peak_mb,
        }


def own_command(position_set, seconds, memory_mb):
    command = [sys.executable, str(HERE / "own_solver.py"), position_set.game, f"{seconds:g}"]
    flags = {"--memory-mb": memory_mb, "--objective": position_set.objective}
    return command + [f"{flag}={value}" for flag, value in flags.items() if value is not None]


def outside_solvers(option):
    """The commands given to pytest, by the names that the tables use."""
    return {
        f"{label} {number}": command
        for label, commands in [("outside", option.solver), (TIMED_ONLY, option.timed_solver)]
        for number, command in enumerate(commands, start=1)
    }


def run_solver(command, lines, time_limit):
    *answers, peak = subprocess.run(
        [sys.executable, "-S", str(HERE / "peak_memory.py"), *command],
        input="".join(f"{line}\n" for line in lines),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout.splitlines()
    if len(answers) != len(lines):
        raise ValueError(f"{command} answered {len(answers)} of {len(lines)} positions")
    values, seconds, nodes = [], [], 0
    for answer in answers:
        value, milliseconds, searched = answer.split()
        values.append(None if value == "?" else int(value))
        seconds.append(time_limit if value == "?" else float(milliseconds) / 1000)
        nodes += int(searched)
    return Run(values, seconds, nodes, int(peak) / 2**20)
