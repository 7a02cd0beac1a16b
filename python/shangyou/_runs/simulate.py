"""Playing many deals or matches in C++."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from shangyou import _core
from shangyou._errors import bad_argument, in_range
from shangyou._games import Game, State, View, require
from shangyou._records.record import Record
from shangyou._runs import arrow, storage
from shangyou._runs.array_policy import ArrayPolicy
from shangyou._runs.checkpoints import Checkpoint, Part, gather
from shangyou._runs.executors import Workers
from shangyou._runs.fingerprint import fingerprint
from shangyou._runs.log_files import LogFile, LogFolder
from shangyou._runs.move_log import BYTES_FOR_A_MOVE, MOVES_IN_A_PIECE, MoveLog
from shangyou._runs.plan import Plan, Watch
from shangyou._runs.policies import Policy, all_random, by_seat, only_plays, unwrapped, weights_of
from shangyou._runs.results import MatchSimulation, Results, Run, Simulation
from shangyou._runs.sources import Dealing, Source, game_of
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
    log: bool | FilePath = False,
) -> Simulation:
    """Play `deals` deals. Deal i depends only on `seed` and i.

    In place of a game it takes constrained deals, a state, or a view. A view's unseen cards are
    dealt as the learned belief finds likely, or without `belief` by fair shuffles.
    With `opening="policy"` the policies name trump and bury, rather than a fixed rule.
    The expert does so for a function, unless it is an `Opener`.
    With `arrays=False` only the summary is kept, in constant memory. `progress` is told the number
    of deals done, now and then. `executor` is a `concurrent.futures.Executor` or a Dask `Client` to
    play on. `checkpoint` is a file that keeps the deals done, for the same call to resume from.
    With `log=True` every move is kept as `run.log`. Given a path, they stream to Parquet instead.
    """
    how = threads, bool(arrays), progress, executor, checkpoint, log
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
    log: bool | FilePath = False,
) -> MatchSimulation:
    """Play whole matches, as `simulate` plays deals.

    Match i is `Match(game, seed, i, open_bidding=False, deals=deals)`.
    """
    require(game, Game, "a game from sy.game()")
    how = threads, bool(arrays), progress, executor, checkpoint, log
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
    log: bool | FilePath,
) -> Run:
    seats, threads = by_seat(game_of(dealing.source), policies), threads_for(threads, executor)
    trials = in_range(kind._UNITS, trials, 0, MOST_TRIALS)
    if _begun_without_worlds(dealing.source, checkpoint):
        dealing = dealing._replace(worlds=None)
    require(log, bool | np.bool_ | str | os.PathLike, "True, False or a path for log")
    path = Path(os.path.realpath(log)) if isinstance(log, str | os.PathLike) else None
    plan = Plan(dealing, seats, seed, threads, arrays, log=bool(log or path))
    play: Callable[..., Part] = partial(kind._play, plan)
    empty = play(range(0))  # refuses bad arguments
    moves = _usual_moves(kind, plan) if plan.log else 0
    _require_room(kind, trials, empty, 0 if path else moves)
    lineup = _lineup(seats, kind._policies_open(dealing))
    lineup |= {"log": "files" if path else "memory"} if plan.log else {}
    run = kind(dealing, seats, seed, empty, lineup)

    if executor is None and checkpoint is None and not plan.log:
        report = progress or (lambda done: None)
        part = play(range(trials), report)
        report(part.trials)
        return replace(run, _part=part)
    keeper = None if checkpoint is None else _checkpoint(checkpoint, run)
    taking = None
    if path:
        if checkpoint is not None and Path(os.path.realpath(checkpoint)).is_relative_to(path):
            raise bad_argument("the checkpoint must be outside the log", "checkpoint")
        in_parts = (executor, checkpoint) != (None, None) or str(log).endswith(("/", os.sep))
        files = _log_files(path, run, empty, in_parts)
        play, taking = partial(files.in_task, play), files.taking
    longest = int(MOVES_IN_A_PIECE / moves) + 1 if moves else MOST_TRIALS
    part = gather(play, range(trials), threads, executor, keeper, progress, longest, taking)
    kept = MoveLog(run.game, kind._UNIT, empty.log + part.log) if plan.log else None
    if kept and path:  # a trial may have no moves, but then none has
        kept = replace(kept, path=path, _run=run._description(), _trials=part.trials * bool(moves))
    return replace(run, _part=part, _log=kept)


def _usual_moves(kind: type[Run], plan: Plan) -> float:
    """In a trial of the game, by a few of greedy's."""
    game, few = game_of(plan.dealing.source), 8
    sample = Plan(Dealing(game, deals=plan.dealing.deals), by_seat(game, "greedy"), 0, 1, True)
    return float(kind._play(sample, range(few)).arrays["length"].mean())


def _require_room(kind: type[Run], trials: int, empty: Part, logged_moves: float) -> None:
    row = sum(array.itemsize * math.prod(array.shape[1:]) for array in empty.arrays.values())
    what, remedy = (
        ("the log", "give log a path")
        if logged_moves
        else ("the arrays", "simulate with arrays=False")
    )
    megabytes = (row + logged_moves * BYTES_FOR_A_MOVE) * trials / 2**20
    require_memory(megabytes, f"{what} of {trials:,} {kind._UNITS}", f"play fewer, or {remedy}")


def _checkpoint(path: FilePath, run: Results) -> Checkpoint:
    parts: list[Any] = [unwrapped(policy) for policy in run.policies if callable(policy)]
    parts += [policy._extras for policy in run.policies if isinstance(policy, ArrayPolicy)]
    any_release = all_random(run.policies) and not run._dealing.believes
    known_by = fingerprint(parts) if parts else None
    return Checkpoint(path, run._KIND, run._description(), any_release, known_by)


def _log_files(path: Path, run: Results, empty: Part, in_parts: bool) -> LogFile:
    arrow.library()
    arguments = path, run.game, run._UNIT, run._description(), empty.log[0]
    if not in_parts and not path.is_dir():
        return LogFile(*arguments)
    folder = LogFolder(*arguments)
    folder.make()
    return folder


def _begun_without_worlds(source: Source, checkpoint: FilePath | None) -> bool:
    """A run from a view that release 0.2 began goes on with that release's deals."""
    if checkpoint is None or not isinstance(source, View) or not os.path.exists(checkpoint):
        return False
    stored = storage.read(checkpoint)
    with storage.reading(checkpoint):
        return "worlds" not in stored.fields.get("run", {})


def _lineup(seats: Sequence[Policy], policies_open: bool) -> dict[str, Any]:
    """What the policies' names leave out: whose weights they had, and who opened for a function."""
    fields: dict[str, Any] = {"weights": found} if (found := weights_of(seats)) else {}
    if policies_open and any(map(callable, seats)):
        fields["opened_by"] = ["expert" if only_plays(policy) else None for policy in seats]
    return fields
