"""Guandan's cards and plays as OpenGuanDan and the competition's bots write them."""

from collections.abc import Iterable, Sequence
from typing import Any

from shangyou import _core
from shangyou._errors import NotationError, bad_argument
from shangyou._games import description_of, game, require

_GUANDAN = game("guandan")
_THEIR_CARDS = {
    face: {"B": "SB", "R": "HR"}.get(face, face[::-1]) for face in description_of(_GUANDAN).deck
}
_OUR_CARDS = {theirs: ours for ours, theirs in _THEIR_CARDS.items()}
_THEIR_PATTERNS = {
    "single": "Single",
    "pair": "Pair",
    "trio": "Trips",
    "trio_pair": "ThreeWithTwo",
    "straight": "Straight",
    "pair_chain": "ThreePair",
    "trio_chain": "TwoTrips",
    "bomb": "Bomb",
    "straight_flush": "StraightFlush",
    "rocket": "FourKings",
}
_OUR_PATTERNS = {theirs: ours for ours, theirs in _THEIR_PATTERNS.items()}
_PASS = "PASS"
_THEIR_PHASES = {"paying": "tribute", "returning": "back"}
# They rank a chain by its lowest card, so many steps below its top.
_CHAIN_RANKS = "A23456789TJQKA"
_STEPS = {"straight": 4, "straight_flush": 4, "pair_chain": 2, "trio_chain": 1}


def to_openguandan(cards: str | Iterable[str]) -> list[str]:
    """A hand's cards with their suits first, such as `["S2", "HT", "SB", "HR"]`."""
    return [_THEIR_CARDS[card] for card in _GUANDAN.hand(cards)]


def to_openguandan_move(move: _core.GuandanMove, phase: str = "playing") -> list[Any]:
    """An action, such as `["Pair", "5", ["S5", "H5"]]`. `phase` is a match's, for a tribute."""
    require(move, _core.GuandanMove, "a move of Guandan, such as one of state.legal_moves()")
    if move.pattern == "pass":
        return [_PASS] * 3
    if stage := _THEIR_PHASES.get(phase):
        return [stage, stage, to_openguandan(move)]
    rank = "B" if move.pattern == "rocket" else move.rank
    if steps := _STEPS.get(move.pattern):
        rank = _CHAIN_RANKS[_CHAIN_RANKS.rindex(rank) - steps]
    return [_THEIR_PATTERNS[move.pattern], rank, to_openguandan(move)]


def from_openguandan(given: Sequence[Any]) -> str:
    """From a list of cards, or from an action, whose reading the text then names."""
    require(given, list | tuple, "a list of cards, or an action")
    is_action = len(given) == 3 and (given[0] == _PASS or isinstance(given[2], list | tuple))
    if not is_action:
        return _text_of(given)
    kind, rank, cards = given
    if kind == _PASS:
        return "pass"
    # The competition's server calls the four jokers a bomb of the rank JOKER.
    if kind in (*_THEIR_PHASES.values(), "FourKings") or rank == "JOKER":
        return _text_of(cards)
    pattern = _OUR_PATTERNS.get(kind) if isinstance(kind, str) else None
    steps = _STEPS.get(pattern or "", 0)
    ranks = [*_CHAIN_RANKS[:-steps]] if steps else [*_CHAIN_RANKS, "B", "R"]
    if pattern is None or rank not in ranks:
        message = f"OpenGuanDan has no {kind!r:.40} of the rank {rank!r:.40}"
        raise bad_argument(message, "action", NotationError)
    top = _CHAIN_RANKS[ranks.index(rank) + steps] if steps else rank
    return f"{_text_of(cards)}({pattern}:{top})"


def _text_of(cards: Sequence[Any]) -> str:
    for card in cards:
        if not isinstance(card, str) or card not in _OUR_CARDS:
            message = f"OpenGuanDan's cards are such as S2, HT, SB and HR, not {card!r:.40}"
            raise bad_argument(message, "cards", NotationError)
    return str(_GUANDAN.hand([_OUR_CARDS[card] for card in cards]))
