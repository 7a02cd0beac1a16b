"""`shangyou serve`."""

import webbrowser
from pathlib import Path
from threading import Thread

import click

from shangyou._app.cli import output
from shangyou._catalogue import word
from shangyou._errors import needing


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8054, help="0 takes any free one.")
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Where to listen. Any but this machine's loopback needs the token in the link.",
)
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where games are kept.  [default: your folder for application data]",
)
@output.lang_flag
def serve(port: int, host: str, no_browser: bool, folder: Path | None) -> None:
    """Open a table in the browser: solve, play, follow a real game, review.

    \b
    shangyou serve
    shangyou serve --host 192.168.1.20 --no-browser
    """
    with needing("web"):
        from shangyou._app.web.server import Server

    folder = folder or Path(click.get_app_dir("shangyou"))
    server = Server(host, port, folder)
    output.write(word("serve.open", url=server.url))
    if server.token:
        output.write(word("serve.shared"))
    output.write(word("serve.stop", folder=output.printable(str(folder))))
    if not no_browser:  # the socket is listening already, and a browser may not return
        Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.run()
