"""`shangyou solve --file` on easy positions, against the Python loop that it saves writing."""

import json
import random
import time
from contextlib import redirect_stdout

import pytest

import shangyou as sy
from shangyou._app.cli import main

POSITIONS = 10_000
CARDS = 5
pytestmark = pytest.mark.benchmark(group="a file of positions", timer=time.process_time)


@pytest.fixture
def positions(scaled):
    chance, deck = random.Random(1), "3456789TJQKA2" * 4 + "BR"
    drawn = ("".join(chance.sample(deck, 2 * CARDS)) for _ in range(scaled(POSITIONS)))
    return [(cards[:CARDS], cards[CARDS:], at % 2) for at, cards in enumerate(drawn)]


@pytest.fixture
def printed(measure, positions, tmp_path):
    """Times work that prints a line for each position, by the CPU time of all its threads."""

    def run(rate, work):
        def to_a_file():
            with open(tmp_path / "answers", "w") as answers, redirect_stdout(answers):
                work()
            return {rate: len(positions)}

        measure(to_a_file)
        assert len((tmp_path / "answers").read_text().splitlines()) == len(positions)

    return run


def as_text(positions):
    return [f"{first};{second}" for first, second, _ in positions]


def as_csv(positions):
    return ["hand 0,hand 1,turn", *(",".join(map(str, each)) for each in positions)]


def as_json(positions):
    return [json.dumps({"position": {"hands": hands, "turn": turn}}) for *hands, turn in positions]


@pytest.mark.parametrize(("form", "lines"), [("text", as_text), ("CSV", as_csv), ("JSON", as_json)])
def test_the_command(printed, positions, tmp_path, form, lines):
    path = tmp_path / "positions"
    path.write_text("\n".join(lines(positions)))
    flags = ["--json"] if form == "JSON" else []
    printed(f"{form} positions", lambda: main(["solve", "doudizhu", "-f", str(path), *flags]))


def test_a_loop_over_text(printed, positions):
    game, lines = sy.game("doudizhu", players=2), as_text(positions)

    def work():
        for line in lines:
            solution = sy.solve(game.position(line.split(";")))
            print(line, solution.value, solution.best_move)

    printed("text positions in a loop", work)


def test_a_loop_over_json(printed, positions):
    game, lines = sy.game("doudizhu", players=2), as_json(positions)

    def work():
        for asked in map(json.loads, lines):
            solution = sy.solve(game.position(**asked["position"]))
            print(json.dumps({**asked, "value": solution.value, "move": str(solution.best_move)}))

    printed("JSON positions in a loop", work)
