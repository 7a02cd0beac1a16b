"""What a worker is sent, and the part of a run that it plays."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from shangyou import _core
from shangyou._runs.checkpoints import Part
from shangyou._runs.move_log import Piece
from shangyou._runs.policies import Policy
from shangyou._runs.sources import Dealing, game_of

Watch: TypeAlias = Callable[[int], object]


class Plan(NamedTuple):
    """All that a worker needs to play some of a run's trials."""

    dealing: Dealing
    seats: tuple[Policy, ...]
    seed: int
    threads: int
    arrays: bool
    log: bool = False

    def deals(self, indices: range, watch: Watch = lambda done: None) -> Part:
        start = self.dealing.arguments(self.seats)
        return _part(indices, *_core.simulate(*(start + self._how(indices, watch))))

    def matches(self, indices: range, watch: Watch = lambda done: None) -> Part:
        game, how = game_of(self.dealing.source), self._how(indices, watch)
        results, rounds = _core.simulate_matches(game, self.dealing.deals, self.seats, *how)
        # The underscore keeps the counts of rounds apart from the columns, which count matches.
        results[1].update({f"_{name}": [found] for name, found in rounds.items()})
        return _part(indices, *results)

    def _how(self, indices: range, watch: Watch) -> tuple[int, int, int, int, bool, bool, Watch]:
        return self.seed, indices.start, len(indices), self.threads, self.arrays, self.log, watch


def _part(indices: range, arrays: Any, counts: Any, log: Mapping[str, Any]) -> Part:
    return Part(len(indices), arrays, counts, (Piece(**log),) if log else ())
