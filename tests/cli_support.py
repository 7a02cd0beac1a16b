"""Running the command line inside the test's process."""

import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout

from shangyou._app.cli import main


def _run(command, extra):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main([*shlex.split(command), *map(str, extra)])
    return status, out.getvalue(), err.getvalue()


def text(command, *extra):
    status, out, err = _run(command, extra)
    assert (status, err) == (0, "")
    return out


def records(command, *extra):
    def not_json(constant):
        raise AssertionError(f"{constant} is not JSON")

    lines = text(command, *extra, "--json").splitlines()
    return [json.loads(line, parse_constant=not_json) for line in lines]


def record(command, *extra):
    (only,) = records(command, *extra)
    return only


def refusal(command, *extra):
    """The message of a mistake, which is one plain line with nothing written before it."""
    status, out, err = _run(command, extra)
    assert (status, out) == (2, "")
    assert err.startswith(("error: ", "错误："))
    assert err.removesuffix("\n").isprintable()
    return err
