"""The usual plots, drawn with Matplotlib."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from shangyou._errors import needing, not_a_choice
from shangyou._runs.extras import Axes
from shangyou._runs.summary import Counts, Estimate, Summary

_GROUP_HEIGHT = 0.8


def _axes(ax: Axes | None, title: str, height: float) -> Axes:
    if ax is None:
        with needing("plot"):
            from matplotlib import pyplot
        ax = pyplot.subplots(figsize=(6.4, height), layout="constrained")[1]
    ax.set_title(title, parse_math=False, fontsize="medium")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _percent(share: float, _: object) -> str:
    return f"{100 * share:.4g}%"


def share_bars(title: str, series: Mapping[str, Mapping[str, Estimate]], ax: Axes | None) -> Axes:
    """A bar with its interval for each label of each series. The series share their labels."""
    labels = list(next(iter(series.values())))
    ax = _axes(ax, title, 1.4 + 0.25 * len(labels) * len(series))
    thickness = _GROUP_HEIGHT / len(series)
    for place, (name, estimates) in enumerate(series.items()):
        shift = (place + 0.5) * thickness - _GROUP_HEIGHT / 2
        bars = estimates.values()
        ax.barh(
            [row + shift for row in range(len(labels))],
            [bar.mean for bar in bars],
            thickness,
            xerr=[
                [bar.mean - max(bar.low, -1) for bar in bars],
                [min(bar.high, 1) - bar.mean for bar in bars],
            ],
            label=name.replace("_", " "),
        )
    ax.set_yticks(range(len(labels)), labels, parse_math=False)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.xaxis.set_major_formatter(_percent)
    if len(series) > 1:
        ax.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    ax.set_xlabel(
        f"{next(iter(series)).replace('_', ' ') if len(series) == 1 else 'share'}, "
        "with 95% intervals"
    )
    return ax


def histogram(
    title: str, name: str, counts: Mapping[int, int] | Mapping[str, int], ax: Axes | None
) -> Axes:
    ax = _axes(ax, title, 3.2)
    total = sum(counts.values())
    numbers = sorted(value for value in counts if isinstance(value, int))
    step = min((high - low for low, high in pairwise(numbers)), default=1)
    ax.bar(np.array(list(counts)), [times / total for times in counts.values()], 0.9 * step)
    if numbers:
        ax.locator_params(axis="x", integer=True)
    ax.set_xlabel(name.replace("_", " "))
    ax.yaxis.set_major_formatter(_percent)
    return ax


def of_run(
    summary: Summary, counts: Mapping[str, Sequence[Counts]], column: str | None, ax: Axes | None
) -> Axes:
    if column is None:
        seats = (f"seat {seat}: {policy}" for seat, policy in enumerate(summary.policies))
        shares = dict(zip(seats, summary.rows["win_share"], strict=True))
        return share_bars(summary.title, {"win_share": shares}, ax)
    spreads = {name.lstrip("_"): cells[0] for name, cells in counts.items() if len(cells) == 1}
    if column not in spreads:
        message = f"the columns to plot are {', '.join(spreads)}, not {column!r}"
        raise not_a_choice(message, "column", column, spreads)
    return histogram(summary.title, column, spreads[column], ax)
