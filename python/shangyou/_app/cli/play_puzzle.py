"""`shangyou solve --play` and `--guide`: a position played out with the solver, all hands open."""

import shlex
from collections.abc import Mapping
from typing import Any

from rich.text import Text

import shangyou as sy
from shangyou._app.cli import output, report, screen
from shangyou._app.cli.sitting import Sitting
from shangyou._app.defence import stubborn_move
from shangyou._catalogue import sit_at, word
from shangyou._pictures.phrases import verdict


class PuzzleSitting(Sitting):
    """The person plays the side of the seat asked about or, when guided, types in the others."""

    def __init__(
        self, solver: sy.Solver, start: sy.State, search: Mapping[str, Any], guided: bool
    ) -> None:
        self._solver, self._guided = solver, guided
        first = self._spin(start, {"seat": 0, **search} if guided else search)
        self._objective = first.objective
        sit_at(first.seat, start.game.sides)
        self._search = {**search, "seat": first.seat, "objective": first.objective}
        self._solutions = {start: first}
        sides = start.game.sides
        self._side = {seat for seat, side in enumerate(sides) if side == sides[first.seat]}
        typed = set(range(len(sides))) - {first.seat} if guided else self._side
        super().__init__(sy.Record(start), first.seat, typed, "greedy", None)
        played = [first.seat] if guided else sorted(self._side)
        seats = word("list.and").join(word("seat.lower", seat=seat) for seat in played)
        output.tell("puzzle.guided" if guided else "puzzle.against", seats=seats)
        output.tell("verdict.best_play", verdict=verdict(first))

    @property
    def _position(self) -> sy.State:
        return self.now.state or self.now.last_round

    @property
    def finished(self) -> bool:
        return self._position.is_decided(self.seat, self._objective)

    def _spin(self, state: sy.State, search: Mapping[str, Any]) -> sy.Solution:
        with output.progress(word("cli.solving")):
            return self._solver.solve(state, **search)

    def _solution(self) -> sy.Solution:
        state = self._position
        if state not in self._solutions:
            self._solutions[state] = self._spin(state, self._search)
        return self._solutions[state]

    def known(self) -> sy.State:
        return self._position

    def show(self) -> None:
        report.write_hands(self._position)

    def show_result(self) -> None:
        output.say(verdict(self._solution()), style="bold")

    def play(self, move: Any) -> None:
        before = self._solution()
        super().play(move)
        after = self._solution()
        if after.exact and after.value != before.value and not self.finished:
            key = "puzzle.mistake" if before.exact else "puzzle.now"
            output.tell(key, "bold red", verdict=verdict(after))

    def hint(self) -> None:
        solution = self._solution()
        if solution.best_move is None:
            output.tell("puzzle.no_hint")
        else:
            best = screen.coloured(solution.best_move) or Text(word("move.pass"), "dim")
            output.tell("verdict.best_move", verdict=verdict(solution), move=best)

    def choose(self) -> sy.Move:
        state, solution = self._position, self._solution()
        if solution.best_move is None:
            output.tell("puzzle.guess", "red")
            return sy.choose(state.view(state.turn), self.policy)
        return stubborn_move(self._solver, solution)

    def leave(self) -> None:
        if self.now.moves and not self.finished:
            flags = [word for move in self.now.moves for word in ("--after", str(move))]
            flags = ["--seat", str(self.seat), *flags]
            output.tell("puzzle.go_on", flags=shlex.join(flags))
        self.keep()
