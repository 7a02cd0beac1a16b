"""Exact solving, beside each --solver.

A set is solved once, in a fresh process, so that no position profits from an earlier round.
The figures are the CPU times that the solvers report; pytest-benchmark's own row for a set is
our whole process by the clock, starting Python included.
"""

import shlex

import pytest

from protocol import own_command, run_solver
from scoreboard import OURS


@pytest.mark.benchmark(group="solving")
def test_solving(benchmark, scoreboard, pytestconfig, position_set):
    option, game, lines = pytestconfig.option, position_set.game, position_set.lines
    seconds = option.solve_seconds
    command = own_command(game, seconds, option.solve_memory)
    ours = benchmark.pedantic(run_solver, (command, lines, seconds), rounds=1)
    figures = scoreboard.solving[position_set.name] = {OURS: ours.figures()}

    disagreements = []
    for number, template in enumerate(option.solver, start=1):
        filled = template.replace("{game}", game).replace("{seconds}", f"{seconds:g}")
        command = shlex.split(filled)
        # A solver that builds itself on first use must not be charged the compiler's memory.
        run_solver(command, [], seconds)
        theirs = run_solver(command, lines, seconds)
        figures[f"outside {number}"] = theirs.figures()
        disagreements += [
            f"{line}: ours {our}, outside {number} {their}"
            for line, our, their in zip(lines, ours.values, theirs.values, strict=True)
            if None not in (our, their) and our != their
        ]
    benchmark.extra_info.update(figures)
    assert not disagreements
