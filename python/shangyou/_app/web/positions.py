"""The position that a request names, and its table with every hand open."""

from itertools import pairwise

import shangyou as sy
from shangyou._app.web import bodies, forms
from shangyou._app.web.bodies import Data
from shangyou._catalogue import sit_at
from shangyou._games import checked_seat
from shangyou._pictures.log import Log
from shangyou._pictures.phrases import person_in, seat_names, with_cards
from shangyou._pictures.scene import table_after


def record_of(body: bodies.Position) -> sy.Record:
    """It also seats the reader, who is at seat 0 for any fault in the cards."""
    if body.position.get("kind") in ("state", "record"):
        rules = {
            key: body.position[key]
            for key in ("shangyou", "game", "options")
            if key in body.position
        }
        sit_at(0, forms.read(rules | {"kind": "game"}, "game").sides)
    value = forms.read(body.position, "state", "record", "match")
    if isinstance(value, sy.Record) and isinstance(value.start, sy.State):
        with_cards(value.start)
    record = value if isinstance(value, sy.Record) else sy.Record(value)
    sit_at(viewer_of(record, body.viewer), record.start.game.sides)
    if body.at is None:
        return record
    revokes = [index for index in record.revokes if index < body.at]
    return sy.Record(record.start, record.moves[: body.at], record.names, revokes)


def viewer_of(record: sy.Record, asked: int | None) -> int:
    return (
        person_in(record.names) if asked is None else checked_seat(asked, record.start.game.players)
    )


def position_form(record: sy.Record, bottom: int) -> Data:
    names, log = seat_names(record.start.game.players, record.names), Log()
    before = now = next(record.iter_matches())
    for before, now in pairwise(record.iter_matches()):
        log.add(before, now)
    state = now.state if isinstance(record.start, sy.Match) else now.state or now.last_round
    this_round = [group for group in log.groups if group.round == log.groups[-1].round]
    return {
        "table": forms.scene_form(table_after(before, now, names, log)._replace(bottom=bottom)),
        "log": forms.log_form(this_round, names),
        "moves": [*map(str, record.moves)],
        "turn": now.turn,
        "can_pass": now.turn is not None and now.is_legal("pass"),
        "state": None if state is None else state.to_dict(),
    }
