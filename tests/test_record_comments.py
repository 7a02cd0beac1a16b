"""Saving over a record of the same game keeps what a person wrote in it."""

import random
import re
from dataclasses import replace

import pytest

import shangyou as sy

TYPED = """\
# Friday, table #2
shangyou_record: 1
game: doudizhu  # 斗地主
names: ['No. #1', 小明#2, "Bo"]  # left to right
position:
  hands:
  # the landlord
  - 3 5 K K
  - 4A  # nervous
  - 66Q
moves:
- 3  # safe
# a long pause
- 2: Q  # why not a 6?
# to be continued
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_bytes(TYPED.encode())
    return path


@pytest.mark.parametrize("typed", [TYPED, "\ufeff" + TYPED.replace("\n", "\r\n")])
def test_each_stays_with_its_key_hand_or_move(path, typed):
    path.write_bytes(typed.encode())
    record = sy.load_record(path)
    record.save(path)
    assert path.read_bytes() == typed.encode()
    longer = replace(record, moves=[*record.moves, "K"])
    longer.save(path)
    saved = path.read_text(encoding="utf-8")
    assert sy.load_record(path) == longer
    assert saved.startswith("# Friday, table #2\nshangyou_record: 1\ngame: doudizhu  # 斗地主\n")
    assert "- Bo  # left to right\n" in saved
    assert "  # the landlord\n  - 35KK\n  - 4A  # nervous\n" in saved
    assert saved.endswith(
        "- 0: 3  # safe\n- 1: pass\n# a long pause\n- 2: Q  # why not a 6?\n"
        "# to be continued\n- 0: K\n"
    )


def test_one_on_a_move_that_was_taken_back_says_which(path):
    replace(sy.load_record(path), moves=["3", "A"]).save(path)
    assert path.read_text(encoding="utf-8").endswith(
        "- 0: 3  # safe\n# a long pause\n# - 2: Q  # why not a 6?\n# to be continued\n- 1: A\n"
    )


def test_another_game_gets_none_of_them(path):
    other = sy.Record(sy.game("puke").deal(1))
    other.save(path)
    assert path.read_text(encoding="utf-8") == other.to_text()


@pytest.mark.parametrize("seed", range(4))
def test_none_is_lost_or_repeated_as_a_match_goes_back_and_forth(path, seed):
    chance, match = random.Random(seed), sy.Match(sy.game("shengji"), seed)
    while len(match.moves) < 130:
        match = match.after(match.choice())
    whole, notes = sy.Record(match, names=["a\n# b", "#", "'", ""]), 0
    whole.save(path)
    for _ in range(6):
        lines = path.read_text(encoding="utf-8").splitlines()
        for at in chance.sample([at for at, line in enumerate(lines) if "# Round" not in line], 8):
            lines[at] += chance.choice([" ", "\n", "\n  "]) + f"# 注{notes}"
            notes += 1
        path.write_text("\n".join(lines), encoding="utf-8")
        record = replace(whole, moves=whole.moves[: chance.randrange(130)])
        record.save(path)
        saved = path.read_text(encoding="utf-8")
        assert sy.record_from_text(saved) == record
        assert sorted(map(int, re.findall(r"注(\d+)", saved))) == [*range(notes)]
        assert saved.count("# Round") == record.to_text().count("# Round")
