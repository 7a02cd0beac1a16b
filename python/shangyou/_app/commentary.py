"""A match's events as sentences, for the terminal and for the page."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple, cast

import shangyou as sy
from shangyou._catalogue import name_of, word
from shangyou._pictures.cards import order_of
from shangyou._pictures.phrases import reading_text


class Remark(NamedTuple):
    """An entry of the catalogue. A `surprise` is one that the table itself would not show."""

    key: str
    facts: dict[str, object]
    tone: Literal["quiet", "plain", "result", "surprise"] = "plain"


def remarks(
    now: sy.Match, viewer: int, shown: Callable[[Iterable[str]], object]
) -> Iterator[Remark]:
    """The last move and what came of it, short of the score. `shown` writes cards."""
    events = {event.kind: event for event in now.events_seen_by(viewer)}
    for kind, seat, move, number, phase, _ in now.events_seen_by(viewer):
        if kind == "bid" and len(move):
            yield Remark("play.names", {"seat": seat, "cards": shown(move)})
        elif kind == "bid":
            said = "no_trump" if phase == "naming" else "points" if str(move).isdigit() else move
            yield Remark(f"play.said.{said}", {"seat": seat, "bid": move})
        elif kind == "redeal":
            yield Remark("play.redeal", {}, "surprise")
        elif kind == "landlord":
            cards = shown(cast(sy.ClimbingState, now.state).shown)
            yield Remark("play.landlord", {"seat": seat, "stake": number, "cards": cards}, "result")
        elif kind == "bury":
            yield Remark("play.buries", {"seat": seat, "cards": word("cards", count=number)})
        elif kind == "choose":
            yield Remark("play.choose", {"seat": seat}, "result")
        elif kind == "resist":
            cards = shown(now.game.hand("R" * number))
            yield Remark("play.resist", {"seat": seat, "cards": cards}, "surprise")
        elif kind in ("tribute", "return"):
            facts = {"seat": seat, "cards": shown(move), "other": number}
            yield Remark(f"play.{kind}", facts, "surprise")
        elif kind == "play" and (failed := events.get("failed_throw")):
            facts = {"seat": seat, "cards": shown(move), "led": shown(failed.move)}
            yield Remark("play.throw_fails", facts, "surprise")
        elif kind == "play" and not len(move):
            yield Remark("play.passes", {"seat": seat}, "quiet")
        elif kind == "play" and isinstance(move, sy.ShengjiMove):
            yield Remark("play.plays", {"seat": seat, "cards": shown(move)})
        elif kind == "play":
            order = order_of(now.last_round if "score" in events else now.state)
            pattern = reading_text(move, order) or name_of("pattern", move.pattern)
            facts = {"seat": seat, "cards": shown(move), "pattern": pattern}
            yield Remark("play.plays_pattern", facts)
        elif kind == "bonus":
            yield Remark("play.bonus", {"seat": seat, "points": number}, "surprise")
        elif kind == "out":
            yield Remark("play.is_out", {"seat": seat, "place": number}, "result")
        elif kind == "announce":
            facts = {"seat": seat, "cards": word("cards", count=number)}
            yield Remark("play.announces", facts, "surprise")
        elif kind == "trick" and isinstance(now.game, sy.ShengjiGame) and "score" not in events:
            key = "play.takes_points" if "points" in events else "play.takes"
            yield Remark(key, {"seat": seat, "points": number}, "result")
