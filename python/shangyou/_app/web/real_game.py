"""A game played with real cards, round after round."""

import math
from functools import partial
from typing import Annotated

from pydantic import Field

import shangyou as sy
from shangyou._app.web.bodies import Body, Data, Deal, NewTable, Seat
from shangyou._app.web.forms import cards_form, game_of, log_form, order_of, scene_form
from shangyou._app.web.real_round import RealRound
from shangyou._app.web.replies import Refusal
from shangyou._app.web.results import round_result
from shangyou._app.web.rules import accepts
from shangyou._catalogue import word
from shangyou._pictures.cards import arranged
from shangyou._pictures.log import Log
from shangyou._pictures.phrases import PERSON, seat_names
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
    return sum(not accepts(partial(each.record, ())) for each in rounds)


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
        first = RealRound.start(game, asked.seat, asked.deal)
        names = asked.names or [PERSON * (seat == asked.seat) for seat in range(game.players)]
        sy.Record(game.deal(0), (), names)  # refuses bad names
        rounds = [first.data()]
        return cls({"game": game.to_dict(), "seat": asked.seat, "names": names, "rounds": rounds})

    def data(self) -> Data:
        rounds = [each.data() for each in self._rounds]
        return self._data | {"game": self.game.to_dict(), "rounds": rounds}

    def view(self) -> sy.View:
        return self._rounds[-1].now

    def move(self, given: str) -> None:
        self._rounds[-1].move(given)

    def undo(self) -> None:
        """A round with no move yet is taken back whole, which mends a mistyped hand."""
        if not self._rounds[-1].undo():
            if len(self._rounds) == 1:
                raise Refusal(409, "nothing_to_undo")
            self._rounds.pop()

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
            raise sy.Error(
                f"a table has at most {MOST_ROUNDS} rounds",
                code="too_large",
                argument="rounds",
                most=MOST_ROUNDS,
            )
        given = self._next_deal() | deal.model_dump(exclude_unset=True)
        self._rounds.append(RealRound.start(self.game, self._seat, Deal.model_validate(given)))

    def _next_deal(self) -> Data:
        score = self._rounds[-1].score_after()
        return {} if score is None else {"first": score.dealer, "levels": [*score.levels]}

    def describe(self) -> Data:
        last, names = self._rounds[-1], seat_names(self.game.players, self._data["names"])
        now = last.now
        log = Log(seats=last.seats).extend(last.views, last.moves, last.revokes)
        scene = table(now, names, log.latest, seats=last.seats)
        payoffs = [each.payoffs() for each in self._rounds if each.now.is_over]
        found = {
            "seat": self._seat,
            "round": len(self._rounds),
            "log": log_form(log.groups, names),
            "unseen": cards_form(arranged(now.unseen, order_of(now))),
            "levels": last.score and last.score.levels,
            "totals": [sum(each[seat] for each in payoffs) for seat in range(len(names))],
            "can_undo": bool(last.moves) or len(self._rounds) > 1,
            "has_record": True,
            "unknown_seats": last.unknown_seats(),
            "view": now.to_dict(),
        }
        if not now.is_over:
            return found | {
                "table": scene_form(scene),
                "phase": "playing",
                "turn": last.seats[now.turn],
                "can_pass": isinstance(now, sy.ClimbingView) and now.by is not None,
            }
        end, score = last.end(), last.score_after()
        if isinstance(end, sy.ShengjiState):
            scene = scene._replace(kitty=arranged(end.kitty, end.order))
        payoff = None if score else last.payoffs()[self._seat]
        return found | {
            "table": scene_form(scene),
            "phase": "over" if score and score.is_over else "round_over",
            "turn": None,
            "levels": score and score.levels,
            "result": round_result(last.views[-2], end, payoff, score),
            "next_deal": self._next_deal(),
        }

    def record_text(self, number: int | None) -> str:
        if number is not None and not 1 <= number <= len(self._rounds):
            raise sy.Error(
                f"round must be from 1 to {len(self._rounds)}, not {number}",
                code="out_of_range",
                argument="round",
                low=1,
                high=len(self._rounds),
                value=number,
            )
        chosen = self._rounds[-1 if number is None else number - 1]
        warning = f"# {word('web.guessed')}\n" if chosen.unknown_seats() else ""
        return warning + chosen.record(self._data["names"]).to_text()
