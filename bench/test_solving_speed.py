"""Exact solving, beside each --solver and --timed-solver, and with --plain the plain search.

A set is solved once, in a fresh process, so that no position profits from an earlier round.
The figures are the CPU times that the solvers report; pytest-benchmark's own row for a set is
our whole process by the clock, starting Python included.
"""

import shlex

import pytest

from protocol import TIMED_ONLY, outside_solvers, own_command, run_solver
from scoreboard import OURS


@pytest.mark.benchmark(group="solving")
def test_solving(benchmark, scoreboard, pytestconfig, position_set):
    option, game, lines = pytestconfig.option, position_set.game, position_set.lines
    seconds = option.solve_seconds
    command = own_command(position_set, seconds, option.solve_memory)
    ours = benchmark.pedantic(run_solver, (command, lines, seconds), rounds=1)
    figures = scoreboard.solving[position_set.name] = {OURS: ours.figures()}

    rivals = {"plain search": [*command, "--plain"]} if option.plain else {}
    facts = {"game": game, "seconds": f"{seconds:g}", "objective": position_set.objective or ""}
    for name, template in outside_solvers(option).items():
        if not position_set.objective or "{objective}" in template:
            rivals[name] = shlex.split(template.format_map(facts))

    disagreements = []
    for name, command in rivals.items():
        # A solver that builds itself on first use must not be charged the compiler's memory.
        run_solver(command, [], seconds)
        theirs = run_solver(command, lines, seconds)
        differing = [
            f"{line}: ours {our}, {name} {their}"
            for line, our, their in zip(lines, ours.values, theirs.values, strict=True)
            if None not in (our, their) and our != their
        ]
        figures[name] = {**theirs.figures(), "differing": len(differing)}
        if not name.startswith(TIMED_ONLY):
            disagreements += differing
    benchmark.extra_info.update(figures)
    assert not disagreements
