"""`shangyou solve`."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import click

import shangyou as sy
from shangyou._app.cli import arguments, cluster, output, report
from shangyou._app.cli.arguments import given, split_hands
from shangyou._app.cli.games import GameChoice, game_flags, option_text
from shangyou._app.cli.play_puzzle import PuzzleSitting
from shangyou._app.cli.position_file import read_positions
from shangyou._app.cli.positions import GOAL_KEYS, Question, build_position, position_fields
from shangyou._app.cli.report import hand_text, moves_text
from shangyou._app.fields import by_loss, move_or_none, solution_fields
from shangyou._catalogue import cards_text, language, sit_at, speaking, word
from shangyou._pictures.phrases import outcome, telling_strategy, verdict

if TYPE_CHECKING:
    from distributed import Client

_Result = TypeVar("_Result")

_SEARCH_FLAGS = ("seat", "objective", "time_limit", "node_limit")
_SOLVER_FLAGS = ("memory_mb", "threads")
# Past this, refuting every move of a lost position could take far longer than its value did.
_MOST_NODES_TO_REFUTE = 1_000_000
_PLANNING_SECONDS = 10


@click.command()
@click.argument("game", required=False)
@click.argument("hands", nargs=-1)
@click.option(
    "-f",
    "--file",
    "path",
    type=click.Path(exists=True, dir_okay=False, allow_dash=True),
    help="Solve a file of positions: text, CSV, TSV or JSON lines; - is standard input.",
)
@click.option("--encoding", metavar="NAME", help="The file's, such as gbk.  [default: UTF-8]")
@game_flags
@arguments.position_flags
@click.option(
    "--seat", type=int, metavar="SEAT", help="Whose result.  [default: the mover's; 0 with --guide]"
)
@click.option(
    "--objective",
    metavar="NAME",
    help="win (the default), place, or Dou Dizhu's payoff; in Sheng Ji, points (the default), win "
    "for who defends the next round, or payoff for the level change alone.",
)
@click.option("-t", "--time-limit", type=float, metavar="SECONDS", help="Limits each search.")
@arguments.count_flag("--node-limit", help="Limits each search.")
@click.option("--memory-mb", type=int, metavar="MB", help="Limits the solver's tables.")
@click.option("--threads", type=int, metavar="N", help="[default: 1, or every core for a file]")
@click.option(
    "--full/--brief",
    default=None,
    help="Add each move's value and the line, or not.  [default: brief for a file]",
)
@click.option(
    "--strategy",
    is_flag=True,
    help="Give a reply to every defence, for the side that wins.",
)
@click.option("--play", is_flag=True, help="Try the position against perfect defence.")
@click.option("--guide", is_flag=True, help="Be told --seat's moves as you type in the others'.")
@cluster.scheduler_flag
@output.lang_flag
@output.html_flag
@output.json_flag
def solve(
    choice: GameChoice,
    hands: Sequence[str],
    path: str | None,
    encoding: str | None,
    full: bool | None,
    strategy: bool,
    play: bool,
    guide: bool,
    scheduler: str | None,
    html: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Solve a position exactly, with every hand open.

    \b
    shangyou solve doudizhu KK5543 225543 --strategy
    shangyou solve zhengshangyou 35K 4A 66 --objective place
    shangyou solve tractor "AH KH;5H 3S;TH 4C;4H 6H" --trump S --kitty "TD 3D"
    shangyou solve doudizhu --file puzzles.txt --time-limit 5
    """
    search = given({name: flags.pop(name) for name in _SEARCH_FLAGS})
    resources = given({name: flags.pop(name) for name in _SOLVER_FLAGS})
    if (play or guide) and (path is not None or as_json):
        raise click.UsageError("--play and --guide go with neither --file nor --json")
    if html is not None and (path is not None or play or guide):
        raise click.UsageError("--html goes with none of --file, --play and --guide")
    if strategy and (path is not None or play or guide):
        raise click.UsageError("--strategy goes with none of --file, --play and --guide")
    output.check_distinct({"--file": None if path == "-" else path, "--html": html})
    if path is not None:
        if hands:
            raise click.UsageError("give hands or --file, not both")
        if scheduler is not None and full and not as_json:
            raise click.UsageError("with --scheduler, --full needs --json")
        goal = {name: search.pop(name) for name in GOAL_KEYS if name in search}
        questions = read_positions(path, encoding or "UTF-8", choice, flags, goal)
        with cluster.connected(scheduler) as client:
            _solve_file(questions, search, resources, bool(full), as_json, client)
        return
    if scheduler is not None:
        raise click.UsageError("--scheduler shares out a file of positions, so it needs --file")
    if encoding is not None:
        raise click.UsageError("--encoding is that of a file of positions, so it needs --file")
    state = build_position(choice, split_hands(hands), flags)
    solver = sy.Solver(state.game, **resources)
    sit_at(0, state.game.sides)
    if play or guide:
        PuzzleSitting(solver, state, search, guide).run()
        return
    solution = _spin("cli.solving", lambda: solver.solve(state, **search))
    full = full is not False
    if as_json:
        fields = _spin("cli.solving", lambda: _fields(solver, state, solution, search, full))
        if strategy and solution.exact:
            fields["strategy"] = _spin("cli.planning", lambda: telling_strategy(solution)).to_dict()
        output.write_json(fields)
    else:
        _explain(solver, state, solution, search, full, with_line=not strategy)
        if strategy and solution.exact:
            if not search.keys() & {"time_limit", "node_limit"}:  # only its top would be shown
                solution = solver.solve(state, **search, time_limit=_PLANNING_SECONDS)
            plan = _spin("cli.planning", lambda: telling_strategy(solution))
            output.write("\n" + plan.text(language.get()))
    if html is not None:
        _spin("cli.drawing", lambda: sy.to_html(solution, html))


def _spin(activity: str, work: Callable[[], _Result]) -> _Result:
    with output.progress(word(activity)):
        return work()


def _solve_file(
    questions: Mapping[int, Question],
    limits: Mapping[str, Any],
    resources: Mapping[str, Any],
    full: bool,
    as_json: bool,
    client: "Client | None",
) -> None:
    if full and not as_json:
        for number, (state, goal) in questions.items():
            search = {**limits, **goal}
            output.write(word("cli.line_number", number=number))
            solver = sy.Solver(state.game, **resources)
            solution = _spin("cli.solving", partial(solver.solve, state, **search))
            _explain(solver, state, solution, search, full)
            output.write()
        return
    goals: dict[sy.State, list[Mapping[str, Any]]] = defaultdict(list)
    for state, goal in questions.values():
        if goal not in goals[state]:
            goals[state].append(goal)
    # Each task on a cluster carries these, so they list only the exceptions.
    usual = next(iter(goals.values()))
    unusual = {state: asked for state, asked in goals.items() if asked != usual}
    work = _Answers(usual, unusual, limits, full, as_json, language.get())
    with output.progress(word("cli.solving"), len(goals)) as update:
        answers = sy.solve_each(work, goals, progress=update, executor=client, **resources)
        known = {}
        with closing(answers):
            for number, (state, goal) in questions.items():
                if state not in known:
                    known[state] = next(answers)
                found = known[state][goals[state].index(goal)]
                if isinstance(found, str):
                    output.write(f"{number}: {found}")
                else:
                    output.write_json({"line_number": number, **found})


@dataclass
class _Answers:
    """The work on each position of a file: an answer for each goal that the file sets in it."""

    usual: Sequence[Mapping[str, Any]]
    unusual: Mapping[sy.State, Sequence[Mapping[str, Any]]]
    limits: Mapping[str, Any]
    full: bool
    as_json: bool
    lang: str
    # Few differ, and wording one takes as long as an easy search.
    _headlines: dict[object, str] = field(default_factory=dict)

    def __call__(self, solver: sy.Solver, state: sy.State) -> list[dict[str, Any] | str]:
        goals = self.unusual.get(state, self.usual)
        return [self._answer({**self.limits, **goal}, solver, state) for goal in goals]

    def _answer(
        self, search: Mapping[str, Any], solver: sy.Solver, state: sy.State
    ) -> dict[str, Any] | str:
        solution = solver.solve(state, **search)
        if self.as_json:
            return _fields(solver, state, solution, search, self.full)
        asked = state.game, state.roles, solution.seat, solution.objective
        key = asked, solution.bounds, str(solution.best_move)
        if (headline := self._headlines.get(key)) is None:
            with speaking(self.lang):
                headline = self._headlines[key] = _headline(solution)
        return f"{';'.join(map(hand_text, state.hands))}  {headline}"


def _headline(solution: sy.Solution) -> str:
    best = solution.best_move
    if best is None:
        return verdict(solution)
    return word("verdict.best_move", verdict=verdict(solution), move=cards_text(best))


def _is_lost_for_mover(solution: sy.Solution) -> bool:
    state, sides = solution.state, solution.state.game.sides
    if (solution.objective, solution.exact) != ("win", True) or state.is_decided(solution.seat):
        return False
    return bool(solution.value) != (sides[state.turn] == sides[solution.seat])


def _explain(
    solver: sy.Solver,
    state: sy.State,
    solution: sy.Solution,
    search: Mapping[str, Any],
    full: bool,
    with_line: bool = True,
) -> None:
    """Each part is written as soon as it is known, since the next may take much longer."""
    report.write_hands(state)
    output.write()
    output.write(_spin("cli.finding_move", lambda: _headline(solution)))
    if not full:
        return
    if changes := _spin("cli.trying_rules", solution.winning_rules):
        output.write(word("cli.would_win", count=len(changes)))
        for change in changes:
            for name, value in change.items():
                output.write(f"  -o {name}={option_text(value).replace(' ', '')}")
    if _is_lost_for_mover(solution):
        output.write("\n" + word("cli.every_move_loses", seat=state.turn))
    elif values := _spin("cli.valuing", lambda: solver.move_values(state, **search)):
        groups = defaultdict(list)
        for move in by_loss(values, solution.value):
            groups[outcome(solution.objective, values[move])].append(move)
        whose = "cli.attackers" if solution.objective == "points" else "seat.lower"
        output.write()
        output.write_table(
            [word(whose, seat=solution.seat), word("cli.after_plays", seat=state.turn)],
            ([result, moves_text(state.game, moves)] for result, moves in groups.items()),
        )
    if solution.nodes <= _MOST_NODES_TO_REFUTE:
        _write_refutations(state, _spin("cli.following", solution.refutations))
    if with_line and (line := _spin("cli.following", lambda: solution.line)):
        output.write("\n" + word("cli.line"))
        report.write_line(state, line)


def _write_refutations(state: sy.State, lines: Mapping[sy.Move, Sequence[sy.Move]]) -> None:
    """Each up to the mover's next turn, with the moves together that get the same."""
    groups = defaultdict(list)
    for move, line in lines.items():
        now = state.after(move)
        replies: list[sy.Move] = []
        for reply in line:
            if replies and now.turn == state.turn:
                break
            now = now.after(reply)
            replies.append(reply)
        if replies:
            groups[report.line_text(replies)].append(move)
    if groups:
        output.write()
        output.write_table(
            [word("cli.refuted"), word("cli.refuted_by")],
            ([moves_text(state.game, moves), replies] for replies, moves in groups.items()),
        )


def _fields(
    solver: sy.Solver, state: sy.State, solution: sy.Solution, search: Mapping[str, Any], full: bool
) -> dict[str, Any]:
    fields = position_fields(state) | solution_fields(solution)
    fields["best_move"] = move_or_none(solution.best_move)
    if full:
        values = solver.move_values(state, **search)
        fields["move_values"] = {str(move): value for move, value in values.items()}
        fields["line"] = [str(move) for move in solution.line]
        if solution.nodes <= _MOST_NODES_TO_REFUTE:
            lines = solution.refutations().items()
            fields["refutations"] = {str(move): [*map(str, line)] for move, line in lines}
        if changes := solution.winning_rules():
            fields["winning_rules"] = changes
    return fields
