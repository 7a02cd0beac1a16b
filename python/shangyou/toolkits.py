"""Cards and moves in the forms of other toolkits, none of which it needs.

RLCard, DouZero and OpenSpiel play Dou Dizhu, and OpenGuanDan plays Guandan. A `to_` function takes
a hand, a move or text. A `from_` function gives text in this package's notation, which goes in
wherever a hand or a move does.
"""

import operator
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shangyou import _core
from shangyou._errors import (
    Error,
    IllegalMoveError,
    NotationError,
    RulesError,
    bad_argument,
    too_large,
)
from shangyou._games import game, require
from shangyou._openguandan import from_openguandan, to_openguandan, to_openguandan_move

__all__ = [
    "from_douzero",
    "from_douzero_vector",
    "from_openguandan",
    "from_openspiel",
    "from_rlcard",
    "to_douzero",
    "to_douzero_observation",
    "to_douzero_text",
    "to_douzero_vector",
    "to_openguandan",
    "to_openguandan_move",
    "to_openspiel",
    "to_openspiel_move",
    "to_rlcard",
]

_RANKS = "3456789TJQKA2BR"
_DOUZERO_NUMBERS = dict(zip(_RANKS, [*range(3, 15), 17, 20, 30], strict=True))
_DOUZERO_RANKS = {number: rank for rank, number in _DOUZERO_NUMBERS.items()}
# Spaced, so that a joker before a jack is not read as the ambiguous word BJ.
_DOUZERO_JOKERS = str.maketrans(dict.fromkeys("XxＸｘ", " B ") | dict.fromkeys("DdＤｄ", " R "))
# One deck, in the order of the 54-vector: an entry is 1 if the rank has more than `copy` cards.
_DECK = [(rank, copy) for rank in _RANKS for copy in range(1 if rank in "BR" else 4)]
_COPIES = Counter(rank for rank, _ in _DECK)
_OPENSPIEL_JOKERS = {"B": "(BWJ)", "R": "(CJ)"}
_OPENSPIEL_LONGEST = 20
_DOUZERO_SEATS = ("landlord", "landlord_down", "landlord_up")
_DOUZERO_DEALT = (20, 17, 17)
_DOUZERO_BOMBS = 15  # the length of their count, which is one-hot
_DOUZERO_ROUNDS = 5  # of three moves, in `z`
_DOUDIZHU = game("doudizhu")


def _is_pass(cards: object) -> bool:
    if not isinstance(cards, str | _core.ClimbingMove):
        return False
    try:
        _core.climbing_move(cards, "pass")
    except Error:
        return False
    return True


def _ranks(cards: str | Iterable[str]) -> str:
    """The ranks in rising order, and none for a pass."""
    if isinstance(cards, _core.ShengjiHand | _core.ShengjiMove):
        raise TypeError("these toolkits have no form for Sheng Ji cards")
    if isinstance(cards, _core.GuandanHand | _core.GuandanMove):
        raise TypeError("only OpenGuanDan has a form for Guandan's cards")
    ranks = "" if _is_pass(cards) else str(_core.climbing_hand(cards))
    for rank, count in Counter(ranks).items():
        if count > _COPIES[rank]:
            raise NotationError(
                f"these toolkits use one deck, which has {_COPIES[rank]} of {rank}, not {count}",
                code="too_many_copies",
                card=rank,
                given=int(count),
                most=_COPIES[rank],
            )
    return ranks


def _items(cards: Iterable[Any]) -> list[Any]:
    require(cards, Iterable, "text or a list of cards")
    items = list(islice(cards, len(_DECK) + 1))
    if len(items) > len(_DECK):
        message = f"these toolkits use one deck, which has {len(_DECK)} cards"
        raise too_large(message, "cards", len(_DECK), NotationError)
    return items


def to_rlcard(cards: str | Iterable[str]) -> str:
    """RLCard's text for a hand or an action, such as `"3444"` or `"pass"`."""
    return "pass" if _is_pass(cards) else _ranks(cards)


def from_rlcard(cards: str | Iterable[Any]) -> str:
    """From RLCard's text, or from a list of its `Card` objects, whose suits are dropped."""
    if isinstance(cards, str):
        return to_rlcard(cards)
    return _ranks([_rlcard_rank(card) for card in _items(cards)])


def _rlcard_rank(card: Any) -> Any:
    if isinstance(card, Integral):
        raise TypeError(f"RLCard's numbers are action ids: give text or Card objects, not {card}")
    # A joker has no rank there, and the suit "BJ" or "RJ".
    return card.rank or card.suit[:1] if hasattr(card, "suit") else card


def to_douzero(cards: str | Iterable[str]) -> list[int]:
    """DouZero's integers, rising: 3 to 14 for 3 to A, then 17, 20 and 30. A pass is `[]`."""
    return [_DOUZERO_NUMBERS[rank] for rank in _ranks(cards)]


def to_douzero_text(cards: str | Iterable[str]) -> str:
    """DouZero's letters, where the jokers are `X` and `D` and the ten is `T`. A pass is `""`."""
    return _ranks(cards).replace("B", "X").replace("R", "D")


def from_douzero(cards: str | Iterable[int] | Iterable[str], *, empty: str = "pass") -> str:
    """From DouZero's integers or letters. It writes a pass as no cards, which give `empty`."""
    if isinstance(cards, bytes | bytearray):
        raise TypeError("expected text or a list of cards, not bytes")
    if isinstance(cards, str):
        return _ranks(_douzero_rank(cards)) or empty
    return _ranks([_douzero_rank(card) for card in _items(cards)]) or empty


def _douzero_rank(card: Any) -> str:
    if isinstance(card, str):
        return card.translate(_DOUZERO_JOKERS)
    number = operator.index(card)
    if number not in _DOUZERO_RANKS:
        raise NotationError(
            f"DouZero's cards are 3 to 14, 17, 20 and 30, not {number}",
            code="numbered_card",
            written=str(number),
        )
    return _DOUZERO_RANKS[number]


def to_douzero_vector(cards: str | Iterable[str]) -> NDArray[np.int8]:
    """The 54-vector of DouZero and RLCard: four entries a rank from 3 to 2, then the jokers."""
    counts = Counter(_ranks(cards))
    return np.array([counts[rank] > copy for rank, copy in _DECK], np.int8)


def from_douzero_vector(vector: ArrayLike, *, empty: str = "pass") -> str:
    """From a 54-vector of any numeric type. One that is all zeros gives `empty`."""
    entries = np.asarray(vector)
    if entries.shape != (len(_DECK),):
        message = f"the vector must have shape (54,), not {entries.shape}"
        raise bad_argument(message, "vector", NotationError)
    ranks = "".join(rank for (rank, _), entry in zip(_DECK, entries, strict=True) if entry == 1)
    if not np.array_equal(entries, to_douzero_vector(ranks)):
        message = "the vector must hold only 0 and 1, with each rank's ones before its zeros"
        raise bad_argument(message, "vector", NotationError)
    return ranks or empty


def to_douzero_observation(view: _core.ClimbingView) -> dict[str, Any]:
    """What DouZero's `get_obs` gives the mover, from a view with its history since the deal.

    Row i of `x_batch` and `z_batch` is for `view.legal_moves()[i]`.
    """
    _check_douzero_view(view)
    actions = view.legal_moves()
    x = np.concatenate(_douzero_table(view))
    z = np.zeros((3 * _DOUZERO_ROUNDS, len(_DECK)), np.int8)
    recent = view.history[-len(z) :]
    for row, (_, move) in enumerate(recent, len(z) - len(recent)):
        z[row] = to_douzero_vector(move)
    z = z.reshape(_DOUZERO_ROUNDS, -1)
    return {
        "position": _DOUZERO_SEATS[view.seat],
        "x_batch": np.array(
            [np.append(x, to_douzero_vector(move)) for move in actions], np.float32
        ),
        "z_batch": np.array([z] * len(actions), np.float32),
        "legal_actions": [to_douzero(move) for move in actions],
        "x_no_action": x,
        "z": z,
    }


def _check_douzero_view(view: _core.ClimbingView) -> None:
    require(view, _core.ClimbingView, "a view of Dou Dizhu")
    if (view.game.name, view.game.players) != ("doudizhu", len(_DOUZERO_SEATS)):
        raise RulesError(
            "DouZero plays only Dou Dizhu for three", code="not_for_this_game", game=view.game.name
        )
    if view.turn != view.seat:
        raise Error("DouZero observes only the seat to move", code="not_to_move")
    first = view._unwound()[0]
    if first.sizes != _DOUZERO_DEALT or first.bombs:
        raise Error(
            "DouZero needs every move since the deal: take the view from a run, a record or "
            "game.view(hand, seat, moves=...)",
            code="needs_history",
        )


def _douzero_table(view: _core.ClimbingView) -> list[NDArray[np.int8]]:
    """The parts of `x_no_action`, in order."""
    others = (2, 1) if view.seat == 0 else (0, 3 - view.seat)
    moves = [[move for mover, move in view.history if mover == seat] for seat in others]
    played = [[card for move in own for card in move] for own in moves]
    last = [own[-1] if own else "" for own in moves]
    to_beat = view.to_beat or ""
    cards = [to_beat, *played] if view.seat == 0 else [*played, to_beat, *last]
    return [
        *(to_douzero_vector(each) for each in (view.hand, view.unseen, *cards)),
        *(np.eye(_DOUZERO_DEALT[seat], dtype=np.int8)[view.sizes[seat] - 1] for seat in others),
        np.eye(_DOUZERO_BOMBS, dtype=np.int8)[view.bombs],
    ]


def to_openspiel(cards: str | Iterable[str]) -> str:
    """A hand as OpenSpiel's observations write it, where the jokers are `(BWJ)` and `(CJ)`."""
    return _ranks(cards).translate(str.maketrans(_OPENSPIEL_JOKERS))


def to_openspiel_move(move: str | Iterable[str]) -> str:
    """The name of a move's action in OpenSpiel's `dou_dizhu`, for its `string_to_action`."""
    if _is_pass(move):
        return "Pass"
    ranks = _ranks(move)
    pattern = _pattern(ranks)
    if pattern is None:
        raise IllegalMoveError(
            f"{ranks!r} is not a play in Dou Dizhu", code="no_pattern", cards=ranks
        )
    is_four = pattern.startswith("four_")
    if is_four or len(ranks) > _OPENSPIEL_LONGEST:
        lacks = f"{pattern} plays" if is_four else f"play of over {_OPENSPIEL_LONGEST} cards"
        message = f"OpenSpiel has no {lacks}, such as {ranks}"
        raise IllegalMoveError(message, code="no_action", cards=ranks)
    if not pattern.startswith("plane_"):
        return to_openspiel(ranks)
    # Three equal kickers never touch the chain, unless they are 2s.
    trios = {place for place, rank in enumerate(_RANKS[:12]) if ranks.count(rank) == 3}
    body = {_RANKS[place] for place in trios if trios & {place - 1, place + 1}}
    chain = to_openspiel([rank for rank in ranks if rank in body])
    return f"{chain}-{to_openspiel([rank for rank in ranks if rank not in body])}"


def from_openspiel(text: str) -> str:
    """From a hand or the name of a play or pass, as OpenSpiel's `action_to_string` gives it."""
    require(text, str, "a hand or the name of an action, from action_to_string()")
    letters = text.upper()
    if letters.strip().startswith(("BID", "DEAL", "DECIDE")):
        raise NotationError(
            f"{text[:40]!r} belongs to the deal or the auction, not the play",
            code="not_a_play",
            text=text[:40],
        )
    for joker, spelling in _OPENSPIEL_JOKERS.items():
        letters = letters.replace(spelling, f" {joker} ")
    cards = to_rlcard(letters.replace("-", " "))
    if "-" in letters and not (_pattern(_ranks(cards)) or "").startswith("plane_"):
        raise IllegalMoveError(
            f"{text[:40]!r} is not a plane here, where kickers cannot lengthen the chain",
            code="no_pattern",
            cards=text[:40],
        )
    return cards


def _pattern(ranks: str) -> str | None:
    return next((lead.pattern for lead in _DOUDIZHU.leads(ranks) if len(lead) == len(ranks)), None)
