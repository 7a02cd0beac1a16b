"""A game played with real cards, round after round."""

import math
from contextlib import suppress
from functools import partial
from typing import Annotated

from pydantic import Field

import shangyou as sy
from shangyou._app.web.bodies import Body, Data, Deal, NewTable, Seat
from shangyou._app.web.forms import (
    game_of,
    levels_form,
    log_form,
    result_form,
    scene_form,
    unseen_form,
)
from shangyou._app.web.real_round import RealRound
from shangyou._app.web.replies import Refusal
from shangyou._catalogue import sit_at, word
from shangyou._errors import in_range, too_large
from shangyou._games import checked_names
from shangyou._pictures.cards import arranged
from shangyou._pictures.log import Log
from shangyou._pictures.phrases import PERSON, scores_text, seat_names
from shangyou._pictures.scene import table
from shangyou._stored.migration import as_played

MOST_ROUNDS = 200


class _Kept(Body):
    """The shape of what is stored."""

    game: Data
    seat: Seat
    names: list[str]
    rounds: Annotated[list[Data], Field(min_length=1)]


def _faults(data: Data, game: sy.Game) -> float:
    """How many rounds have no record under these rules. Only a record checks the others' hands."""
    try:
        rounds = [RealRound(game, data["seat"], each) for each in data["rounds"]]
    except sy.Error:
        return math.inf
    records = []
    for each in rounds:
        with suppress(sy.Error):
            records.append(each.record(()))
    return len(rounds) - len(records)


class RealGame:
    KIND = "real"

    def __init__(self, data: Data) -> None:
        _Kept.model_validate(data)
        self._data = data
        self.game: sy.Game = sy.from_dict(data["game"] | {"kind": "game"})
        if (former := as_played(data["game"]["shangyou"], self.game)) != self.game:
            self.game = min(self.game, former, key=partial(_faults, data))
        self._seat: int = data["seat"]
        self._rounds = [RealRound(self.game, self._seat, each) for each in data["rounds"]]

    @classmethod
    def start(cls, asked: NewTable) -> "RealGame":
        game = game_of(asked)
        sit_at(asked.seat, game.sides)
        first = RealRound.start(game, asked.seat, asked.deal)
        names = asked.names or [PERSON * (seat == asked.seat) for seat in range(game.players)]
        checked_names(names, game.players)
        rounds = [first.data()]
        return cls({"game": game.to_dict(), "seat": asked.seat, "names": names, "rounds": rounds})

    def data(self) -> Data:
        rounds = [each.data() for each in self._rounds]
        return self._data | {"game": self.game.to_dict(), "rounds": rounds}

    def admit(self, secret: str = "", to_join: bool = False) -> None:
        sit_at(self._seat, self.game.sides)

    def view(self) -> sy.View:
        return self._rounds[-1].now

    def move(self, given: str) -> None:
        sit_at(self.view().seat, self.game.sides)  # a fault numbers the seats as the view does
        self._rounds[-1].move(given)
        sit_at(self._seat, self.game.sides)

    def take_back(self) -> None:
        """A round with no move yet is taken back whole, which mends a mistyped hand."""
        if self._rounds[-1].now.history:
            self._rounds[-1].take_back()
        elif len(self._rounds) > 1:
            self._rounds.pop()
        else:
            raise Refusal(409, "nothing_to_undo")

    def reveal(self, hands: list[str]) -> None:
        self._rounds[-1].reveal(hands)

    def next_round(self, deal: Deal | None) -> None:
        """The dealer and the levels follow from the score, unless the deal gives them."""
        last = self._rounds[-1]
        if not last.now.is_over:
            raise Refusal(409, "round_not_over")
        if deal is None:
            raise sy.Error("the next round needs its 'deal'", code="missing_key", key="deal")
        if len(self._rounds) == MOST_ROUNDS:
            raise too_large(f"a table has at most {MOST_ROUNDS} rounds", "rounds", MOST_ROUNDS)
        given = self._next_deal() | deal.model_dump(exclude_unset=True)
        self._rounds.append(RealRound.start(self.game, self._seat, Deal.model_validate(given)))

    def _next_deal(self) -> Data:
        score = self._rounds[-1].score_after()
        return {} if score is None else {"first": score.dealer, "levels": [*score.levels]}

    def _totals(self) -> list[int]:
        payoffs = [each.payoffs() for each in self._rounds if each.now.is_over]
        return [sum(each[seat] for each in payoffs) for seat in range(self.game.players)]

    def summary(self) -> Data:
        last, names = self._rounds[-1], seat_names(self.game.players, self._data["names"])
        score = last.score_after() if last.now.is_over else last.score
        standing = levels_form(score) or scores_text(names, self._totals())
        is_over = bool(score and score.is_over)
        return {"names": names, "standing": standing, "is_over": is_over, "is_shared": False}

    def describe(self) -> Data:
        last, names = self._rounds[-1], seat_names(self.game.players, self._data["names"])
        now = last.now
        log = Log(seats=last.seats).extend(last.stages)
        scene = table(now, names, log.latest, seats=last.seats)
        found = {
            "seat": self._seat,
            "round": len(self._rounds),
            "log": log_form(log.groups, names),
            "unseen": unseen_form(now),
            "levels": last.score and last.score.levels,
            "totals": self._totals(),
            "standing": self.summary()["standing"],
            "can_undo": bool(now.history) or len(self._rounds) > 1,
            "has_record": True,
            "unknown_seats": last.unknown_seats(),
            "view": now.to_dict(),
        }
        if not now.is_over:
            return found | {
                "table": scene_form(scene),
                "phase": "playing",
                "turn": last.seats[now.turn],
                "can_pass": not isinstance(now, sy.ShengjiView) and now.by is not None,
            }
        end, score = now.sample(1)[0], last.score_after()
        if isinstance(end, sy.ShengjiState):
            scene = scene._replace(kitty=arranged(end.kitty, end.order))
        payoff = None if score else last.payoffs()[self._seat]
        return found | {
            "table": scene_form(scene),
            "phase": "over" if score and score.is_over else "round_over",
            "turn": None,
            "levels": score and score.levels,
            "result": result_form(now, score, payoff),
            "next_deal": self._next_deal(),
        }

    def record_text(self, number: int | None) -> str:
        last = len(self._rounds)
        chosen = self._rounds[in_range("round", last if number is None else number, 1, last) - 1]
        warning = f"# {word('web.guessed')}\n" if chosen.unknown_seats() else ""
        return warning + chosen.record(self._data["names"]).to_text()
