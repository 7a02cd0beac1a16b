"""Runs mypy --strict over the Python in the docs: python tests/typecheck_docs.py

The `pycon` blocks of a page make one module, with each line where the page has it, so that an
error's line number is the page's.
"""

import doctest
import sys
import tempfile
from pathlib import Path

from mypy import api

from test_docs import PAGES, ROOT, blocks


def as_module(page):
    lines = []
    for start, text in blocks(page, "pycon"):
        for example in doctest.DocTestParser().get_examples(text):
            lines += [""] * (start + example.lineno - len(lines))
            lines += example.source.splitlines()
    return "\n".join(lines) + "\n"


def main():
    with tempfile.TemporaryDirectory() as folder:
        modules = {Path(folder, f"{page.name.replace('.', '_')}.py"): page for page in PAGES}
        for module, page in modules.items():
            module.write_text(as_module(page), encoding="utf-8")
        programs = [*modules, *ROOT.glob("docs/examples/*.py"), ROOT / "tests/typed_program.py"]
        report, errors, status = api.run(["--strict", *map(str, programs)])
    for module, page in modules.items():
        report = report.replace(str(module), str(page.relative_to(ROOT)))
    print(report, errors, sep="", end="")
    return status


if __name__ == "__main__":
    sys.exit(main())
