"""Means and shares with their 95% intervals, from exact counts."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from shangyou._solving.confidence import Z95

Counts: TypeAlias = Mapping[int, int]  # how often each value occurred

OPENING_DEED = "named trump and buried the kitty"
OPENINGS = {"fixed": f"A fixed rule {OPENING_DEED}.", "policy": f"The policies {OPENING_DEED}."}
_POINTS_IN_BAND = 20


class Estimate(NamedTuple):
    """A mean with its 95% confidence interval."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:.4f} ± {max(self.high - self.mean, self.mean - self.low):.4f}"


_UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def mean(counts: Counts) -> Estimate:
    """The normal interval."""
    trials = sum(counts.values())
    if not trials:
        return _UNKNOWN
    total = sum(value * times for value, times in counts.items())
    squares = sum(value * value * times for value, times in counts.items())
    spread = (trials * squares - total**2) / (trials**2 * (trials - 1)) if trials > 1 else math.inf
    margin = Z95 * math.sqrt(spread)
    return Estimate(total / trials, total / trials - margin, total / trials + margin)


def share(counts: Counts, wanted: Callable[[int], bool]) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    trials = sum(counts.values())
    if not trials:
        return _UNKNOWN
    hits = sum(times for value, times in counts.items() if wanted(value))
    centre = (hits + Z95**2 / 2) / (trials + Z95**2)
    margin = Z95 * math.sqrt(hits * (trials - hits) / trials + Z95**2 / 4) / (trials + Z95**2)
    seen = hits / trials
    return Estimate(
        seen, max(0.0, min(seen, centre - margin)), min(1.0, max(seen, centre + margin))
    )


@dataclass(frozen=True)
class Summary:
    """`rows` has an estimate for each seat under each name, and `overall` one for the table.

    In Sheng Ji, `distributions` counts the rounds with each value of `points` and `level_change`.
    """

    title: str
    policies: tuple[str, ...]
    rows: dict[str, tuple[Estimate, ...]]
    overall: dict[str, Estimate]
    distributions: dict[str, dict[int, int]] = field(default_factory=dict)
    _opening: str | None = field(default=None, compare=False)
    # The bot that opened for each seat whose policy is a function that only plays the cards.
    _opened_by: tuple[str | None, ...] = field(default=(), compare=False)

    @property
    def notes(self) -> list[str]:
        """Sentences on how the deals were made."""
        seats = [f"seat {seat}" for seat, bot in enumerate(self._opened_by) if bot]
        if not seats:
            return [OPENINGS[self._opening]] if self._opening else []
        deed = OPENING_DEED if self.distributions else "bid"  # only Sheng Ji has those
        return [stand_in_note(next(filter(None, self._opened_by)), deed, seats)]

    def __str__(self) -> str:
        table = [["seat", "policy", *(name.replace("_", " ") for name in self.rows)]]
        for seat, policy in enumerate(self.policies):
            table.append([str(seat), policy, *(str(row[seat]) for row in self.rows.values())])
        lines = aligned(table)
        lines += [f"{name.replace('_', ' ')}: {value}" for name, value in self.overall.items()]
        for shares in self.distribution_tables():
            lines += ["", *aligned(shares)]
        return "\n".join([f"{self.title}, with 95% intervals", *self.notes, *lines])

    __repr__ = __str__

    def distribution_tables(self) -> list[list[list[str]]]:
        """Each distribution as rows of text, the header first, from the defenders' best result."""
        tables = []
        for name, counts in self.distributions.items():
            label = _points_band if name == "points" else _level_change
            bands: Counter[str] = Counter()
            for value in sorted(counts, reverse=name != "points"):
                bands[label(value)] += counts[value]
            rows = [[band, f"{rounds / bands.total():.2%}"] for band, rounds in bands.items()]
            tables.append([[name.replace("_", " "), "rounds"], *rows])
        return tables


def stand_in_note(bot: str, deed: str, players: Sequence[str]) -> str:
    listed = " and ".join(filter(None, [", ".join(players[:-1]), players[-1]]))
    return f"The {bot} policy {deed} for {listed}, which only played the cards."


def aligned(table: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)) for row in table]


def _points_band(points: int) -> str:
    low = points - points % _POINTS_IN_BAND
    return f"{low} to {low + _POINTS_IN_BAND - 5}"


def _level_change(change: int) -> str:
    return f"defenders +{change}" if change > 0 else f"attackers +{-change}"
