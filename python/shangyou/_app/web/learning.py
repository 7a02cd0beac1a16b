"""The routes for practice: puzzles, and another try at a move of a review."""

from itertools import count

from fastapi import APIRouter, Request

import shangyou as sy
from shangyou._app.defence import stubborn_move
from shangyou._app.web import bodies, forms
from shangyou._app.web.bodies import Data
from shangyou._app.web.positions import position_form, record_of
from shangyou._app.web.work import off_loop, searches_of
from shangyou._catalogue import cards_text, sit_at, word
from shangyou._errors import bad_argument
from shangyou._games import description_of
from shangyou._pictures.log import Log
from shangyou._pictures.phrases import meaning, seat_names, sentences
from shangyou._pictures.scene import table

_CARDS = {"easy": 12, "medium": 16, "hard": 24}  # in all the hands together
_DEALS_AT_ONCE = 50
_PUZZLE_NODES = 100_000
_SECONDS = 5
_ADVICE_SECONDS = 1

router = APIRouter(prefix="/api")


@router.post("/puzzles")
@off_loop
def puzzle(request: Request, body: bodies.Puzzle) -> Data:
    """An endgame with one winning first move. Unless it is easy, greedy does not find the move."""
    options = description_of(sy.game(body.game)).options
    fewest = {each.name: each.choices[0] for each in options if each.name == "players"}
    game = sy.game(body.game, **fewest)
    cards = _CARDS[body.difficulty] // game.players
    with searches_of(request).place():
        for batch in count():
            seed = body.number << 32 | batch
            for state, move, _ in sy.find_puzzles(
                game, cards, _DEALS_AT_ONCE, seed, 1, node_limit=_PUZZLE_NODES
            ):
                if body.difficulty == "easy" or move != sy.choose(state.view(state.turn), "greedy"):
                    return {"state": state.to_dict()}
    raise AssertionError("the loop ends only with a puzzle")


@router.post("/puzzles/defence")
@off_loop
def defend(request: Request, body: bodies.Position) -> Data:
    """Plays the solver's replies after the moves of a record, whose first mover is the person."""
    record = record_of(body)
    start, moves = record.start, [*record.moves]
    if not isinstance(start, sy.State) or start.turn is None:
        raise bad_argument("a puzzle starts from a position with a move to make", "position")
    seat, sides, now = start.turn, start.game.sides, start.after(*moves)
    sit_at(seat, start.game.sides)
    with searches_of(request).solver(start.game) as solver:

        def solved() -> sy.Solution:
            solution = solver.solve(now, seat=seat, objective="win", time_limit=_SECONDS)
            if solution.value is None or not (
                now.is_decided(seat, "win") or solution.best_move is not None
            ):
                raise sy.Error("the position is too hard to defend in time", code="unsolved")
            return solution

        while not now.is_decided(seat, "win") and sides[now.turn] != sides[seat]:
            moves.append(stubborn_move(solver, solved()))
            now = now.after(moves[-1])
        won = bool(solved().value) if now.is_decided(seat, "win") else None
    return position_form(sy.Record(start, moves), seat) | {"won": won}


@router.post("/retry")
@off_loop
def retry(request: Request, body: bodies.Retry) -> Data:
    """A position as its mover saw it, and a judgement of another `move` there."""
    record = record_of(body)
    stages = [*record.iter_matches()]
    now = stages[-1]
    if now.turn is None:
        raise sy.Error("the game is over", code="game_over")
    names, log = seat_names(now.game.players, record.names), Log(now.turn).extend(stages)
    latest = log.latest if log.latest and log.latest.round == now.rounds else None
    scene = table(now.view(now.turn), names, latest, seats=now.seats)
    found = {"seat": now.turn, "table": forms.scene_form(scene)} | forms.turn_form(now, now.turn)
    if body.move is None:
        return found
    move = now.after(body.move).events[0].move
    if body.exact is None or now.state is None:
        with searches_of(request).place():
            return found | _weighed(now.view(now.turn), move)
    with searches_of(request).solver(now.game) as solver:
        return found | _solved(solver, now.state, move, body.exact, [names[at] for at in now.seats])


def _weighed(view: sy.View | sy.OpeningView, move: sy.Move) -> Data:
    advice = sy.advise(view, time_limit=_ADVICE_SECONDS, threads=1)
    (_, measure), *cells = advice.table()
    for row, (text, worth) in zip(advice, cells, strict=True):
        if row.move == move:
            is_good = row.verdict != "worse"
            said = word("retry.worth", move=text, measure=measure, worth=worth)
            verdict = word("retry.good") if is_good else word("retry.poor", worth=cells[0][1])
            return {"is_good": is_good, "judgement": sentences(said, verdict)}
    return {"is_good": False, "judgement": word("retry.unweighed", move=cards_text(move))}


def _solved(
    solver: sy.Solver, state: sy.State, move: sy.Move, objective: str, names: list[str]
) -> Data:
    before, after = (
        solver.solve(at, seat=state.turn, objective=objective, time_limit=_SECONDS).value
        for at in (state, state.after(move))
    )
    if before is None or after is None:
        raise sy.Error("the position is too hard to solve in time", code="unsolved")
    result = word("puzzle.now", verdict=meaning(state, state.turn, objective, after, names))
    verdict = word("retry.good" if after == before else "retry.mistake")
    return {"is_good": after == before, "judgement": sentences(verdict, result)}
