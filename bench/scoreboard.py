"""The figures of one run, and the tables of ratios that end it."""

from dataclasses import dataclass, field

from rich import box
from rich.console import Console
from rich.table import Column, Table

OURS = "shangyou"
# (measure, ours, the yardstick, the target), by the names that the benchmarks give their rates.
RATIOS = [
    ("listing Dou Dizhu leads, ours inside C++", "lists", "OpenSpiel lists", 30),
    ("the same, both called from Python", "lists from Python", "OpenSpiel lists", 4),
    ("the same, ours as arrays", "lists as arrays", "OpenSpiel lists", 30),
    ("random Dou Dizhu deals", "doudizhu deals", "OpenSpiel deals", 12),
    ("random Zheng Shang You deals", "zhengshangyou deals", "OpenSpiel deals", 12),
    ("random Pao De Kuai deals", "paodekuai deals", "OpenSpiel deals", 12),
    ("random Guandan deals", "guandan deals", "OpenSpiel deals", 0.5),
    ("random Tractor rounds", "tractor deals", "OpenSpiel deals", 3),
    ("random Sheng Ji rounds", "shengji deals", "OpenSpiel deals", 3),
    ("expert Dou Dizhu deals", "doudizhu expert deals", "OpenSpiel deals", 0.35),
    ("expert Zheng Shang You deals", "zhengshangyou expert deals", "OpenSpiel deals", 0.35),
    ("expert Guandan deals", "guandan expert deals", "OpenSpiel deals", 0.04),
    ("expert Tractor rounds", "tractor expert deals", "OpenSpiel deals", 0.06),
    ("expert Sheng Ji rounds", "shengji expert deals", "OpenSpiel deals", 0.06),
    ("Puke's moves over Zheng Shang You's", "puke moves", "zhengshangyou moves", 0.5),
    ("a Python loop", "loop moves", "OpenSpiel loop moves", 1.5),
    ("a Python loop, OpenSpiel in place", "loop moves", "OpenSpiel in-place moves", 1.5),
    ("solve --file over a loop, text", "text positions", "text positions in a loop", 0.5),
    ("the same, CSV", "CSV positions", "text positions in a loop", 0.5),
    ("the same, JSON lines", "JSON positions", "JSON positions in a loop", 0.5),
    ("Dou Dizhu environment steps", "doudizhu steps", "RLCard steps", 500),
    ("Tractor environment steps", "tractor steps", "OpenSpiel deals", 45),
    ("the same with extras", "tractor steps with extras", "OpenSpiel deals", 25),
    ("tables on two threads over one", "steps on 2 threads", "steps on 1 thread", 1.6),
    ("two threads over one", "deals on 2 threads", "deals on 1 thread", 1.8),
    *(
        (f"{name}, {way} over plain", f"{name}, {way}", f"{name}, plain", target)
        for name in ("doudizhu", "zhengshangyou", "tractor")
        for way, target in [("logged", 0.77), ("to Parquet", 0.77), ("on arrays", 0.5)]
    ),
]


@dataclass
class Scoreboard:
    rates: dict[str, float] = field(default_factory=dict)
    solving: dict[str, dict[str, dict]] = field(default_factory=dict)  # by set, then by solver
    savings: dict[str, tuple[float, float]] = field(default_factory=dict)  # seconds without, with

    def tables(self):
        rates = [[name, f"{rate:,.0f}"] for name, rate in self.rates.items()]
        savings = [
            [name, f"{slow:.3f}", f"{fast:.3f}", f"{slow / fast:.2f}"]
            for name, (slow, fast) in self.savings.items()
        ]
        tables = [
            (["saving", "s without", "s with", "ratio"], savings),
            (["rate", "a second"], rates),
            (["measure", "ratio", "target", "met"], list(self._ratios())),
            (
                [
                    "set",
                    "solver",
                    "unsolved",
                    "differ",
                    "CPU s",
                    "median ms",
                    "peak MB",
                    "over ours",
                ],
                list(self._solvers()),
            ),
        ]
        return [render(headers, rows) for headers, rows in tables if rows]

    def _ratios(self):
        for measure, ours, yardstick, target in RATIOS:
            if ours in self.rates and yardstick in self.rates:
                ratio = self.rates[ours] / self.rates[yardstick]
                yield [measure, f"{ratio:.2f}", f"{target:g}", "yes" if ratio >= target else "NO"]

    def _solvers(self):
        for name, solvers in self.solving.items():
            for solver, run in solvers.items():
                yield [
                    name,
                    solver,
                    f"{run['unsolved']} of {run['positions']}",
                    str(run.get("differing", "")),
                    f"{run['cpu_s']:.3f}",
                    f"{run['median_ms']:.3f}",
                    f"{run['peak_mb']:.0f}",
                    f"{run['cpu_s'] / solvers[OURS]['cpu_s']:.2f}",
                ]


def render(headers, rows):
    figures = (Column(header, justify="right") for header in headers[1:])
    table = Table(headers[0], *figures, box=box.MARKDOWN)
    for row in rows:
        table.add_row(*row)
    console = Console(width=160, markup=False, color_system=None)
    with console.capture() as capture:
        console.print(table)
    return capture.get().rstrip()
