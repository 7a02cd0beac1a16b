"""A new preset needs no Python and no JavaScript beyond its name and its words.

The tests that play each of `sy.game_names()` at the terminal and on the page show that this works.
"""

import ast
import re
from pathlib import Path

import shangyou as sy

PACKAGE = Path(sy.__file__).parent
NAMES = set(sy.game_names())


def test_python_names_games_only_for_type_checkers_and_other_toolkits():
    naming = {
        path.name
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and node.value in NAMES
    }
    assert naming == {"_games.py", "toolkits.py", "_openguandan.py"}


def test_javascript_names_a_game_only_as_the_first_choice_of_a_form():
    scripts = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.js"))
    assert set(re.findall(rf"(\S*\s*)\W(?:{'|'.join(NAMES)})\b", scripts)) == {"game: "}
