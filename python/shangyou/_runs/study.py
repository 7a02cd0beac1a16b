"""The answer to an experiment: a table of estimates."""

import json
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shangyou._errors import Error
from shangyou._runs import arrow, plots, storage
from shangyou._runs.extras import Axes, DataFrame, Table
from shangyou._runs.summary import OPENING_DEED, OPENINGS, Estimate, aligned, stand_in_note
from shangyou._stored.files import FilePath
from shangyou._version import __version__


@dataclass(frozen=True, repr=False)
class Study:
    """`rows[label][column]` is an estimate, and `settings` says how the experiment was run."""

    title: str
    settings: dict[str, Any]
    rows: dict[str, dict[str, Estimate]]
    _plotted: tuple[str, ...]
    _release: str = __version__
    # A tournament's: by the pair of policies, the win or the payoff, the policy, deal and side.
    _by_deal: NDArray[np.int32] | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        # As a file gives them back, with lists for tuples.
        object.__setattr__(self, "settings", json.loads(json.dumps(self.settings)))

    @property
    def notes(self) -> list[str]:
        """Sentences on how the deals were made."""
        if functions := self.settings.get("expert_opened_for"):
            return [stand_in_note("expert", OPENING_DEED, functions)]
        return [OPENINGS[self.settings["opening"]]] if "opening" in self.settings else []

    def _columns(self) -> list[str]:
        return list(next(iter(self.rows.values())))

    def __repr__(self) -> str:
        table = [["", *(column.replace("_", " ") for column in self._columns())]]
        table += [[label, *map(str, row.values())] for label, row in self.rows.items()]
        return "\n".join([f"{self.title}, with 95% intervals", *self.notes, *aligned(table)])

    def to_pandas(self) -> DataFrame:
        """The rows, with each column `name` followed by `name_low` and `name_high`."""
        names = [name + end for name in self._columns() for end in ("", "_low", "_high")]
        cells = self._cells().reshape(len(self.rows), -1)
        return storage.frame(cells, list(self.rows), names)

    def to_arrow(self) -> Table:
        """A tournament's results: a row for each two policies, deal and side.

        It says how each of the two did when it took that side of the deal against the other.
        """
        if self._by_deal is None:
            raise Error("only a tournament of release 0.3 or later has its deals", code="no_arrays")
        wins, payoffs = self._by_deal.transpose(1, 2, 0, 3, 4).reshape(2, 2, -1)
        pair, deal, side = np.indices(self._by_deal[:, 0, 0].shape).reshape(3, -1)
        firsts, seconds = np.array([*combinations(self.settings["policies"], 2)], object).T
        columns = {"first": firsts[pair], "second": seconds[pair], "deal": deal, "side": side}
        for who, name in enumerate(("first", "second")):
            columns |= {f"{name}_won": wins[who] > 0, f"{name}_payoff": payoffs[who]}
        return arrow.table(columns)

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """The shares as bars with their intervals."""
        series = {
            name: {label: row[name] for label, row in self.rows.items()} for name in self._plotted
        }
        return plots.share_bars(self.title, series, ax)

    def save(self, path: FilePath) -> None:
        """Write a file for `sy.load`."""
        fields = {
            "title": self.title,
            "settings": self.settings,
            "labels": list(self.rows),
            "columns": self._columns(),
            "plotted": self._plotted,
        }
        by_deal = {} if self._by_deal is None else {"by_deal": self._by_deal}
        storage.save(path, "study", fields, {"estimates": self._cells(), **by_deal}, self._release)

    def _cells(self) -> NDArray[np.float64]:
        return np.array([list(row.values()) for row in self.rows.values()], dtype=np.float64)

    @classmethod
    def _restored(cls, stored: storage.Stored) -> "Study":
        fields, cells = stored.fields, stored.arrays["estimates"].tolist()
        rows = {
            label: dict(zip(fields["columns"], map(Estimate._make, row), strict=True))
            for label, row in zip(fields["labels"], cells, strict=True)
        }
        plotted = tuple(fields["plotted"])
        by_deal = stored.arrays.get("by_deal")
        return cls(fields["title"], fields["settings"], rows, plotted, stored.release, by_deal)
