"""The figures of a run's summary, from the counts of its columns' values."""

import operator
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TypeAlias

from shangyou import _core
from shangyou._games import Game, description_of
from shangyou._runs.summary import Counts, Estimate, mean, share

_MEANS = ["length", "points"]
_DISTRIBUTIONS = ("points", "level_change")

# Those by seat, those over all the seats, and the distributions.
_Figures: TypeAlias = tuple[
    dict[str, tuple[Estimate, ...]], dict[str, Estimate], dict[str, dict[int, int]]
]


def of_deals(counts: Mapping[str, Sequence[Counts]], game: Game) -> _Figures:
    rows = {"win_share": _win_shares(counts, game)}
    if description_of(game).has_places:
        rows["mean_place"] = tuple(map(mean, counts["places"]))
    rows["mean_payoff"] = tuple(map(mean, counts["payoffs"]))
    overall = {name: mean(counts[name][0]) for name in _MEANS if name in counts}
    return rows, overall, {name: dict(counts[name][0]) for name in _DISTRIBUTIONS if name in counts}


def of_matches(counts: Mapping[str, Sequence[Counts]], game: Game) -> _Figures:
    return _for_payoffs(counts) if "payoffs" in counts else _for_levels(counts, game)


def _win_shares(counts: Mapping[str, Sequence[Counts]], game: Game) -> tuple[Estimate, ...]:
    """A climbing game's payoff does not tell who won, since places and bombs may pay too."""
    if isinstance(game, _core.ShengjiGame):
        return tuple(share(seat, lambda payoff: payoff > 0) for seat in counts["payoffs"])
    seats_of = ({at for at, its in enumerate(game.sides) if its == side} for side in game.sides)
    return tuple(share(counts["winner"][0], seats.__contains__) for seats in seats_of)


def _for_payoffs(counts: Mapping[str, Sequence[Counts]]) -> _Figures:
    payoffs = counts["payoffs"]
    rows = {"win_share": tuple(share(seat, lambda payoff: payoff > 0) for seat in payoffs)}
    if "landlord" in counts:
        is_seat = (partial(operator.eq, seat) for seat in range(len(payoffs)))
        rows["landlord_share"] = tuple(share(counts["landlord"][0], test) for test in is_seat)
    rows["mean_payoff"] = tuple(map(mean, payoffs))
    overall = [name for name in ("stake", "redeals", "length") if name in counts]
    return rows, {name: mean(counts[name][0]) for name in overall}, {}


def _for_levels(counts: Mapping[str, Sequence[Counts]], game: Game) -> _Figures:
    rounds = {name: dict(counts[f"_{name}"][0]) for name in _DISTRIBUTIONS if f"_{name}" in counts}
    wins = tuple(share(counts["winner"][0], partial(operator.eq, side)) for side in game.sides)
    overall = {"rounds": mean(counts["rounds"][0])}
    if "points" in rounds:
        overall["points"] = mean(rounds["points"])
    return {"win_share": wins}, overall, rounds
