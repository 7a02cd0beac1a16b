"""Text, tables, JSON and progress. Results go to standard output, the rest to standard error."""

import codecs
import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import combinations
from pathlib import Path
from string import Formatter
from typing import Any

import click
from rich import box
from rich import progress as bars
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

import shangyou as sy
from shangyou._catalogue import LANGUAGES, language, template, worded
from shangyou._stored.files import PAGE, check_writable


def check_distinct(paths: Mapping[str, str | Path | None]) -> None:
    """Refuse to write one of a command's files over another. The keys say what each is."""
    named = [(what, path) for what, path in paths.items() if path is not None]
    for (first, path), (second, other) in combinations(named, 2):
        if _identity(path) == _identity(other):
            raise sy.Error(f"{second} would replace {first}, {str(path)!r}: choose another file")
    with suppress(OSError, AttributeError):  # standard output need not be a file
        printed = os.fstat(sys.stdout.fileno())
        for what, path in named:
            if os.path.isfile(path) and _identity(path) == (printed.st_dev, printed.st_ino):
                raise sy.Error(
                    f"standard output goes to {what}, {str(path)!r}: choose another file"
                )


def _identity(path: str | Path) -> object:
    """The same however a path is spelt or linked, whether or not its file exists yet."""
    real = Path(os.path.realpath(path))
    for place in (real, *real.parents):
        with suppress(OSError):
            found, rest = place.stat(), os.path.normcase(real.relative_to(place))
            return (found.st_dev, found.st_ino) + ((rest,) if place != real else ())
    return real


def _writable(context: click.Context, flag: click.Parameter, path: str | None) -> str | None:
    """A bad path is refused before the search, rather than after it."""
    if path is not None:
        check_writable(path, PAGE)
    return path


json_flag = click.option("--json", "as_json", is_flag=True, help="Write JSON, for scripts.")
lang_flag = click.option(
    "--lang",
    type=click.Choice([*LANGUAGES]),
    default="en",
    is_eager=True,
    expose_value=False,
    callback=lambda context, flag, code: language.set(code),
    help="English, or zh for Chinese.",
)
html_flag = click.option(
    "--html", metavar="FILE", callback=_writable, help="Also save a page that steps through it."
)


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].replace("±", "+/-")
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


def tolerate_any_encoding() -> None:
    """Characters that the output's encoding lacks are spelt out in ASCII."""
    codecs.register_error("shangyou", _spell_out)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="shangyou")


def printable(text: str) -> str:
    """The text on one line, with whatever a terminal would obey spelled out instead."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def write(text: str = "") -> None:
    # Flushed, so that a pipe sees each answer of a long run as it comes.
    print(text, flush=True)


def say(*parts: str | Text, style: str = "") -> None:
    Console(soft_wrap=True).print(Text.assemble(*parts, style=style))


def tell(key: str, /, style: str = "", **facts: object) -> None:
    """Says an entry of the catalogue, whose facts may be in colour."""
    parts: list[str | Text] = []
    for literal, name, _, _ in Formatter().parse(template(key, facts)):
        fact = facts[name] if name else ""
        parts += [literal, fact if isinstance(fact, Text) else str(fact)]
    say(*parts, style=style)


def problem(error: sy.Error | OSError) -> str:
    return printable(worded(error) if isinstance(error, sy.Error) else str(error))


def write_json(fields: Mapping[str, Any]) -> None:
    """The fields of a game have their own version."""
    write(json.dumps({"version": 1, **fields}))


def write_table(headers: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    columns = (Column(header, overflow="fold") for header in headers)  # never cut cards short
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*map(str, row))
    Console(markup=False, emoji=False, highlight=False).print(table)


class _Progress(bars.Progress):
    def start(self) -> None:
        with suppress(RuntimeError):  # the work can go on without a thread to redraw this
            super().start()

    def stop(self) -> None:
        if not self.disable:  # or older releases of Rich write an empty line
            super().stop()


@contextmanager
def progress(activity: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A display that shows only on a terminal, and leaves nothing behind. Gives what updates it."""
    console = Console(stderr=True, soft_wrap=True)
    columns: list[bars.ProgressColumn] = [
        bars.SpinnerColumn("line" if console.options.ascii_only else "dots"),
        bars.TextColumn("{task.description}"),
        bars.TimeElapsedColumn(),
    ]
    if total is not None:
        columns += [
            bars.BarColumn(),
            bars.TextColumn("{task.completed:,} of {task.total:,}"),
            bars.TimeRemainingColumn(),
        ]
    with _Progress(
        *columns,
        console=console,
        transient=True,
        disable=not sys.stderr.isatty(),
        # Rich prints redirected output on its own console, which would take it from a pipe.
        redirect_stdout=sys.stdout.isatty(),
    ) as display:
        task = display.add_task(activity, total=total)
        yield lambda done: display.update(task, completed=done)
