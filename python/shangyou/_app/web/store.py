"""The games in progress, in one SQLite file."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from operator import index
from pathlib import Path
from time import time
from typing import NamedTuple

from shangyou._app.web.bodies import Data
from shangyou._app.web.replies import Refusal

MOST_GAMES = 1_000
_VERSION = 1
_SCHEMA = """CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, kind TEXT, game TEXT, revision INTEGER, updated REAL, data TEXT
)"""
# A damaged row is listed too, so that it can be deleted.
_LISTING = """SELECT
    CAST(id AS TEXT) AS id, CAST(kind AS TEXT) AS kind, CAST(game AS TEXT) AS game,
    CAST(updated AS REAL) AS updated
FROM games ORDER BY updated DESC"""


class Stored(NamedTuple):
    id: str
    kind: str
    revision: int  # the number of changes so far
    data: Data


def new_id() -> str:
    return secrets.token_hex(8)


@contextmanager
def reading_game() -> Iterator[None]:
    """What goes wrong in this block is the fault of a stored game, and not of the request."""
    try:
        yield
    except (ValueError, LookupError, TypeError, StopIteration, RecursionError) as error:
        raise Refusal(500, "damaged_game", problem=str(error)[:200]) from None


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path = folder / "games.sqlite3"
        try:
            with self._transaction() as database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version not in (0, _VERSION):
                    raise OSError(
                        f"{self._path} is of version {version}, and this release reads {_VERSION}"
                    )
                database.execute(_SCHEMA)
                database.execute(f"PRAGMA user_version = {_VERSION}")
        except Refusal as refusal:
            raise OSError(f"{self._path}: {refusal.facts['problem']}") from None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path)) as database, database:
                database.text_factory = partial(bytes.decode, errors="replace")
                yield database
        except sqlite3.Error as error:
            raise Refusal(500, "cannot_store", problem=str(error)) from None

    def listing(self) -> list[Data]:
        with self._transaction() as database:
            database.row_factory = sqlite3.Row
            return [dict(row) for row in database.execute(_LISTING)]

    def add(self, id: str, kind: str, game: str, data: Data) -> Stored:
        stored = Stored(id, kind, 0, data)
        with self._transaction() as database:
            added = database.execute(
                "INSERT INTO games SELECT ?, ?, ?, 0, ?, ? WHERE (SELECT count(*) FROM games) < ?",
                (stored.id, kind, game, time(), json.dumps(data), MOST_GAMES),
            ).rowcount
        if not added:
            raise Refusal(409, "too_many_games", most=MOST_GAMES)
        return stored

    def get(self, id: str) -> Stored:
        with self._transaction() as database:
            query = "SELECT kind, revision, data FROM games WHERE id = ?"
            row = database.execute(query, (id,)).fetchone()
        if row is None:
            raise Refusal(404, "no_such_game")
        with reading_game():
            return Stored(id, row[0], index(row[1]), json.loads(row[2]))

    def replace(self, old: Stored, data: Data) -> Stored:
        """Of two changes to one revision, only the first is kept."""
        with self._transaction() as database:
            changed = database.execute(
                "UPDATE games SET revision = revision + 1, updated = ?, data = ? "
                "WHERE id = ? AND revision = ?",
                (time(), json.dumps(data), old.id, old.revision),
            ).rowcount
        if not changed:
            raise Refusal(409, "game_changed")
        return old._replace(revision=old.revision + 1, data=data)

    def delete(self, id: str) -> None:
        with self._transaction() as database:
            if not database.execute("DELETE FROM games WHERE id = ?", (id,)).rowcount:
                raise Refusal(404, "no_such_game")
