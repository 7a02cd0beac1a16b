"""The examples of the README and the manual run and print what they show, and their links resolve.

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
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
LENIENCY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
# A command goes on past a line that ends in a backslash, and its output up to the next prompt.
COMMAND = re.compile(r"^\$ (?P<command>(?:.*\\\n)*.*)\n(?P<shown>(?:(?!\$ ).*\n)*)", re.MULTILINE)


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """The addresses of the page's links and images, apart from those on other sites."""
    spans = [span for token in tokens_of(page) for span in token.children or ()]
    addresses = [span.attrs.get("href") or span.attrs.get("src") for span in spans]
    return [urlsplit(address) for address in addresses if address and "://" not in address]


def anchors(page):
    """The anchor of each heading, made as GitHub makes it."""
    headings = [
        "".join(span.content for span in text.children)
        for opening, text in pairwise(tokens_of(page))
        if opening.type == "heading_open"
    ]
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


def blocks(page, language):
    """The page's blocks in one language, each with the number of lines before it."""
    return [
        (token.map[0] + 1, token.content)
        for token in tokens_of(page)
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_reach_their_files_and_headings(page):
    broken = []
    for link in links(page):
        target = page.parent / unquote(link.path) if link.path else page
        # Of two equal headings, a link would silently reach the first.
        if not target.exists() or (
            link.fragment and anchors(target).count(unquote(link.fragment)) != 1
        ):
            broken.append(link.geturl())
    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {ROOT / link.path for link in links(ROOT / "README.md")}
    assert {page for page in PAGES if page not in linked} == {ROOT / "README.md"}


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
