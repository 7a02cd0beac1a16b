"""Training the bots' networks by self-play."""

import operator
import os
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from shangyou import _core
from shangyou._errors import Error, bad_argument, placed
from shangyou._games import Game, require
from shangyou._runs import storage
from shangyou._runs.checkpoints import Checkpoint
from shangyou._runs.experiments import tournament
from shangyou._runs.locking import locked
from shangyou._runs.simulate import simulate
from shangyou._runs.study import Study
from shangyou._runs.summary import Estimate
from shangyou._runs.weights import with_weights
from shangyou._stored.files import WEIGHTS, FilePath, check_writable, has_contents, replacing

_STAGES = 10  # the points of the learning curve
_MOST_TEST_DEALS = 1000
_SAVE_SECONDS = 60


def train(
    game: Game,
    path: FilePath,
    deals: int = 100_000,
    seed: int = 0,
    *,
    afresh: bool = False,
    mixed: bool = False,
    only: str | None = None,
    progress: Callable[[int], object] | None = None,
    checkpoint: FilePath | None = None,
) -> Study:
    """Train the networks for this game's house rules, for `"expert:PATH"` and `"search:PATH"`.

    It starts from the built-in networks, or with `afresh` from nothing. With `mixed` or `afresh` it
    trains on a mix of rules, as those were. `only` is "play" for the actor and the critic, or
    "belief"; the others are then the built-in ones.
    `progress` is told the number of deals done, now and then, and
    `checkpoint` is a file for the same call to resume from. Returns the learning curve.
    Weights for this game that are already at `path` stay until the training is complete.
    """
    require(game, Game, "a game from sy.game()")
    trainer = _core.trainer(game, deals, seed, bool(afresh), bool(mixed), only)
    deals, seed = operator.index(deals), operator.index(seed)
    run = {"game": storage.game_fields(game), "deals": deals, "seed": seed, "afresh": bool(afresh)}
    run |= {name: given for name, given in [("mixed", bool(mixed)), ("only", only)] if given}
    keeper = None if checkpoint is None else Checkpoint(checkpoint, "training", run, True)
    if checkpoint is not None and os.path.realpath(checkpoint) == os.path.realpath(path):
        raise bad_argument("the weights and the checkpoint need a file each", "checkpoint")
    check_writable(path, WEIGHTS)
    keeps_earlier = _holds_weights(path, game)
    report = progress or (lambda done: None)

    with locked(checkpoint):
        curve = _resume(trainer, keeper)
        try:
            for stage in range(len(curve) + 1, _STAGES + 1):
                _learn(trainer, deals * stage // _STAGES, report, keeper, curve)
                if not keeps_earlier:  # so that a stopped run leaves what it has learned
                    _write_weights(path, trainer)
                curve.append([trainer.deals_done(), *_strength(game, trainer, deals, seed)])
                _save(trainer, keeper, curve)
            if trainer.deals_done() < deals:  # release 0.2 finished the run, but had no belief
                _learn(trainer, deals, report, keeper, curve)
        finally:
            _save(trainer, keeper, curve)
        _write_weights(path, trainer)
    rows = {f"{done:,}": {"win_share": Estimate(*share)} for done, *share in curve}
    return Study(f"Wins against greedy at {game.name}, by deals learned", run, rows, ("win_share",))


def _holds_weights(path: FilePath, game: Game) -> bool:
    """Raises Error for weights that are another game's, or are too new to tell."""
    if not has_contents(path):
        return False
    try:
        simulate(game, 0, f"expert:{os.fspath(path)}")
    except Error as error:
        if error.code in ("other_weights", "unknown_version"):
            raise placed(error, "training would replace ") from None
    return True


def _write_weights(path: FilePath, trainer: _core.Trainer) -> None:
    with replacing(path, WEIGHTS) as file:
        file.write(trainer.weights())


def _learn(
    trainer: _core.Trainer,
    deals: int,
    report: Callable[[int], object],
    keeper: Checkpoint | None,
    curve: list[Any],
) -> None:
    due = time.monotonic() + _SAVE_SECONDS

    def watch(done: int) -> None:  # between batches
        nonlocal due
        if time.monotonic() >= due:
            _save(trainer, keeper, curve)
            due = time.monotonic() + _SAVE_SECONDS
        report(done)

    trainer.learn_until(deals, watch)
    report(trainer.deals_done())


def _strength(game: Game, trainer: _core.Trainer, deals: int, seed: int) -> Estimate:
    """On deals that it has not learned from, and few enough to take a small part of the time."""
    policies = {"expert": with_weights("expert:learner", trainer.weights()), "greedy": "greedy"}
    tests = min(_MOST_TEST_DEALS, deals // _STAGES + 2)
    rows = tournament(game, policies, tests, seed ^ 1, threads=1).rows
    return next(iter(rows.values()))["first_wins"]


def _save(trainer: _core.Trainer, keeper: Checkpoint | None, curve: list[Any]) -> None:
    if keeper:
        saved = np.frombuffer(trainer.save(), np.uint8)
        storage.save(
            keeper.path, keeper.kind, {"run": keeper.run, "curve": curve}, {"state": saved}
        )


def _resume(trainer: _core.Trainer, keeper: Checkpoint | None) -> list[Any]:
    """Returns the learning curve so far."""
    stored = keeper.read() if keeper else None
    if not (keeper and stored):
        _save(trainer, keeper, [])
        return []
    with storage.reading(keeper.path):
        trainer.restore(stored.arrays["state"].tobytes())
        return [
            [int(done), *Estimate(*map(float, share))] for done, *share in stored.fields["curve"]
        ]
