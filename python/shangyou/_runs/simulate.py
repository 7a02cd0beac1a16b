"""Playing many deals or matches in C++."""

import math
import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from shangyou import _core
from shangyou._errors import in_range
from shangyou._games import Game, State, View, require
from shangyou._records.record import Record
from shangyou._runs import storage
from shangyou._runs.checkpoints import Checkpoint, gather
from shangyou._runs.executors import Workers
from shangyou._runs.fingerprint import fingerprint
from shangyou._runs.policies import Policy, all_random, by_seat, only_plays, unwrapped
from shangyou._runs.results import MatchSimulation, Plan, Run, Simulation, Watch
from shangyou._runs.sources import Dealing, Source, game_of
from shangyou._runs.weights import digests
from shangyou._stored.files import FilePath
from shangyou._system.machine import require_memory, threads_for

MOST_TRIALS = 1 << 48


def simulate(
    game: Source,
    deals: int = 1_000_000,
    policies: Policy | Sequence[Policy] = "random",
    seed: int = 0,
    threads: int | None = None,
    *,
    arrays: bool = True,
    progress: Watch | None = None,
    executor: Workers | None = None,
    checkpoint: FilePath | None = None,
    opening: str = "fixed",
    belief: bool = True,
) -> Simulation:
    """Play `deals` deals. Deal i depends only on `seed` and i.

    In place of a game it takes constrained deals, a state, or a view. A view's unseen cards are
    dealt as the learned belief finds likely, or without `belief` by fair shuffles.
    With `opening="policy"` the policies name trump and bury, rather than a fixed rule.
    The expert does so for a function, unless it is an `Opener`.
    With `arrays=False` only the summary is kept, in constant memory. `progress` is told the number
    of deals done, now and then. `executor` is a `concurrent.futures.Executor` or a Dask `Client` to
    play on. `checkpoint` is a file that keeps the deals done, for the same call to resume from.
    """
    how = threads, bool(arrays), progress, executor, checkpoint
    return _run(Simulation, Dealing.asked(game, opening, belief), deals, policies, seed, *how)


def replay(
    game: Source,
    index: int,
    policies: Policy | Sequence[Policy] = "random",
    seed: int = 0,
    *,
    opening: str = "fixed",
    belief: bool = True,
) -> Record[State]:
    """Deal `index` of the run that `simulate` makes with these arguments, move by move."""
    dealing, seats = Dealing.asked(game, opening, belief), by_seat(game_of(game), policies)
    return Record(*_core.replay(*dealing.arguments(seats), seed, index))


def simulate_matches(
    game: Game,
    matches: int = 10_000,
    policies: Policy | Sequence[Policy] = "random",
    seed: int = 0,
    threads: int | None = None,
    *,
    deals: int | None = None,
    arrays: bool = True,
    progress: Watch | None = None,
    executor: Workers | None = None,
    checkpoint: FilePath | None = None,
) -> MatchSimulation:
    """Play whole matches, as `simulate` plays deals.

    Match i is `Match(game, seed, i, open_bidding=False, deals=deals)`.
    """
    require(game, Game, "a game from sy.game()")
    how = threads, bool(arrays), progress, executor, checkpoint
    each = _core.Match(game, deals=deals).deals
    dealing = Dealing(game, deals=None if each == 1 else each)
    return _run(MatchSimulation, dealing, matches, policies, seed, *how)


def _run(
    kind: type[Run],
    dealing: Dealing,
    trials: int,
    policies: Policy | Sequence[Policy],
    seed: int,
    threads: int | None,
    arrays: bool,
    progress: Watch | None,
    executor: Workers | None,
    checkpoint: FilePath | None,
) -> Run:
    seats, threads = by_seat(game_of(dealing.source), policies), threads_for(threads, executor)
    trials = in_range(kind._UNITS, trials, 0, MOST_TRIALS)
    if _begun_without_worlds(dealing.source, checkpoint):
        dealing = dealing._replace(worlds=None)
    play = partial(kind._play, Plan(dealing, seats, seed, threads, arrays))
    empty = play(range(0))  # refuses bad arguments
    row = sum(array.itemsize * math.prod(array.shape[1:]) for array in empty.arrays.values())
    what = f"the arrays of {trials:,} {kind._UNITS}"
    require_memory(row * trials / 2**20, what, "play fewer, or simulate with arrays=False")
    run = kind(dealing, seats, seed, empty, _lineup(seats, kind._policies_open(dealing)))

    if executor is None and checkpoint is None:
        report = progress or (lambda done: None)
        part = play(range(trials), report)
        report(part.trials)
        return replace(run, _part=part)
    keeper = None
    if checkpoint is not None:
        functions = [unwrapped(policy) for policy in seats if callable(policy)]
        known_by = fingerprint(functions) if functions else None
        any_release = all_random(seats) and not dealing.believes
        keeper = Checkpoint(checkpoint, kind._KIND, run._description(), any_release, known_by)
    return replace(run, _part=gather(play, range(trials), threads, executor, keeper, progress))


def _begun_without_worlds(source: Source, checkpoint: FilePath | None) -> bool:
    """A run from a view that release 0.2 began goes on with that release's deals."""
    if checkpoint is None or not isinstance(source, View) or not os.path.exists(checkpoint):
        return False
    stored = storage.read(checkpoint)
    with storage.reading(checkpoint):
        return "worlds" not in stored.fields.get("run", {})


def _lineup(seats: Sequence[Policy], policies_open: bool) -> dict[str, Any]:
    """What the policies' names leave out: whose weights they had, and who opened for a function."""
    fields: dict[str, Any] = {"weights": found} if (found := digests(seats)) else {}
    if policies_open and any(map(callable, seats)):
        fields["opened_by"] = ["expert" if only_plays(policy) else None for policy in seats]
    return fields
