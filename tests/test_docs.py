"""The examples of the README and the manual run, and print what they show.

`pycon` blocks are doctests that share their names within a page. In `console` blocks each `$ `
line is a shell command, run in a scratch folder that the page's commands share. Runs of white
space compare equal, and `...` stands for any text. Blocks in other languages are not run.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
LENIENCY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
# A command goes on past a line that ends in a backslash, and its output up to the next prompt.
COMMAND = re.compile(r"^\$ (?P<command>(?:.*\\\n)*.*)\n(?P<shown>(?:(?!\$ ).*\n)*)", re.MULTILINE)


def blocks(page, language):
    """The page's blocks in one language, each with the number of lines before it."""
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [
        (token.map[0] + 1, token.content)
        for token in tokens
        if token.type == "fence" and token.info.strip() == language
    ]


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


def run_shell(command, folder):
    # Functions rather than PATH, so that the examples run on the installation under test.
    python = shlex.quote(sys.executable)
    prelude = f'python() {{ {python} "$@"; }}; shangyou() {{ python -m shangyou "$@"; }}'
    environment = {**os.environ, "COLUMNS": "100", "PYTHONUTF8": "1", "TTY_COMPATIBLE": "0"}
    environment.pop("FORCE_COLOR", None)
    return subprocess.run(
        ["bash", "-o", "pipefail", "-c", f"{prelude}\n{command}"],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
    )


def test_the_manual_has_examples_of_both_kinds():
    for language in ("pycon", "console"):
        assert any(blocks(page, language) for page in PAGES), f"no {language} block was found"


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=LENIENCY, verbose=False)
    names, failures = {"__name__": "__main__"}, []
    for line, text in blocks(page, "pycon"):
        test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), line)
        assert test.examples, f"{page.name}:{line}: a pycon block needs a >>> prompt"
        runner.run(test, out=failures.append, clear_globs=False)
        names = test.globs
    if failures:
        pytest.fail("".join(failures), pytrace=False)


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are written for bash")
@pages_with("console")
def test_shell_examples(page, tmp_path):
    failures = []
    for line, text in blocks(page, "console"):
        assert text.startswith("$ "), f"{page.name}:{line}: a console block starts with a $ prompt"
        for command, shown in COMMAND.findall(text):
            result = run_shell(command, tmp_path)
            same = doctest.OutputChecker().check_output(shown, result.stdout, LENIENCY)
            if not same or (result.returncode != 0) != ("error: " in shown):
                failures.append(
                    f"{page.name}:{line}: $ {command}\nThe page shows:\n{shown}"
                    f"It exited with {result.returncode} and printed:\n{result.stdout}"
                )
    if failures:
        pytest.fail("\n".join(failures), pytrace=False)
