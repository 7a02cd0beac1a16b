"""The catalogue is whole, and agrees with the code that uses it."""

import json
import re
from pathlib import Path
from string import Formatter

import pytest

import shangyou as sy
from cli_support import text
from shangyou._app.cli import main

PACKAGE = Path(sy.__file__).parent
WORDS, ERRORS = (
    json.loads((PACKAGE / "_catalogue" / name).read_bytes())
    for name in ("words.json", "errors.json")
)
SOURCES = "".join(
    path.read_text(encoding="utf-8") for glob in ("*.py", "*.js") for path in PACKAGE.rglob(glob)
)


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_both_languages_have_each_key_with_the_same_facts():
    for key, both in WORDS.items():
        if key.endswith(".one"):  # Chinese has no singular
            assert key.removesuffix(".one") in WORDS
        else:
            assert fields(both["en"]) == fields(both["zh"]), key


def test_every_key_that_the_code_names_is_there():
    named = set(re.findall(r'\bword\(\s*"([\w.]+)"', SOURCES))
    named |= {f"refusal.{code}" for code in re.findall(r'Refusal\(\d+, "(\w+)"', SOURCES)}
    assert len(named) > 100 and named <= WORDS.keys()


@pytest.mark.parametrize("name", sy.game_names())
def test_every_game_and_option_has_its_words(name):
    assert {f"game.{name}", *(f"option.{each}" for each in sy.game(name).options)} <= WORDS.keys()


def test_every_level_has_its_words():
    with pytest.raises(sy.Error) as refused:
        sy.simulate(sy.game("puke"), 0, "level:0")
    levels = {f"policy.level:{level + 1}" for level in range(refused.value.facts["most"])}
    assert levels == {key for key in WORDS if key.startswith("policy.level")}


def test_each_chinese_error_uses_only_the_facts_of_its_code():
    manual = (Path(__file__).parents[1] / "docs/errors.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*)$", manual, re.MULTILINE))
    for code, wording in ERRORS.items():
        if not code.startswith("at."):
            assert fields(wording) <= {*re.findall(r"`(\w+)`", rows[code]), "text", "line"}, code


def test_the_terms_are_the_players():
    chinese = "".join(both.get("zh", "") for both in WORDS.values())
    for term in ("地主", "庄家", "主牌", "底牌", "甩牌", "抠底"):
        assert term in chinese


def test_the_command_line_speaks_chinese(capsys):
    solved = text("solve doudizhu KK5543 225543 --lang zh")
    advised = text("advise doudizhu 3345 --sizes 4,2,2 --time-limit 0.1 --lang zh")
    assert main(["solve", "doudizhu", "KK5543", "KKK", "--lang", "zh"]) == 2
    refused = capsys.readouterr().err
    assert refused.startswith("错误")
    assert "必胜" in solved and "胜率" in advised
    assert not re.search("[a-z]{3}", solved + advised + refused)
