"""One round at a real table, as the person who types it in knows it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import shangyou as sy
from shangyou._app.web.bodies import Data, Deal
from shangyou._app.web.replies import Refusal

# Their messages number the seats from the landlord, which the table need not.
_FAULTS_OF_BIDS = ("not_landlords_auction", "not_your_turn", "bid_not_open", "auction_over")


def _seen(text: str) -> Any:
    """A failed throw is typed as TRIED > LED."""
    tried, failed, led = text.replace("＞", ">").partition(">")
    return (tried, led) if failed else text


class RealRound:
    def __init__(self, game: sy.Game, seat: int, data: Data) -> None:
        self.deal = Deal.model_validate(data["deal"])
        self._game, self._typed = game, [*data["moves"]]
        self._leftovers: list[str] | None = data["leftovers"]
        first, players = self.deal.first, game.players
        example = game.deal(0)
        for named in (first, seat, *(bidder for bidder, _ in self.deal.bids or ())):
            example.view(named)  # refuses a bad seat
        # A position's seats start from its landlord.
        shift = first if "landlord" in example.roles else 0
        self.seats = [(shift + step) % players for step in range(players)]
        self.score = self._score()
        self.views: list[sy.View] = [self._first_view(self.seats.index(seat))]
        for text in self._typed:
            self.views.append(self.now.after(_seen(text)))

    @classmethod
    def start(cls, game: sy.Game, seat: int, deal: Deal) -> "RealRound":
        return cls(game, seat, {"deal": deal.model_dump(), "moves": [], "leftovers": None})

    def data(self) -> Data:
        return {"deal": self.deal.model_dump(), "moves": self._typed, "leftovers": self._leftovers}

    @property
    def now(self) -> sy.View:
        return self.views[-1]

    def _score(self) -> sy.Score | None:
        if not isinstance(self._game, sy.ShengjiGame):
            return None
        return sy.Score(self._game, self.deal.first, self.deal.levels or ("2", "2"))

    def _first_view(self, seat: int) -> sy.View:
        game, deal = self._game, self.deal
        if isinstance(game, sy.ShengjiGame):
            assert self.score is not None
            level, hand, buried = self.score.level, game.hand(deal.hand), game.hand(deal.kitty)
            kept = Counter(hand)
            if len(hand) == len(game.deal(0).hands[0]) + len(buried):  # as it was before burying
                kept -= Counter(buried)
            return game.view(
                " ".join(kept.elements()),
                seat,
                level=level,
                trump=deal.trump,
                dealer=deal.first,
                kitty=deal.kitty,
                bids=deal.bids,
            )
        sizes = deal.sizes and deal.sizes[self.seats[0] :] + deal.sizes[: self.seats[0]]
        turn = self.seats.index(deal.first)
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
        self.views.append(self.now.after(_seen(text)))
        self._typed.append(text)

    def undo(self) -> bool:
        if not self._typed:
            return False
        del self._typed[-1], self.views[-1]
        self._leftovers = None
        return True

    @property
    def moves(self) -> list[sy.Move]:
        return [move for _, move in self.now.history]

    @property
    def revokes(self) -> list[int]:
        """The view has read each text, so the word can be nothing but the mark of a revoke."""
        return [at for at, text in enumerate(self._typed) if "revoke" in text.casefold()]

    def end(self) -> sy.State:
        """The position now, with the unseen cards dealt in some possible way."""
        return self.now.sample(1)[0]

    def payoffs(self) -> list[int]:
        """By the table's seats."""
        payoffs = self.end().payoffs
        return [self.deal.stake * payoffs[self.seats.index(at)] for at in range(len(self.seats))]

    def score_after(self) -> sy.Score | None:
        end = self.end()
        return (
            self.score.after(end.points)
            if self.score and isinstance(end, sy.ShengjiState)
            else None
        )

    def unknown_seats(self) -> list[int]:
        """The table's seats whose cards could be others, for all that has been typed in."""
        now = self.now
        holders = [at for at, size in enumerate(now.sizes) if size and at != now.seat]
        told = self._leftovers or any(now.sizes[at] == len(now.unseen) for at in holders)
        return [] if told else sorted(self.seats[at] for at in holders)

    def reveal(self, hands: Sequence[str]) -> None:
        """By the table's seats. One hand may be blank if it takes all the other unseen cards."""
        now, game = self.now, self._game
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
        """Each hand is what it has played and what is left of it."""
        end, first = self.end(), self.views[0]
        hands = [text.split() for text in self._leftovers or [" ".join(h) for h in end.hands]]
        for move, (before, after) in zip(self.moves, pairwise(self.views), strict=True):
            if isinstance(after, sy.ShengjiView) and before.by is None:
                move = after.trick[0]  # which is less, if a throw failed
            hands[before.turn] += move
        keys: Data = {"played": ""}
        if isinstance(first, sy.ShengjiView) and isinstance(end, sy.ShengjiState):
            keys = {
                "level": first.level,
                "trump": first.trump,
                "dealer": first.dealer,
                "kitty": end.kitty,
            }
        keys["shown"] = first.shown
        start = self._game.position([" ".join(hand) for hand in hands], first.turn, **keys)
        seated = [names[seat] for seat in self.seats] if names else ()
        return sy.Record(start, self.moves, seated, self.revokes)
