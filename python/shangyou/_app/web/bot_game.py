"""A person against bots. While a round lasts, what is described comes from the person's view."""

import secrets
from random import Random
from typing import Any

import shangyou as sy
from shangyou._app.session import BotSession
from shangyou._app.web.bodies import Body, Bots, Data, Deal, NewGame, Seat
from shangyou._app.web.forms import game_of, log_form, move_form, result_form, scene_form
from shangyou._app.web.replies import Refusal
from shangyou._catalogue import word
from shangyou._errors import bad_argument
from shangyou._games import checked_seat, description_of
from shangyou._pictures.log import Log
from shangyou._pictures.phrases import PERSON, bot_name, score_of, seat_names, totals_text
from shangyou._pictures.scene import Scene, table, table_after


class _Kept(Body):
    """The shape of what is stored."""

    record: Data
    seat: Seat
    bots: Bots
    hide_counts: bool
    seed: str
    rounds_seen: int


def _start(game: sy.Game, seed: int, asked: NewGame) -> sy.State | sy.Match:
    has_bidding = description_of(game).has_matches
    first = Random(seed).randrange(game.players) if has_bidding else None
    if asked.deals != 1:
        return sy.Match(game, first=first, deals=asked.deals)
    whole = has_bidding if asked.match is None else asked.match
    return sy.Match(game, first=first) if whole else game.deal(seed)


class BotGame(BotSession):
    """A match gets decks and no seed, so the record of a round tells nothing of the next."""

    KIND = "bots"

    def __init__(self, data: Data) -> None:
        self._kept = kept = _Kept.model_validate(data)
        super().__init__(sy.from_dict(kept.record | {"kind": "record"}), {kept.seat}, kept.bots)
        self.game = self.now.game
        self._seat = checked_seat(kept.seat, self.game.players)
        self._names = seat_names(self.game.players, self.names)
        self._steps: list[Scene] = []
        self._watch_round(kept.rounds_seen)

    @classmethod
    def start(cls, asked: NewGame) -> "BotGame":
        game = game_of(asked)
        names = [bot_name(asked.bots)] * game.players
        names[checked_seat(asked.seat, game.players)] = asked.name or PERSON
        seed = secrets.randbits(63) if asked.seed is None else asked.seed
        record = sy.Record(_start(game, seed, asked), (), names).to_dict()
        chosen = asked.model_dump(include={"seat", "bots", "hide_counts"})
        made = cls(chosen | {"record": record, "seed": str(seed), "rounds_seen": 0})
        made.play_on()
        return made

    def data(self) -> Data:
        return self._kept.model_dump() | {"record": self.record.to_dict()}

    @property
    def _round_is_over(self) -> bool:
        return self.now.rounds > self._kept.rounds_seen

    def _start_of_round(self, rounds: int) -> int:
        """The number of moves that it took to finish so many rounds."""
        return [stage.rounds for stage in self.stages].index(rounds)

    def _watch_round(self, rounds: int) -> None:
        """The person has gone on from so many rounds, and the log has the next."""
        self._kept.rounds_seen = rounds
        self._log = Log(self._seat).extend(self.stages[self._start_of_round(rounds) :])

    def view(self) -> sy.View | sy.OpeningView:
        if self._round_is_over:
            raise Refusal(409, "round_over")
        return self.now.view(self._seat)

    def move(self, given: str) -> None:
        if self._round_is_over:
            raise Refusal(409, "round_over")
        self.play(given)
        self.play_on()

    def play(self, move: Any) -> None:
        super().play(move)
        if self._log.add(*self.stages[-2:]):
            self._steps.append(self._scene())

    def take_back(self) -> None:
        if self.undo() is None:
            raise Refusal(409, "nothing_to_undo")
        self._watch_round(self.now.rounds)

    def next_round(self, deal: Deal | None) -> None:
        if not self._round_is_over:
            raise Refusal(409, "round_not_over")
        if self.now.is_over:
            raise sy.Error("the game is over", code="game_over")
        if deal is not None:
            raise bad_argument("the server deals this game", "deal")
        self._watch_round(self.now.rounds)
        self.play_on()

    def play_on(self) -> None:
        """Until the person must decide, or the round is over."""
        while not self._round_is_over:
            if self.now.phase == "dealing":
                self.stages[-1] = self._dealt(self.now)
            elif not self.play_unasked():
                return

    def _dealt(self, match: sy.Match) -> sy.Match:
        deck = description_of(self.game).deck
        shuffler = Random(f"{self._kept.seed}/{len(match.decks)}")
        while True:
            shuffler.shuffle(deck)
            try:
                return match.after_deal(deck)
            except sy.Error as error:
                if error.code != "needs_redeal":
                    raise

    def _scene(self) -> Scene:
        now, names, hidden = self.now, self._names, self._kept.hide_counts
        if self._round_is_over:
            return table_after(self.stages[-2], now, names, self._log)._replace(bottom=self._seat)
        return table(self.view(), names, self._log.latest, seats=now.seats, hide_counts=hidden)

    def describe(self) -> Data:
        now = self.now
        found = {
            "seat": self._seat,
            "table": scene_form(self._scene()),
            "steps": [*map(scene_form, self._steps)],
            "log": log_form(self._log.groups, self._names, numbered=False),
            "levels": now.levels,
            "can_undo": self.last_decision() is not None,
            "has_record": now.rounds > 0,
        }
        if self._round_is_over:
            payoff = now.payoffs[self._seat] if now.is_over else None
            result = result_form(now, score_of(now), payoff)
            if (now.deals or 1) > 1:
                result.append(word("round.totals", scores=totals_text(now.totals)))
            phase = "over" if now.is_over else "round_over"
            return found | {"phase": phase, "turn": None, "result": result}
        view = self.view()
        bids = view.legal_moves() if now.phase in ("bidding", "naming") else []
        return found | {
            "phase": now.phase,
            "turn": self._seat,
            "can_pass": view.is_legal("pass"),
            "bids": [move_form(bid, view) for bid in bids],
            "view": None if self._kept.hide_counts else view.to_dict(),
        }

    def record_text(self, _: int | None) -> str:
        """The rounds that are over. An unfinished one would show the other hands."""
        now, data = self.now, self.record.to_dict()
        if not now.rounds:
            raise Refusal(409, "round_not_over")
        if not now.is_over:
            ended = self._start_of_round(now.rounds)
            del data["match"]["decks"][now.rounds :], data["moves"][ended:]
        # A record shows every hand, so its reader is spared the passes that only hid them.
        if data.get("match", {}).pop("open_bidding", False):
            made = zip(self.stages, data["moves"], strict=False)
            data["moves"] = [move for stage, move in made if not stage.is_idle]
        record: sy.Record = sy.from_dict(data)
        return record.to_text()
