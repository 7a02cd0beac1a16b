"""Going through a record: with the expert from each mover's view, and with the solver."""

from dataclasses import dataclass, field, replace
from time import monotonic

from shangyou import _core
from shangyou._games import Move, OpeningView, State, View, require
from shangyou._records.checks import step
from shangyou._records.match import Match
from shangyou._records.record import Record
from shangyou._solving.solve import MEMORY_MB, Solver

TIME_LIMIT = 10.0

# Valuing every alternative to a mistake can cost far more than going back another move.
_SHARE_FOR_ALTERNATIVES = 0.25
_MOST_ALTERNATIVES = 10_000
_SHARE_FOR_ESTIMATES = 0.5
_WORLDS = 200  # for each estimate, time allowing
_COSTLY = 0.05
_COSTLY_PAYOFF = 0.25


@dataclass(frozen=True)
class ReviewRow:
    """One move. `before` and `after` are values of `solve` for the mover, or None if not solved.

    `chance` estimates the mover's chance of winning after the move, from what it could see. `cost`
    is how much more the `advised` move would have given, or 0 if none is clearly better. A bid in
    Dou Dizhu has `payoff` and `payoff_cost` in their place.
    """

    index: int
    seat: int
    move: Move
    before: int | None = None
    after: int | None = None
    mistake: bool = False
    better: tuple[Move, ...] = ()
    # Estimates depend on the time that there was, and on the release's bots.
    chance: float | None = field(default=None, compare=False)
    cost: float | None = field(default=None, compare=False)
    advised: Move | None = field(default=None, compare=False)
    payoff: float | None = field(default=None, compare=False)
    payoff_cost: float | None = field(default=None, compare=False)

    @property
    def exact(self) -> bool:
        """Whether the solver reached the move."""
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
    def costly(self) -> tuple[ReviewRow, ...]:
        """The moves that cost 5% of a win or a quarter of a stake, from the mover's view."""
        return tuple(
            row
            for row in self.rows
            if (row.cost or 0) >= _COSTLY or (row.payoff_cost or 0) >= _COSTLY_PAYOFF
        )

    @property
    def exact_from(self) -> int | None:
        """The index of the first move solved. So are all that follow it in its game or round."""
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
    """Judge every move from the mover's view, and solve as many of the last as the time allows."""
    require(record, Record, "a record")
    _core.Limits(time_limit, None)  # refuses a bad limit, even if there is nothing to solve
    clock, start = _Clock(time_limit), record.start
    sample = start.game.deal(0) if isinstance(start, Match) else start
    objective = _core.goal(sample, 0, objective)[2]
    solver = Solver(start.game, memory_mb=memory_mb, threads=threads)
    rows, rounds = _outline(record)
    _estimate(rows, record, clock, threads)
    while rounds and clock.left() != 0:
        share = _Clock(clock.left(1 / len(rounds)))
        for at, before, after in reversed(_plays(record, *rounds.pop())):
            row = _analysed(rows[at], before, after, solver, objective, share)
            if row is None:
                break
            rows[at] = row
    return Review(record, objective, tuple(rows))


def _outline(record: Record) -> tuple[list[ReviewRow], list[tuple[int, State]]]:
    """Blank rows; and for each round, the index of its first play and the position before it.

    No other stage is kept, since a long match has thousands.
    """
    rows: list[ReviewRow] = []
    rounds: dict[int, tuple[int, State]] = {}
    for at, (move, now) in enumerate(zip(record.moves, record.iter_states(), strict=False)):
        rows.append(ReviewRow(at, now.turn, move))
        number, state = (now.rounds, now.state) if isinstance(now, Match) else (0, now)
        if state is not None:
            rounds.setdefault(number, (at, state))
    return rows, list(rounds.values())


def _estimate(rows: list[ReviewRow], record: Record, clock: _Clock, threads: int) -> None:
    share = _Clock(clock.left(_SHARE_FOR_ESTIMATES))
    for row, view_of in zip(rows, record._viewers(), strict=False):
        if clock.left() == 0:
            break
        if row.index not in record.revokes:
            seconds = share.left(1 / (len(rows) - row.index))
            rows[row.index] = _assessed(row, view_of(row.seat), seconds, threads)


def _assessed(
    row: ReviewRow, view: View | OpeningView, seconds: float | None, threads: int
) -> ReviewRow:
    found = _core.assess(view, row.move, _WORLDS, _core.Limits(seconds, 0), threads)
    worth = next(estimate for move, estimate, _ in found if move == row.move)
    advised, best, _ = found[0]
    row = replace(row, advised=advised if best > worth else None)
    if isinstance(row.move, _core.Bid):
        return replace(row, payoff=worth, payoff_cost=best - worth)
    return replace(row, chance=worth, cost=best - worth)


def _plays(record: Record, first: int, state: State) -> list[tuple[int, State, State]]:
    """Those of one round: each move's index, and the positions before and after it."""
    plays = []
    for at in range(first, len(record.moves)):
        if state.is_over:
            break
        _, after = step(state, record.moves[at], at in record.revokes)
        assert not isinstance(after, Match)
        plays.append((at, state, after))
        state = after
    return plays


def _analysed(
    row: ReviewRow, before: State, after: State, solver: Solver, objective: str, clock: _Clock
) -> ReviewRow | None:
    """The row filled in, or None if the time ran out."""
    values = []
    for state in (after, before):
        if clock.left() == 0:
            return None
        solution = solver.solve(
            state, seat=before.turn, objective=objective, time_limit=clock.left()
        )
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
