"""An evening of games that the server deals to one person or several, and to bots."""

import secrets
from collections.abc import Iterable
from random import Random
from typing import Any

from pydantic import Field

import shangyou as sy
from shangyou._app.session import BotSession
from shangyou._app.web.bodies import Body, Bots, Data, Deal, NewGame, Seat, Seating
from shangyou._app.web.company import Company, Wish
from shangyou._app.web.forms import game_of
from shangyou._app.web.replies import Refusal
from shangyou._catalogue import sit_at
from shangyou._errors import bad_argument, in_range, too_large
from shangyou._games import checked_names, checked_seat, description_of
from shangyou._pictures.phrases import PERSON, bot_name

MOST_GAMES = 200  # in an evening
_CARDS_BETWEEN_BIDS = 9
_CHANGES_KEPT = 32


class _Finished(Body):
    record: str
    payoffs: list[int]


class _Kept(Body):
    """The shape of what is stored. Version 1 has none of the keys with defaults."""

    record: Data
    seat: Seat  # the host's
    bots: Bots
    hide_counts: bool
    seed: str
    rounds_seen: int
    lengths: list[int] = Field(default_factory=list)  # in moves, before each of the latest changes
    earlier: list[_Finished] = Field(default_factory=list)
    company: Company = Company()


def _start(
    game: sy.Game, seed: int, whole: bool | None, deals: int, levels: Any
) -> sy.State | sy.Match:
    has_bidding = description_of(game).has_matches
    first = Random(seed).randrange(game.players) if has_bidding else None
    if deals != 1 or levels:
        return sy.Match(game, first=first, deals=deals if deals != 1 else None, levels=levels)
    whole = has_bidding if whole is None else whole
    return sy.Match(game, first=first) if whole else game.deal(seed)


def _deals_ended(stages: Iterable[sy.Match]) -> int:
    """By the moves that led to these stages. Each took a deck."""
    return sum(event.kind in ("score", "redeal") for stage in stages for event in stage.events)


class BotGame(BotSession):
    """It acts for the person at `seat`.

    A match gets decks and no seed, so the record of a round tells nothing of the next.
    """

    KIND = "bots"

    def __init__(self, data: Data) -> None:
        self.kept = kept = _Kept.model_validate(data)
        self.company = kept.company
        super().__init__(sy.from_dict(kept.record | {"kind": "record"}), (), kept.bots)
        self.game = self.now.game
        self.seat = checked_seat(kept.seat, self.game.players)
        self._count_people()
        self.start_of_round(kept.rounds_seen)

    @classmethod
    def start(cls, asked: NewGame) -> "BotGame":
        game = game_of(asked)
        seats = [checked_seat(seat, game.players) for seat in (asked.seat, *asked.guests)]
        company = Company.of(asked.seat, asked.guests)
        if company.people and asked.seed is not None:
            raise bad_argument("a seed would show its chooser the guests' cards", "seed")
        names = ["" if seat in seats else bot_name(asked.bots) for seat in range(game.players)]
        names[asked.seat] = asked.name or ("" if company.people else PERSON)
        seed = secrets.randbits(63) if asked.seed is None else asked.seed
        record = sy.Record(_start(game, seed, asked.match, asked.deals, asked.levels), (), names)
        chosen = asked.model_dump(include={"seat", "bots", "hide_counts"})
        return cls.begun(record, seed, 0, chosen | {"company": company.model_dump()})

    @classmethod
    def going_on(cls, record: sy.Record, bots: Bots) -> "BotGame":
        """The person takes the seat that is to move at the end of the record."""
        *_, now = record.iter_matches()
        if now.turn is None:
            raise sy.Error("the game is over", code="game_over")
        names = [PERSON if seat == now.turn else bot_name(bots) for seat in range(now.game.players)]
        chosen = {"seat": now.turn, "bots": bots, "hide_counts": False}
        return cls.begun(sy.Record(now, (), names), secrets.randbits(63), now.rounds, chosen)

    @classmethod
    def begun(cls, record: sy.Record, seed: int, rounds: int, chosen: Data) -> "BotGame":
        made = cls(chosen | {"record": record.to_dict(), "seed": str(seed), "rounds_seen": rounds})
        sit_at(made.seat, made.game.sides)
        made.begin_change()
        made.play_on()
        return made

    def data(self) -> Data:
        return self.kept.model_dump() | {"record": self.record.to_dict()}

    def admit(self, secret: str, to_join: bool = False) -> None:
        """At a shared table, only a seat's own secret acts for it. An invitation can only join."""
        if self.company.people:
            if (person := self.company.holder_of(secret)) is None:
                raise Refusal(403, "needs_seat")
            if not (person.joined or to_join):
                raise Refusal(403, "needs_joining")
            self.seat = person.seat
        sit_at(self.seat, self.game.sides)

    def _count_people(self) -> None:
        self.people = self.company.present if self.company.people else {self.seat}

    @property
    def round_is_over(self) -> bool:
        return self.now.rounds > self.kept.rounds_seen

    def start_of_round(self, rounds: int) -> int:
        """The number of moves that it took to finish so many rounds."""
        return [stage.rounds for stage in self.stages].index(rounds)

    def view(self) -> sy.View | sy.OpeningView:
        if self.round_is_over:
            raise Refusal(409, "round_over")
        return self.now.view(self.seat)

    @property
    def may_advise(self) -> bool:
        is_allowed = not self.company.people or self.company.may_hint
        return is_allowed and self.now.turn == self.seat and not self.round_is_over

    def begin_change(self) -> None:
        self.kept.lengths = [*self.kept.lengths, len(self.stages) - 1][-_CHANGES_KEPT:]

    def first_move_since(self, changes: int) -> int:
        """The index of the first move that so many of the latest changes made."""
        return min([len(self.stages) - 1, *(self.kept.lengths[-changes:] if changes > 0 else ())])

    def move(self, given: str) -> None:
        self._check_turn()
        self.play(given)
        self.play_on()

    def play(self, move: Any) -> None:
        super().play(move)
        self.company.note_change()

    def _check_turn(self) -> None:
        if self.round_is_over:
            raise Refusal(409, "round_over")
        if self.now.turn != self.seat:
            raise sy.Error("it is not your turn", code="not_to_move")

    @property
    def can_undo(self) -> bool:
        """In company, never past the end of a deal or a redeal, since those showed cards."""
        if (at := self.last_decision(self.seat)) is None:
            return False
        return not self.company.people or not _deals_ended(self.stages[at + 1 :])

    def take_back(self) -> None:
        if not self.can_undo:
            raise Refusal(409, "nothing_to_undo")
        self._wish("undo")

    def ask_for_hint(self) -> None:
        self._check_turn()
        self._wish("hint")

    def next_round(self, deal: Deal | None) -> None:
        if not self.round_is_over:
            raise Refusal(409, "round_not_over")
        if self.now.is_over:
            raise sy.Error("the game is over", code="game_over")
        if deal is not None:
            raise bad_argument("the server deals this game", "deal")
        self._wish("next")

    def play_again(self) -> None:
        if not self.now.is_over:
            raise Refusal(409, "round_not_over")
        if len(self.kept.earlier) + 1 >= MOST_GAMES:
            raise too_large(f"an evening has at most {MOST_GAMES} games", "games", MOST_GAMES)
        self._wish("again")

    def answer(self, agrees: bool) -> None:
        self.company.answer(self.seat, agrees)
        self._grant_agreed()

    def _wish(self, wish: Wish) -> None:
        self.company.ask(wish, self.seat)
        self._grant_agreed()

    def _grant_agreed(self) -> None:
        if (agreed := self.company.take_agreed()) is None:
            return
        self.company.note_change()
        if agreed.wish == "hint":
            self.company.may_hint = True
            return
        if agreed.wish == "undo":
            self.undo(agreed.seat)
        elif agreed.wish == "again":
            self._deal_again()
        self.kept.rounds_seen = self.now.rounds
        self.play_on()

    def _deal_again(self) -> None:
        kept, last, seed = self.kept, self.record.start, secrets.randbits(63)
        kept.earlier.append(_Finished(record=self.record_text(None), payoffs=[*self.now.payoffs]))
        if isinstance(last, sy.Match):
            start = _start(self.game, seed, True, last.deals or 1, last.levels)
        else:
            start = self.game.deal(seed)
        kept.seed, self.stages = str(seed), [*sy.Record(start).iter_matches()]
        kept.lengths[-1] = 0

    def change_seat(self, asked: Seating) -> None:
        """Each names their own seat. The host may hand another's to a bot, but not undo that."""
        seat = self.seat if asked.seat is None else asked.seat
        is_handover = self.seat == self.kept.seat and asked.away and asked.name is None
        if seat != self.seat and not is_handover:
            raise Refusal(403, "not_your_seat")
        self.company.join(self.seat)
        if asked.name is not None:
            names = [*self.names[:seat], asked.name.strip(), *self.names[seat + 1 :]]
            self.names = checked_names(names, self.game.players)
        if asked.away is not None:
            self.company.set_away(seat, asked.away, by=self.seat)
            self._count_people()
            self._grant_agreed()
            self.play_on()

    def asks_person(self, stage: sy.Match) -> bool:
        if self._bids_in_company(stage):
            return stage.turn in self.people and self._is_time_to_bid(stage)
        return super().asks_person(stage)

    def _bids_in_company(self, stage: sy.Match) -> bool:
        return bool(self.company.people) and stage.phase == "naming" and stage.is_legal("pass")

    def _is_time_to_bid(self, stage: sy.Match) -> bool:
        """To stop the deal only for those who can bid would tell the others that they can.

        So it stops at fixed times, for everyone, and the bots bid only then too.
        """
        sizes = [*map(len, stage.hands)]
        is_dealt = min(sizes) == description_of(self.game).hand_sizes[0]
        return is_dealt or sizes[stage.turn] % _CARDS_BETWEEN_BIDS == 0

    def play_on(self) -> None:
        """Until a person must decide, or the round is over."""
        while not self.round_is_over:
            if self.now.phase == "dealing":
                self.stages[-1] = self._dealt(self.now)
            elif self._bids_in_company(self.now) and not self._is_time_to_bid(self.now):
                self.play("pass")
            elif not self.play_unasked():
                return

    def _dealt(self, match: sy.Match) -> sy.Match:
        deck = description_of(self.game).deck
        shuffler = Random(f"{self.kept.seed}/{len(match.decks)}")
        while True:
            shuffler.shuffle(deck)
            try:
                return match.after_deal(deck)
            except sy.Error as error:
                if error.code != "needs_redeal":
                    raise

    def totals(self) -> list[int]:
        """By seat, over the evening so far."""
        now = self.now
        games = [each.payoffs for each in self.kept.earlier]
        games.append([*(now.payoffs if now.is_over else now.totals or [0] * self.game.players)])
        return [*map(sum, zip(*games, strict=True))]

    def record_text(self, number: int | None) -> str:
        """One game of the evening, from 1, or else the latest that has a round to show.

        It has only the rounds that are over. An unfinished one would show the other hands.
        """
        now, data, earlier = self.now, self.record.to_dict(), self.kept.earlier
        latest = len(earlier) + bool(now.rounds)
        if not latest:
            raise Refusal(409, "round_not_over")
        number = in_range("round", latest if number is None else number, 1, latest)
        if number <= len(earlier):
            return earlier[number - 1].record
        if not now.is_over:
            ended = self.start_of_round(now.rounds)
            used = _deals_ended(self.stages[: ended + 1])
            del data["match"].get("decks", [])[used:], data["moves"][ended:]
        # A record shows every hand, so its reader is spared the passes that only hid them.
        if data.get("match", {}).pop("open_bidding", False):
            made = zip(self.stages, data["moves"], strict=False)
            data["moves"] = [move for stage, move in made if not stage.is_idle]
        record: sy.Record = sy.from_dict(data)
        return record.to_text()
