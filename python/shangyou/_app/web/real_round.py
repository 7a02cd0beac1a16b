"""One round at a real table, as the person who types it in knows it."""

from collections import Counter
from collections.abc import Sequence

import shangyou as sy
from shangyou._app.session import Session, seen_move
from shangyou._app.web.bodies import Data, Deal
from shangyou._app.web.replies import Refusal
from shangyou._games import checked_seat, description_of

# Their messages number the seats from the landlord, which the table need not.
_FAULTS_OF_BIDS = ("not_landlords_auction", "not_your_turn", "bid_not_open", "auction_over")


class RealRound(Session[sy.View]):
    def __init__(self, game: sy.Game, seat: int, data: Data) -> None:
        self.deal = deal = Deal.model_validate(data["deal"])
        self._typed: list[str] = [*data["moves"]]
        self._leftovers: list[str] | None = data["leftovers"]
        facts, players = description_of(game), game.players
        for named in (deal.first, seat, *(bidder for bidder, _ in deal.bids or ())):
            checked_seat(named, players)
        # The table's seat for each seat of a view.
        self.seats = [(deal.first * facts.has_landlord + step) % players for step in range(players)]
        self.score = None
        if isinstance(game, sy.ShengjiGame):
            self.score = sy.Score(game, deal.first, deal.levels or sy.Score(game).levels)
        super().__init__([self._first_view(game, self.seats.index(seat))], self.seats)
        for text in self._typed:
            self.play(seen_move(text))

    @classmethod
    def start(cls, game: sy.Game, seat: int, deal: Deal) -> "RealRound":
        return cls(game, seat, {"deal": deal.model_dump(), "moves": [], "leftovers": None})

    def data(self) -> Data:
        return {"deal": self.deal.model_dump(), "moves": self._typed, "leftovers": self._leftovers}

    def _first_view(self, game: sy.Game, seat: int) -> sy.View:
        deal = self.deal
        if isinstance(game, sy.ShengjiGame):
            assert self.score is not None
            hand, buried = game.hand(deal.hand), game.hand(deal.kitty)
            kept = Counter(hand)
            if len(hand) == description_of(game).hand_sizes[seat] + len(buried):  # before burying
                kept -= Counter(buried)
            told = deal.model_dump(include={"trump", "kitty", "bids"})
            return game.view(
                kept.elements(), seat, level=self.score.level, dealer=deal.first, **told
            )
        sizes = deal.sizes and deal.sizes[self.seats[0] :] + deal.sizes[: self.seats[0]]
        turn = self.seats.index(deal.first)
        if isinstance(game, sy.GuandanGame):
            return game.view(deal.hand, seat, turn=turn, sizes=sizes or None, level=deal.level)
        bids = [(self.seats.index(bidder), bid) for bidder, bid in deal.bids or ()]
        try:
            return game.view(
                deal.hand, seat, turn=turn, sizes=sizes or None, shown=deal.shown, bids=bids or None
            )
        except sy.Error as error:
            if error.code in _FAULTS_OF_BIDS:
                raise Refusal(400, "wrong_bids", seat=deal.first) from None
            raise

    def move(self, text: str) -> None:
        self.play(seen_move(text))
        self._typed.append(text)

    def take_back(self) -> None:
        self.undo()
        self._typed.pop()
        self._leftovers = None

    def payoffs(self) -> list[int]:
        """By the table's seats."""
        payoffs = self.now.sample(1)[0].payoffs
        return [self.deal.stake * payoffs[self.seats.index(at)] for at in range(len(self.seats))]

    def score_after(self) -> sy.Score | None:
        """Once the round is over. Its last event is the score."""
        return self.score and self.score.after(self.now.events[-1].number)

    def unknown_seats(self) -> list[int]:
        """The table's seats whose cards could be others, for all that has been typed in."""
        now = self.now
        holders = [at for at, size in enumerate(now.sizes) if size and at != now.seat]
        told = self._leftovers or any(now.sizes[at] == len(now.unseen) for at in holders)
        return [] if told else sorted(self.seats[at] for at in holders)

    def reveal(self, hands: Sequence[str]) -> None:
        """By the table's seats. One hand may be blank if it takes all the other unseen cards."""
        now, game = self.now, self.now.game
        if not now.is_over:
            raise Refusal(409, "round_not_over")
        sizes = [now.sizes[self.seats.index(at)] for at in range(game.players)]
        wrong = Refusal(400, "wrong_leftovers", sizes=", ".join(map(str, sizes)))
        if len(hands) != game.players:
            raise wrong
        held = [Counter(game.hand(hands[seat])) for seat in self.seats]
        held[now.seat] = Counter()
        rest = Counter(now.unseen)
        for hand in held:
            rest.subtract(hand)
        held[now.seat] = Counter(now.hand)
        blank = [at for at, size in enumerate(now.sizes) if size and not held[at]]
        if len(blank) == 1:
            held[blank[0]] = +rest
        if -rest or tuple(hand.total() for hand in held) != now.sizes:
            raise wrong
        self._leftovers = [" ".join(hand.elements()) for hand in held]
        self.record(())  # refuses hands that could not have made the moves

    def record(self, names: Sequence[str]) -> sy.Record:
        view = self.now
        for seat, hand in enumerate(self._leftovers or ()):
            if seat != view.seat:
                view = view.knowing(seat, holds=hand)
        return sy.Record.from_view(view, [names[seat] for seat in self.seats] if names else ())
