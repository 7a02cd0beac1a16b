"""A whole match: Dou Dizhu from its auction, or Sheng Ji round after round."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from inspect import signature
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeAlias

from shangyou import _core, _pickling
from shangyou._games import Cards, Game, MaybeNone, Move, require, settle_jokers
from shangyou._records.score import Score

_Deck: TypeAlias = Cards | Iterable[Cards]
_Inside: TypeAlias = _core.ClimbingMatch | _core.ShengjiMatch
_OfItsGame: TypeAlias = Any  # a state, view, hand or move, whose class follows the game


@dataclass(frozen=True, init=False, repr=False)
class Match:
    """A match at one of its decisions. It is its arguments and its moves, and nothing more.

    Each deal takes the next of `decks`, or else a shuffle of `seed`. With neither, the match waits
    for `after_deal`. `first` is the seat that speaks first. `levels`, `dealer` and `open_bidding`
    are Sheng Ji's. Where trump is bid for, bidding is open by default: every seat has a turn for
    each card. With False, a seat that cannot bid is skipped, so the turns show who can.
    """

    game: _OfItsGame
    seed: int | MaybeNone
    index: int
    decks: tuple[str | tuple[str, ...], ...]
    _setup: tuple[tuple[str, Any], ...]  # the other keywords, as they are stored
    _now: _Inside = field(compare=False)
    # A tuple a round, so that a move does not copy those of earlier rounds.
    _moves: tuple[tuple[Move, ...], ...]
    _revokes: tuple[int, ...] = ()  # indexes in `moves`

    def __init__(
        self,
        game: Game,
        seed: int | None = None,
        index: int = 0,
        *,
        decks: Iterable[_Deck] = (),
        first: int | None = None,
        levels: Iterable[str | int] | None = None,
        dealer: int | None = None,
        open_bidding: bool | None = None,
    ) -> None:
        require(game, Game, "a game from sy.game()")
        if open_bidding is None:
            open_bidding = game.options.get("declare") == "bid"
        require(open_bidding, bool, "True or False for open_bidding")
        now, texts = _core.match_state(
            game, seed, index, decks, first, levels, dealer, open_bidding
        )
        seats = {"first": first, "dealer": dealer}
        setup: dict[str, Any] = {
            name: operator.index(seat) for name, seat in seats.items() if seat is not None
        }
        if now.score is not None and now.score.levels != Score(game).levels:
            setup["levels"] = now.score.levels
        if open_bidding:
            setup["open_bidding"] = True
        vars(self).update(
            game=game,
            seed=None if seed is None else int(seed),
            index=int(index),
            decks=texts,
            _setup=tuple(setup.items()),
            _now=now,
            _moves=((),),
        )

    @property
    def phase(self) -> str:
        """What is being decided: "bidding", "naming", "burying" or "playing".

        It is "dealing" while the match waits for a deck, and at the end "over".
        """
        return self._now.phase

    @property
    def turn(self) -> int | MaybeNone:
        """The seat that decides, or None while the match waits for a deck and once it is over."""
        return self._now.turn

    @property
    def is_over(self) -> bool:
        """Whether a side has won the match."""
        return self._now.is_over

    @property
    def hands(self) -> tuple[_OfItsGame, ...]:
        """The cards that each seat holds. A dealer's include the kitty while it is burying."""
        return self._now.hands

    @property
    def roles(self) -> tuple[str | None, ...]:
        """Each seat's role, as in a state, or None until there is a landlord or a dealer."""
        return self._now.roles

    @property
    def seats(self) -> tuple[int, ...]:
        """The match's seat for each seat of `state` and its views, which start at a landlord."""
        return self._now.seats

    @property
    def bid(self) -> tuple[int, _OfItsGame] | None:
        """The seat with the best bid of this deal so far, and that bid."""
        return self._now.bid

    @property
    def payoffs(self) -> tuple[int, ...] | MaybeNone:
        """Once it is over, what each seat won or lost: stakes, or in Sheng Ji 1 or -1."""
        return self._now.payoffs

    @property
    def landlord(self) -> int | MaybeNone:
        """Dou Dizhu: the seat that won the auction, or None until one has."""
        return self._now.landlord

    @property
    def stake(self) -> int | MaybeNone:
        """Dou Dizhu: the starting stake, which is 0 until a seat bids."""
        return self._now.stake

    @property
    def dealer(self) -> int | MaybeNone:
        """Sheng Ji: the round's dealer. The first round may have none until trump is named."""
        return self._now.dealer

    @property
    def trump(self) -> str | None:
        """Sheng Ji: the suit named so far, if any."""
        return self._now.trump

    @property
    def score(self) -> Score | MaybeNone:
        """Sheng Ji: the levels and the dealer after the finished rounds."""
        score = self._now.score
        return None if score is None else Score(self.game)._at(score)

    @property
    def state(self) -> _OfItsGame | None:
        """The position, while cards are being played."""
        return self._now.state

    @property
    def last_round(self) -> _OfItsGame | None:
        """The final position of the latest finished round."""
        return self._now.last_round

    @property
    def rounds(self) -> int:
        """The number of finished rounds."""
        return self._now.rounds

    @property
    def moves(self) -> tuple[_OfItsGame, ...]:
        """Every move so far."""
        return tuple(chain.from_iterable(self._moves))

    def _last_move(self) -> Move:
        return (self._moves[-1] or self._moves[-2])[-1]

    def view(self, seat: int) -> _OfItsGame:
        """What this seat knows of the round, with its history. Once over, of the last round."""
        return self._now.view(seat)

    def _decision(self) -> Any:
        """What lists the legal moves. If no seat is to move, no view has any."""
        return self.state or self.view(self.turn or 0)

    def legal_moves(self) -> list[_OfItsGame]:
        """Every legal move, in a fixed order."""
        return list(self._decision().legal_moves())

    def iter_moves(self) -> Iterator[_OfItsGame]:
        """The legal moves, one at a time."""
        moves: Iterator[Move] = self._decision().iter_moves()
        return moves

    def count_moves(self) -> int:
        """The number of legal moves."""
        return int(self._decision().count_moves())

    def is_legal(self, move: Cards | int) -> bool:
        """Would after() accept this move?"""
        return self._now.is_legal(move)

    def choice(self, policy: str | Callable[[Any], Any] = "greedy") -> _OfItsGame:
        """The move that this policy makes here, which is the same each time it is asked."""
        return self._now.choice(policy)

    def after(self, *moves: Cards | int) -> "Match":
        """The match after these moves. The last move of a round scores it and deals the next."""
        match = self
        for given in settle_jokers(moves):
            match = match._then(*match._now.after(given))
        return match

    def after_bid(self, seat: int, bid: Cards | int) -> "Match":
        """The match after this seat's bid. In open bidding it need not be the seat's turn."""
        return self.after(*self._now.moves_of_bid(seat, bid))

    def after_deal(self, deck: _Deck) -> "Match":
        """The match that was waiting for a deck, once it has this one."""
        now, text = self._now.after_deal(deck)
        return self._with(_now=now, decks=(*self.decks, text))

    def after_revoke(self, move: Cards) -> "Match":
        """The match after a follow that broke its duties: it cannot win, and costs 10 points."""
        return self._then(*self._now.after_revoke(move), revoke=True)

    if TYPE_CHECKING:  # `data`, which is built on this class, adds it

        def to_dict(self) -> dict[str, Any]: ...

    def _keywords(self) -> dict[str, Any]:
        """Those from which `stored_match` gives this one's start, with the game, seed and index."""
        return dict(self._setup) | ({"decks": self.decks} if self.decks else {})

    def _then(self, now: _Inside, move: Move, revoke: bool = False) -> "Match":
        history = (*self._moves[:-1], (*self._moves[-1], move))
        if now.rounds == len(history):
            history += ((),)
        revokes = (*self._revokes, len(self.moves)) if revoke else self._revokes
        return self._with(_now=now, _moves=history, _revokes=revokes)

    def _with(self, **changes: object) -> "Match":
        other = object.__new__(Match)
        vars(other).update(vars(self), **changes)
        return other

    def __repr__(self) -> str:
        stage = self.phase if self.turn is None else f"seat {self.turn} {self.phase}"
        if (score := self.score) is None:
            return f"<Match of {self.game.name}, stake {self.stake}, {stage}>"
        stage = (
            f"won by side {score.winner} in {self.rounds} rounds"
            if self.is_over
            else f"round {self.rounds + 1}, {stage}"
        )
        return f"<Match of {self.game.name}, levels {' and '.join(score.levels)}, {stage}>"

    def __reduce__(self) -> tuple[Any, ...]:
        played = tuple(map(str, self.moves)), self._revokes
        more = [keywords] if (keywords := self._keywords()) else []
        return _pickling.reduced("match", self.game, self.seed, self.index, *played, *more)


# Files, data and pickles name open bidding only if a match has it, whatever the game's default.
stored_match = partial(Match, open_bidding=False)

KEYWORDS = [*signature(Match).parameters][1:]  # what a file may say of a match, beside its game
