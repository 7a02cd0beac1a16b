"""Every script in docs/examples/ runs briefly, and prints what it is meant to show."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = sorted((Path(__file__).resolve().parent.parent / "docs/examples").glob("*.py"))
# For each script, the arguments that keep it short and a pattern that its output must hold.
BRIEF_RUNS = {
    "custom_bot.py": (["--deals", "20"], r"tidy v random\W+(9\d|100|0\.9|1\.0)"),
    "host.py": ([], r"doudizhu is over, .*\d\]\ntractor is over, .* \[-?1, -?1, -?1, -?1\]"),
    "learner.py": (["--rounds", "10"], r"random landlord wins [34]\d\..*\nlearned .* [6-9]\d\."),
    "tree_search.py": (["--playouts", "5000"], r"plays [45], which wins"),
}


def test_every_example_has_a_brief_run():
    assert [script.name for script in EXAMPLES] == sorted(BRIEF_RUNS)


@pytest.mark.parametrize("script", EXAMPLES, ids=lambda script: script.name)
def test_example(script, tmp_path):
    arguments, expected = BRIEF_RUNS[script.name]
    command = [sys.executable, "-X", "utf8", script, *arguments]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300)
    assert (run.returncode, run.stderr) == (0, "")
    assert re.search(expected, run.stdout), run.stdout
