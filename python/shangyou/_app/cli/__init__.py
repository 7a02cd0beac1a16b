"""The `shangyou` command: one module a subcommand, and the one place that reports failure."""

import sys
from collections.abc import Sequence
from contextvars import copy_context

import click

import shangyou as sy
from shangyou._app.cli import (
    advise,
    check,
    draw,
    moves,
    output,
    play,
    review,
    rules,
    score,
    serve,
    simulate,
    solve,
    study,
    train,
)
from shangyou._catalogue import word, worded

_MISTAKE = 2
_INTERRUPTED = 130  # what a shell reports for SIGINT


@click.group(
    commands=[
        moves.moves,
        solve.solve,
        check.check,
        advise.advise,
        play.play,
        serve.serve,
        draw.draw,
        review.review,
        simulate.simulate,
        study.study,
        train.train,
        score.score,
        rules.rules,
    ],
    invoke_without_command=True,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        "show_default": True,
    },
)
@click.version_option(sy.__version__, message="%(prog)s %(version)s")
@click.pass_context
def _shangyou(context: click.Context) -> None:
    """List moves, solve endgames and simulate deals of Chinese card games.

    \b
    shangyou solve doudizhu KK5543 225543
    shangyou simulate zhengshangyou --deals 1M
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def main(args: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    return copy_context().run(_run, args)  # so that --lang ends with the command


def _run(args: Sequence[str] | None) -> int:
    output.tolerate_any_encoding()
    try:
        _shangyou.main(args, prog_name="shangyou", standalone_mode=False)
    except click.Abort:
        print(word("cli.interrupted"), file=sys.stderr)
        return _INTERRUPTED
    except click.ClickException as error:
        return _refuse(error.format_message())
    except sy.Error as error:
        return _refuse(worded(error))
    except (OSError, ModuleNotFoundError) as error:
        return _refuse(str(error))
    except MemoryError:
        return _refuse("out of memory")
    except RuntimeError as error:
        if "start new thread" not in str(error):  # Python has no narrower class for it
            raise
        return _refuse("cannot start a thread: the system is short of memory or at its limit")
    return 0


def _refuse(message: str) -> int:
    print(word("cli.error", message=output.printable(message)), file=sys.stderr)
    return _MISTAKE
