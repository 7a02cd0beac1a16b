"""Solutions and reviews as the steps of a page."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import shangyou as sy
from shangyou._catalogue import language, name_of, seated, word
from shangyou._pictures.comments import Comment, comments, listed, summary
from shangyou._pictures.log import Log
from shangyou._pictures.page import Story, page
from shangyou._pictures.phrases import (
    bounded_strategy,
    meaning,
    person_in,
    seat_names,
    sentences,
    verdict,
)
from shangyou._pictures.scene import table, table_after

# A solution's page looks for the mistakes to avoid within these limits at each step.
_SIDE_NODES = 200_000
_SIDE_MOVES = 1_000
_PAGE_LINES = 2_000  # of its strategy


def solution_page(solution: sy.Solution, solver: sy.Solver, given: Sequence[str]) -> str:
    state, seat, objective = solution.state, solution.seat, solution.objective
    record = sy.Record(state, solution.line)
    traps = [_traps(solver, solution, before) for before in record.states()[:-1]]
    plan = bounded_strategy(solver, solution)

    def tell() -> Story:
        names = seat_names(state.game.players, given)

        def warning(value: int, moves: list[sy.Move]) -> str:
            result = meaning(state, seat, objective, value, names)
            return word("page.instead", moves=listed(moves), verdict=result)

        notes = [Comment(text=sentences(*(warning(*trap) for trap in worse))) for worse in traps]
        result = verdict(solution, names)
        result = word("verdict.best_play", verdict=result) if solution.exact else result
        story = _story("page.solution", result, record, names, notes)
        return story._replace(strategy=plan.outline(language.get(), _PAGE_LINES) if plan else None)

    with seated(0, state.game.sides):
        return page(tell)


def _traps(
    solver: sy.Solver, solution: sy.Solution, state: sy.State
) -> list[tuple[int, list[sy.Move]]]:
    """By value, the moves here that are proved to change it, and so to be worse for the mover."""
    if state.count_moves() > _SIDE_MOVES:
        return []
    values = solver.move_values(
        state, seat=solution.seat, objective=solution.objective, node_limit=_SIDE_NODES
    )
    worse = defaultdict(list)
    for move, value in values.items():
        if value is not None and value != solution.value:
            worse[value].append(move)
    return sorted(worse.items())


def review_page(review: sy.Review, given: Sequence[str]) -> str:
    record, reader = review.record, person_in(given)

    def tell() -> Story:
        names = seat_names(record.start.game.players, given)
        notes = comments(review, names)
        story = _story("page.review", summary(review), record, names, notes)
        return story._replace(scenes=[scene._replace(bottom=reader) for scene in story.scenes])

    with seated(reader, record.start.game.sides):
        return page(tell)


def _story(
    heading: str, result: str, record: sy.Record, names: Sequence[str], notes: Sequence[Comment]
) -> Story:
    scenes, log = [table(record.start, names)], Log()
    for before, after in pairwise(record.iter_matches()):
        log.add(before, after)
        scenes.append(table_after(before, after, names, log))
    title = word(heading, game=name_of("game", record.start.game.name))
    return Story(title, result, names, scenes, log.groups, notes)
