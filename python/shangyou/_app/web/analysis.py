"""The routes that keep nothing: positions, solving, advice and review."""

from collections import deque
from collections.abc import Sequence

from fastapi import APIRouter, Request

import shangyou as sy
from shangyou._app.fields import by_loss, row_fields, solution_fields
from shangyou._app.web import bodies, forms
from shangyou._app.web.bodies import Data
from shangyou._app.web.positions import position_form, record_of, viewer_of
from shangyou._app.web.rules_form import rules_form
from shangyou._app.web.work import MEMORY_MB, off_loop, searches_of
from shangyou._catalogue import language, sit_at
from shangyou._errors import bad_argument
from shangyou._pictures.comments import comments, summary
from shangyou._pictures.log import Log
from shangyou._pictures.phrases import outcome, seat_names, telling_strategy, verdict

MOST_MOVES = 2_000  # that are given a value each
_RULE_NODES = 200_000
_MOST_LINES = 2_000  # of a strategy

router = APIRouter(prefix="/api")


@router.post("/rules")
@off_loop
def rules(request: Request, body: bodies.Rules) -> Data:
    """A game's options with their choices, its cards, and what can be asked of it."""
    return rules_form(forms.game_of(body))


@router.post("/cards")
@off_loop
def cards(request: Request, body: bodies.Cards) -> Data:
    """The faces in a text that is still being typed, or null if it is no hand as it stands."""
    game = forms.game_of(body)
    try:
        return {"faces": [*game.hand(body.cards)]}
    except sy.Error:
        return {"faces": None}


@router.post("/position")
@off_loop
def position(request: Request, body: bodies.Position) -> Data:
    """The table and the moves of a state, a record or a match, with every hand open."""
    record = record_of(body)
    return position_form(record, viewer_of(record, body.viewer))


@router.post("/solve")
@off_loop
def solve(request: Request, body: bodies.Question) -> Data:
    """The exact value and the best move."""
    state = _state(body)
    with searches_of(request).solver(state.game) as solver:
        solution = solver.solve(state, **_asked(body))
        best = solution.best_move
    shown = None if best is None else forms.move_form(best, state)
    return solution_fields(solution) | {"verdict": verdict(solution), "best_move": shown}


@router.post("/move-values")
@off_loop
def move_values(request: Request, body: bodies.Question) -> Data:
    """The exact value after each legal move, the mover's best first."""
    state = _state(body)
    if (count := state.count_moves()) > MOST_MOVES:
        message = f"there are {count:,} moves, and at most {MOST_MOVES:,} are given a value each"
        raise sy.Error(message, code="too_many_moves", moves=count, most=MOST_MOVES)
    with searches_of(request).solver(state.game) as solver:
        solution = solver.solve(state, **_asked(body))
        values = solver.move_values(state, **_asked(body))
    rows = []
    for move in by_loss(values, solution.value) if solution.exact else values:
        value = values[move]
        is_best = solution.exact and value == solution.value
        facts = {"value": value, "outcome": outcome(solution.objective, value), "best": is_best}
        rows.append(forms.move_form(move, state) | facts)
    return {"moves": rows}


@router.post("/winning-rules")
@off_loop
def winning_rules(request: Request, body: bodies.Question) -> Data:
    """For a lost position, each common house rule that would make it a win."""
    state = _state(body)
    with searches_of(request).solver(state.game) as solver:
        return {"rules": solver.solve(state, **_asked(body)).winning_rules(_RULE_NODES)}


@router.post("/strategy")
@off_loop
def strategy(request: Request, body: bodies.Question) -> Data:
    """The winning side's reply to every defence, as a tree of sentences."""
    state = _state(body)
    with searches_of(request).solver(state.game) as solver:
        plan = telling_strategy(solver.solve(state, **_asked(body)))
    heading, lines = plan.outline(language.get(), _MOST_LINES)

    def tree(lines: Sequence[sy.StrategyLine]) -> list[Data]:
        return [{"text": line.text, "below": tree(line.below)} for line in lines]

    return {"heading": heading, "lines": tree(lines)}


@router.post("/advise")
@off_loop
def advise(request: Request, body: bodies.Advice) -> Data:
    """Each move of a view, with its estimate."""
    view = forms.read(body.view, "view", "opening_view")
    sit_at(view.seat, view.game.sides)
    with searches_of(request).place():
        return forms.advice_form(view, body)


@router.post("/review")
@off_loop
def review(request: Request, body: bodies.Review) -> Data:
    """A judgement of every move of a record, which may be the text of its file."""
    given = body.record
    record = sy.record_from_text(given) if isinstance(given, str) else forms.read(given, "record")
    sit_at(reader := viewer_of(record, body.viewer), record.start.game.sides)
    asked = body.model_dump(exclude={"record", "viewer"})
    with searches_of(request).place():
        found = sy.review(record, memory_mb=MEMORY_MB, focus=reader, **asked)
    names = seat_names(record.start.game.players, record.names)
    log, costly = Log().extend(record.iter_matches()), {row.index for row in found.costly}
    rows = [
        row_fields(row) | {"costly": row.index in costly, "value": said.value, "comment": said.text}
        for row, said in zip(found.rows, comments(found, names), strict=True)
    ]
    return {
        "record": record.to_dict(),
        "names": names,
        "seat": reader,
        "objective": found.objective,
        "summary": summary(found),
        "rows": rows,
        "log": forms.log_form(log.groups, names),
    }


def _state(body: bodies.Position) -> sy.State:
    now = deque(record_of(body).iter_states(), maxlen=1).pop()
    state: sy.State | None = now.state if isinstance(now, sy.Match) else now
    if state is None:
        raise bad_argument("the match is not at card play", "position")
    return state


def _asked(body: bodies.Question) -> Data:
    return {"seat": body.seat, "objective": body.objective, "time_limit": body.time_limit}
