"""Going through a record: with the expert from each mover's view, and with the solver."""

from dataclasses import dataclass, field, replace
from time import monotonic

from shangyou import _core
from shangyou._core import Match
from shangyou._games import Move, OpeningView, State, View, checked_seat, description_of, require
from shangyou._records.record import Record
from shangyou._solving.solve import MEMORY_MB, Solver

TIME_LIMIT = 10.0

# Valuing every alternative to a mistake can cost far more than going back another move.
_SHARE_FOR_ALTERNATIVES = 0.25
_MOST_ALTERNATIVES = 10_000
_SHARE_FOR_ESTIMATES = 0.75


@dataclass(frozen=True)
class ReviewRow:
    """One move. `before` and `after` are values of `solve` for the mover, or None if not solved.

    `chance` estimates the mover's chance of winning after the move, from what it could see. `cost`
    is the least that the `advised` move would have added, luck aside, or 0 if none is clearly
    better. With more than two sides a move is judged by the mover's expected `place`, and has a
    `place_cost` too. A Dou Dizhu bid, a tribute, or a play of Guandan once a seat is out has only
    `payoff` and `payoff_cost`. `error` is the standard error of the estimate by which the move is
    judged.

    `telling` is False if the solver's values say only that all the others in league could beat the
    mover. A mistake's `refutation` is the line of best play that punishes it.
    """

    index: int
    seat: int
    move: Move
    before: int | None = None
    after: int | None = None
    mistake: bool = False
    better: tuple[Move, ...] = ()
    # Estimates depend on the release's bots, and are missing where the time ran out.
    chance: float | None = field(default=None, compare=False)
    cost: float | None = field(default=None, compare=False)
    advised: Move | None = field(default=None, compare=False)
    payoff: float | None = field(default=None, compare=False)
    payoff_cost: float | None = field(default=None, compare=False)
    place: float | None = field(default=None, compare=False)
    place_cost: float | None = field(default=None, compare=False)
    error: float | None = field(default=None, compare=False)
    telling: bool = field(default=True, compare=False)
    refutation: tuple[Move, ...] = field(default=(), compare=False)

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
        """The moves that cost 5% of a win, a tenth of a place or a quarter of a stake."""
        chance, places, stakes = _core.COSTLY
        return tuple(
            row
            for row in self.rows
            if (row.cost or 0) >= chance
            or (row.place_cost or 0) >= places
            or (row.payoff_cost or 0) >= stakes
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
    seed: int = 0,
    focus: int | None = None,
) -> Review:
    """Judge every move from the mover's view, and solve as many of the last as the time allows.

    The time decides which moves get an estimate, and `seed` alone what it is. The plays of the seat
    in `focus` get theirs first. The solver's `objective` is by default that of `solve`, or "place"
    in a game with more than two sides.
    """
    require(record, Record, "a record")
    _core.Limits(time_limit, None)  # refuses a bad limit, even if there is nothing to solve
    clock, start = _Clock(time_limit), record.start
    facts = description_of(start.game)
    if objective is None and len(set(facts.sides)) > 2 and "place" in facts.objectives:
        objective = "place"
    objective = _core.objective(start.game, objective)
    solver = Solver(start.game, memory_mb=memory_mb, threads=threads)
    if focus is not None:
        focus = checked_seat(focus, start.game.players)
    rows, turns, rounds = _outline(record, focus)
    share = _Clock(clock.left(_SHARE_FOR_ESTIMATES))
    for indices in filter(None, turns):  # each goes through the whole record
        _estimate(rows, indices, record, share, seed, threads)
    while rounds and clock.left() != 0:
        share = _Clock(clock.left(1 / len(rounds)))
        for at, before, after in reversed(_plays(record, *rounds.pop())):
            row = _analysed(rows[at], before, after, solver, objective, share)
            if row is None:
                break
            rows[at] = row
    return Review(record, objective, tuple(rows))


def _outline(
    record: Record, focus: int | None
) -> tuple[list[ReviewRow], list[set[int]], list[tuple[int, State]]]:
    """Blank rows; the indices of the moves to estimate, in order of urgency; and for each round,
    the index of its first play and the position before it.

    No other stage is kept, since a long match has thousands.
    """
    rows: list[ReviewRow] = []
    # A bid of the auction takes as long as many plays, and could leave no time for any of them.
    choices, bids, forced = set[int](), set[int](), set[int]()
    rounds: dict[int, tuple[int, State]] = {}
    for at, (move, now) in enumerate(zip(record.moves, record.iter_matches(), strict=False)):
        rows.append(ReviewRow(at, now.turn, move))
        if at not in record.revokes and not now.is_idle:
            kind = bids if now.phase in ("bidding", "paying", "returning") else choices
            (forced if now.count_moves() == 1 else kind).add(at)
        if now.state is not None:
            rounds.setdefault(now.rounds, (at, now.state))
    focused = {at for at in choices if rows[at].seat == focus}
    return rows, [focused, choices - focused, bids, forced], list(rounds.values())


def _estimate(
    rows: list[ReviewRow], indices: set[int], record: Record, clock: _Clock, seed: int, threads: int
) -> None:
    for row, now in zip(rows, record.iter_matches(), strict=False):
        if clock.left() == 0:
            break
        if row.index in indices:
            rows[row.index] = _assessed(row, now.view(row.seat), clock.left(), seed, threads)


def _assessed(
    row: ReviewRow, view: View | OpeningView, seconds: float | None, seed: int, threads: int
) -> ReviewRow:
    found = _core.assess(view, row.move, seed, _core.Limits(seconds, 0), threads)
    if found is None:
        return row
    (worth, error, cost), chance, advised, is_payoff = found
    row = replace(row, advised=advised, error=error)
    if is_payoff:
        return replace(row, payoff=worth, payoff_cost=cost)
    if chance is None:
        return replace(row, chance=worth, cost=cost)
    return replace(row, place=worth, place_cost=cost, chance=chance[0], cost=chance[2])


def _plays(record: Record, first: int, state: State) -> list[tuple[int, State, State]]:
    """Those of one round: each move's index, and the positions before and after it."""
    plays, now = [], Match(state)
    for at in range(first, len(record.moves)):
        if now.is_over:
            break
        before, now = now.state, now._after_listed(None, record.moves[at], at in record.revokes)
        plays.append((at, before, now.state or now.last_round))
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
    row = replace(row, before=best, after=got, telling=_tells(before, objective, best))
    # A legal move cannot beat the best one, but a revoke can, so the direction matters.
    if got == best or (got > best) == _core.mover_wants_more(before, objective):
        return row
    better = _best_moves(before, best, solver, objective, clock)
    if not better:
        return None
    punished = solver.solve(after, seat=before.turn, objective=objective, time_limit=clock.left())
    return replace(row, mistake=True, better=better, refutation=tuple(punished.line))


def _tells(state: State, objective: str, value: int) -> bool:
    """The solver sets all the others against the mover, who then seldom escapes the worst."""
    sides = {side for side, hand in zip(state.game.sides, state.hands, strict=True) if hand}
    if len(sides) <= 2:
        return True
    return value != (state.game.players if objective == "place" else 0)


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
