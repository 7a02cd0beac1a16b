"""Going through a record with the solver, from the end backwards."""

from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from time import monotonic

from shangyou import _core
from shangyou._games import Move, State, require
from shangyou._records.match import Match
from shangyou._records.record import Record
from shangyou._solving.solve import MEMORY_MB, Solver

TIME_LIMIT = 10.0

# Valuing every alternative to a mistake can cost far more than going back another move.
_SHARE_FOR_ALTERNATIVES = 0.25
_MOST_ALTERNATIVES = 10_000


@dataclass(frozen=True)
class ReviewRow:
    """One move. The values are those of `solve` for the mover, or None if it was not analysed."""

    index: int
    seat: int
    move: Move
    before: int | None = None
    after: int | None = None
    mistake: bool = False
    better: tuple[Move, ...] = ()

    @property
    def exact(self) -> bool:
        """Whether the move was analysed."""
        return self.before is not None


@dataclass(frozen=True, repr=False)
class Review:
    """A record, with a row for each of its moves."""

    record: Record
    objective: str
    rows: tuple[ReviewRow, ...]

    @property
    def mistakes(self) -> tuple[ReviewRow, ...]:
        """The moves that made the mover's result under perfect play worse."""
        return tuple(row for row in self.rows if row.mistake)

    @property
    def exact_from(self) -> int | None:
        """The index of the first move analysed. So are all that follow it in its game or round."""
        return next((row.index for row in self.rows if row.exact), None)

    def __repr__(self) -> str:
        exact = sum(row.exact for row in self.rows)
        return f"<Review: {exact} of {len(self.rows)} moves analysed, {len(self.mistakes)} wrong>"


class _Clock:
    def __init__(self, seconds: float | None) -> None:
        self._end = None if seconds is None else monotonic() + float(seconds)

    def left(self, share: float = 1) -> float | None:
        return None if self._end is None else share * max(0, self._end - monotonic())


def review(
    record: Record,
    time_limit: float | None = TIME_LIMIT,
    *,
    objective: str | None = None,
    memory_mb: int = MEMORY_MB,
    threads: int = 1,
) -> Review:
    """Value each move exactly, from the last one back, until `time_limit` seconds are used up."""
    require(record, Record, "a record")
    _core.Limits(time_limit, None)  # refuses a bad limit, even if there is nothing to solve
    clock, states, start = _Clock(time_limit), record.states(), record.start
    sample = start.game.deal(0) if isinstance(start, Match) else start
    objective = _core.goal(sample, 0, objective)[2]
    solver = Solver(start.game, memory_mb=memory_mb, threads=threads)
    rows = [ReviewRow(at, states[at].turn, move) for at, move in enumerate(record.moves)]
    rounds = _card_play(states)
    while rounds:
        share = _Clock(clock.left(1 / len(rounds)))
        for at, before, after in reversed(rounds.pop()):
            row = _analysed(rows[at], before, after, solver, objective, share)
            if row is None:
                break
            rows[at] = row
    return Review(record, objective, tuple(rows))


def _card_play(states: list[State | Match]) -> list[list[tuple[int, State, State]]]:
    """For each round, its plays: the move's index, and the positions before and after it."""
    plays: list[tuple[int, tuple[int, State, State]]] = []
    for at, (now, later) in enumerate(pairwise(states)):
        if not isinstance(now, Match) and not isinstance(later, Match):
            plays.append((0, (at, now, later)))
        elif isinstance(now, Match) and isinstance(later, Match) and now.state is not None:
            after = later.state if later.rounds == now.rounds else later.last_round
            assert after is not None
            plays.append((now.rounds, (at, now.state, after)))
    return [[play for _, play in group] for _, group in groupby(plays, lambda pair: pair[0])]


def _analysed(
    row: ReviewRow, before: State, after: State, solver: Solver, objective: str, clock: _Clock
) -> ReviewRow | None:
    """The row filled in, or None if the time ran out."""
    values = []
    for state in (after, before):
        if clock.left() == 0:
            return None
        solution = solver.solve(state, seat=row.seat, objective=objective, time_limit=clock.left())
        if solution.value is None:
            return None
        values.append(solution.value)
    got, best = values
    row = replace(row, before=best, after=got)
    # A legal move cannot beat the best one, but a revoke can, so the direction matters.
    if got == best or (got > best) == _core.mover_wants_more(before, objective):
        return row
    better = _best_moves(before, best, solver, objective, clock)
    return replace(row, mistake=True, better=better) if better else None


def _best_moves(
    state: State, best: int, solver: Solver, objective: str, clock: _Clock
) -> tuple[Move, ...]:
    """The moves proved in time to keep the value."""
    first = solver.solve(state, objective=objective, time_limit=clock.left()).best_move
    if first is None:
        return ()
    if state.count_moves() > _MOST_ALTERNATIVES:
        return (first,)
    time_limit = clock.left(_SHARE_FOR_ALTERNATIVES)
    values = solver.move_values(state, objective=objective, time_limit=time_limit)
    return tuple(move for move, value in values.items() if value == best or move == first)
