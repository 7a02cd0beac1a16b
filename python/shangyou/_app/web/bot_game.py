"""A person against bots. While a round lasts, what is described comes from the person's view."""

import secrets
from random import Random

import shangyou as sy
from shangyou._app.web.bodies import Body, Bots, Data, Deal, NewGame, Seat
from shangyou._app.web.forms import game_of, log_form, move_form, scene_form
from shangyou._app.web.replies import Refusal
from shangyou._app.web.results import round_result
from shangyou._app.web.rules import accepts, whole_deck
from shangyou._catalogue import word
from shangyou._pictures.bidding import must_pass, needs_no_asking
from shangyou._pictures.log import Log
from shangyou._pictures.phrases import PERSON, bot_name, seat_names
from shangyou._pictures.scene import Scene, table, table_after


class _Kept(Body):
    """The shape of what is stored."""

    record: Data
    seat: Seat
    bots: Bots
    hide_counts: bool
    seed: str
    rounds_seen: int


class BotGame:
    """A match gets decks and no seed, so the record of a round tells nothing of the next."""

    KIND = "bots"

    def __init__(self, data: Data) -> None:
        _Kept.model_validate(data)
        self._data = data
        self._seat: int = data["seat"]
        self._rounds_seen: int = data["rounds_seen"]
        record: sy.Record = sy.from_dict(data["record"] | {"kind": "record"})
        record.start.view(self._seat)  # refuses a bad seat
        self._names = record.names
        self._stages, self._moves = record.states(), [*record.moves]
        self._log = self._log_of_round()
        self._steps: list[Scene] = []

    @classmethod
    def start(cls, asked: NewGame) -> "BotGame":
        game = game_of(asked)
        game.deal(0).view(asked.seat)  # refuses a bad seat
        seed = secrets.randbits(63) if asked.seed is None else asked.seed
        whole = accepts(lambda: sy.Match(game)) if asked.match is None else asked.match
        start: sy.State | sy.Match = game.deal(seed)
        if whole:
            start = sy.Match(game, first=Random(seed).randrange(game.players))
        names = [bot_name(asked.bots)] * game.players
        names[asked.seat] = asked.name or PERSON
        made = cls(
            {
                "record": sy.Record(start, (), names).to_dict(),
                "seat": asked.seat,
                "bots": asked.bots,
                "hide_counts": asked.hide_counts,
                "seed": str(seed),
                "rounds_seen": 0,
            }
        )
        made.play_on()
        return made

    def data(self) -> Data:
        return self._data | {"record": self._record().to_dict(), "rounds_seen": self._rounds_seen}

    @property
    def game(self) -> sy.Game:
        return self._now.game

    @property
    def _now(self) -> sy.State | sy.Match:
        return self._stages[-1]

    @property
    def _round_is_over(self) -> bool:
        now = self._now
        return now.is_over or (isinstance(now, sy.Match) and now.rounds > self._rounds_seen)

    @property
    def _has_record(self) -> bool:
        now = self._now
        return now.is_over or (isinstance(now, sy.Match) and now.rounds > 0)

    def _record(self) -> sy.Record:
        if isinstance(self._now, sy.Match):
            return sy.Record(self._now, (), self._names)
        return sy.Record(self._stages[0], self._moves, self._names)

    def _start_of_round(self, rounds: int) -> int:
        """The number of moves that it took to finish so many rounds."""
        return next(
            at
            for at, stage in enumerate(self._stages)
            if not isinstance(stage, sy.Match) or stage.rounds == rounds
        )

    def _log_of_round(self) -> Log:
        first = self._start_of_round(self._rounds_seen)
        return Log(self._seat).extend(self._stages[first:], self._moves[first:])

    def view(self) -> sy.View | sy.OpeningView:
        if self._round_is_over:
            raise Refusal(409, "round_over")
        return self._view_of(self._seat)

    def _view_of(self, seat: int) -> sy.View | sy.OpeningView:
        source = self._now if isinstance(self._now, sy.Match) else self._record()
        view: sy.View | sy.OpeningView = source.view(seat)
        return view

    def move(self, given: str) -> None:
        if self._round_is_over:
            raise Refusal(409, "round_over")
        self._make(given)
        self.play_on()

    def _last_decision(self) -> int | None:
        """The index of the latest move that the person was asked for."""
        for at in reversed(range(len(self._moves))):
            if self._stages[at].turn == self._seat and not needs_no_asking(self._stages[: at + 1]):
                return at
        return None

    def undo(self) -> None:
        if (at := self._last_decision()) is None:
            raise Refusal(409, "nothing_to_undo")
        del self._stages[at + 1 :], self._moves[at:]
        self._rounds_seen = self._now.rounds if isinstance(self._now, sy.Match) else 0
        self._log = self._log_of_round()

    def next_round(self, deal: Deal | None) -> None:
        if not self._round_is_over:
            raise Refusal(409, "round_not_over")
        if self._now.is_over:
            raise sy.Error("the game is over", code="game_over")
        if deal is not None:
            raise sy.Error("the server deals this game", code="bad_argument", argument="deal")
        self._rounds_seen += 1
        self._log = Log(self._seat)
        self.play_on()

    def play_on(self) -> None:
        """Until the person must decide, or the round is over."""
        while not self._round_is_over:
            now = self._now
            if isinstance(now, sy.Match) and now.phase == "dealing":
                self._stages[-1] = self._dealt(now)
            elif now.turn != self._seat:
                view = self._view_of(now.turn)
                self._make(sy.choose(view, self._data["bots"], seed=len(self._moves)))
            elif now.is_legal("pass") and needs_no_asking(self._stages):
                self._make("pass")
            else:
                return

    def _dealt(self, match: sy.Match) -> sy.Match:
        deck, shuffler = whole_deck(match.game), Random(f"{self._data['seed']}/{len(match.decks)}")
        while True:
            shuffler.shuffle(deck)
            try:
                return match.after_deal(deck)
            except sy.Error as error:
                if error.code != "needs_redeal":
                    raise

    def _make(self, given: str | sy.Move) -> None:
        before = self._now
        after = before.after(given)
        move = (after if isinstance(after, sy.Match) else sy.Record(before, [given])).moves[-1]
        self._stages.append(after)
        self._moves.append(move)
        if self._log.add(before, move, after):
            self._steps.append(self._scene())

    def _scene(self) -> Scene:
        now, names = self._now, seat_names(self.game.players, self._names)
        if self._round_is_over:
            scene = table_after(self._stages[-2], now, names, self._log.latest)
            return scene._replace(bottom=self._seat)
        return table(
            now.view(self._seat),
            names,
            self._log.latest,
            seats=now.seats if isinstance(now, sy.Match) else (),
            hide_counts=self._data["hide_counts"],
        )

    def _result(self) -> list[str]:
        before, now = self._stages[-2:]
        payoff = now.payoffs[self._seat] if now.is_over else None
        if not isinstance(now, sy.Match):
            assert not isinstance(before, sy.Match)
            return round_result(before, now, payoff, None)
        assert isinstance(before, sy.Match) and before.state and now.last_round
        if now.score is None or payoff is None:
            return round_result(before.state, now.last_round, payoff, now.score)
        verdict = word("round.you_win" if payoff > 0 else "round.you_lose")
        return [*round_result(before.state, now.last_round, None, now.score), verdict]

    def describe(self) -> Data:
        now, names = self._now, seat_names(self.game.players, self._names)
        found = {
            "seat": self._seat,
            "table": scene_form(self._scene()),
            "steps": [*map(scene_form, self._steps)],
            "log": log_form(self._log.groups, names, numbered=False),
            "levels": now.score.levels if isinstance(now, sy.Match) and now.score else None,
            "can_undo": self._last_decision() is not None,
            "has_record": self._has_record,
        }
        if self._round_is_over:
            phase = "over" if now.is_over else "round_over"
            return found | {"phase": phase, "turn": None, "result": self._result()}
        view = self.view()
        phase = view.phase if isinstance(view, sy.OpeningView) else "playing"
        bids = view.legal_moves() if phase in ("bidding", "naming") else []
        return found | {
            "phase": phase,
            "turn": self._seat,
            "can_pass": view.is_legal("pass"),
            "bids": [move_form(bid, view) for bid in bids],
            "view": None if self._data["hide_counts"] else view.to_dict(),
        }

    def record_text(self, _: int | None) -> str:
        """The rounds that are over. An unfinished one would show the other hands."""
        now = self._now
        if not self._has_record:
            raise Refusal(409, "round_not_over")
        if not isinstance(now, sy.Match):
            return self._record().to_text()
        data = self._record().to_dict()
        if not now.is_over:
            ended = self._start_of_round(now.rounds)
            del data["match"]["decks"][now.rounds :], data["moves"][ended:]
        # A record shows every hand, so its reader is spared the passes that only hid them.
        if data["match"].pop("open_bidding", False):
            made = zip(self._stages, data["moves"], strict=False)
            data["moves"] = [move for stage, move in made if not must_pass(stage)]
        record: sy.Record = sy.from_dict(data)
        return record.to_text()
