"""Options and reporting for the benchmarks. `pytest bench --help` lists the options."""

import pytest

import position_sets
from protocol import outside_solvers
from scoreboard import Scoreboard

SCOREBOARD = pytest.StashKey[Scoreboard]()
DEFAULT_KINDS = "doudizhu-13-13,doudizhu-17-17,tractor-6,tractor-8"


def pytest_addoption(parser):
    add = parser.getgroup("shangyou", "shangyou's benchmarks").addoption
    add("--rounds", type=int, default=5, help="timed rounds of each rate; the median counts")
    add("--scale", type=float, default=1.0, help="multiplies the work in a round of each rate")
    add("--sets", metavar="KINDS", help=f"comma-separated kinds, or all (default: {DEFAULT_KINDS})")
    add("--set-file", action="append", default=[], metavar="PATH", help="a set named GAME-*.txt")
    add("--set-size", type=int, metavar="N", help="positions in each set")
    add("--set-seeds", type=int, nargs="+", default=position_sets.DEFAULT_SEEDS, metavar="SEED")
    add("--solve-seconds", type=float, default=5.0, help="the time limit for one position")
    add("--solve-memory", type=int, metavar="MB", help="our solver's memory_mb")
    add(
        "--solver",
        action="append",
        default=[],
        metavar="COMMAND",
        help="an outside solver (see bench/protocol.py); fills in {game}, {seconds}, {objective}",
    )
    add(
        "--timed-solver",
        action="append",
        default=[],
        metavar="COMMAND",
        help="as --solver, but values that differ from ours are counted and fail nothing",
    )
    add("--plain", action="store_true", help="run the plain search on each set too")


def pytest_configure(config):
    config.stash[SCOREBOARD] = Scoreboard()


def pytest_generate_tests(metafunc):
    if "position_set" not in metafunc.fixturenames:
        return
    option = metafunc.config.option
    named = option.sets or ("" if option.set_file else DEFAULT_KINDS)
    kinds = position_sets.SIZES if named == "all" else filter(None, named.split(","))
    sets = [position_sets.seeded(kind, option.set_size, option.set_seeds) for kind in kinds]
    sets += [position_sets.from_file(path, option.set_size) for path in option.set_file]
    metafunc.parametrize("position_set", sets, ids=lambda each: each.name)


def pytest_terminal_summary(terminalreporter, config):
    tables = config.stash[SCOREBOARD].tables()
    if tables:
        terminalreporter.section("side by side")
        for name, command in outside_solvers(config.option).items():
            terminalreporter.line(f"{name}: {command}")
        terminalreporter.line("\n".join(tables))


@pytest.fixture
def scoreboard(pytestconfig):
    return pytestconfig.stash[SCOREBOARD]


@pytest.fixture
def scaled(pytestconfig):
    return lambda amount: max(1, round(amount * pytestconfig.option.scale))


@pytest.fixture
def measure(benchmark, scoreboard, pytestconfig):
    """Times a function that returns how much it did, as {rate's name: amount}."""

    def run(work):
        amounts = benchmark.pedantic(work, rounds=pytestconfig.option.rounds)
        assert all(amount > 0 for amount in amounts.values())
        if not benchmark.disabled:
            rates = {name: amount / benchmark.stats["median"] for name, amount in amounts.items()}
            benchmark.extra_info.update(rates)
            scoreboard.rates.update(rates)

    return run
