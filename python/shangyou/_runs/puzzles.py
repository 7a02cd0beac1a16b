"""Endgames with exactly one winning first move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, overload

from shangyou import _core
from shangyou._games import Deals, Game, Move, State, require
from shangyou._runs import plots, storage
from shangyou._runs.executors import Workers, over_ranges
from shangyou._runs.experiments import checked_deals
from shangyou._runs.extras import Axes, DataFrame
from shangyou._runs.sources import game_of, restored_source, source_fields
from shangyou._solving.batch import in_order
from shangyou._solving.solve import Solver
from shangyou._stored.files import FilePath
from shangyou._system.cancel import heeding
from shangyou._system.machine import threads_for
from shangyou._version import __version__

NODE_LIMIT = 1_000_000
_MOST_AT_ONCE = 10_000


class Puzzle(NamedTuple):
    """The seat to move wins by `move` and by no other. `deal` is the index it was made from."""

    state: State
    move: Move
    deal: int


@dataclass(frozen=True, repr=False)
class Puzzles:
    """The puzzles among `deals` endgames, of which the node limit left `undecided` open."""

    game: Game
    cards: int
    deals: int
    seed: int
    undecided: int
    _found: tuple[Puzzle, ...]
    _release: str = __version__
    _constrained: Deals | None = None

    @property
    def source(self) -> Game | Deals:
        """The game or the constrained deals that the endgames were made from."""
        return self._constrained or self.game

    def __len__(self) -> int:
        return len(self._found)

    def __iter__(self) -> Iterator[Puzzle]:
        return iter(self._found)

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Puzzle, ...]: ...
    def __getitem__(self, index: int | slice) -> Puzzle | tuple[Puzzle, ...]:
        return self._found[index]

    def __repr__(self) -> str:
        text = f"{len(self):,} puzzles of {self.cards} cards a hand in {self.deals:,} deals"
        left = f", with {self.undecided:,} undecided" if self.undecided else ""
        return f"{text} of {self.game.name}{left}"

    def to_pandas(self) -> DataFrame:
        """A row a puzzle, with the hands and the move as text."""
        hands = [f"hand_{seat}" for seat in range(self.game.players)]
        rows = [
            [deal, *map(str, state.hands), state.turn, state.count_moves(), str(move), move.pattern]
            for state, move, deal in self
        ]
        names = ["deal", *hands, "turn", "choices", "move", "pattern"]
        return storage.frame(rows, columns=names).set_index("deal")

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """The patterns of the winning moves."""
        patterns = dict(Counter(puzzle.move.pattern for puzzle in self).most_common())
        return plots.histogram(repr(self), "the winning move", patterns, ax)

    def save(self, path: FilePath) -> None:
        """Write a file for `sy.load`."""
        fields = {name: getattr(self, name) for name in ("cards", "deals", "seed", "undecided")}
        fields |= source_fields(self.source)
        fields["found"] = [[state.arguments(), str(move), deal] for state, move, deal in self]
        storage.save(path, "puzzles", fields, {}, self._release)

    @classmethod
    def _restored(cls, stored: storage.Stored) -> "Puzzles":
        fields = stored.fields
        source = restored_source(fields)
        game, found = game_of(source), []
        for position, move, deal in fields["found"]:
            state = game.position(**position)
            found.append(Puzzle(state, state._read(move), deal))
        numbers = fields["cards"], fields["deals"], fields["seed"], fields["undecided"]
        return cls(game, *numbers, tuple(found), stored.release, _if_constrained(source))


def _if_constrained(source: object) -> Deals | None:
    return source if isinstance(source, Deals) else None


def _winning_moves(node_limit: int | None, solver: Solver, state: State) -> Sequence[Move] | None:
    """Those that were proved, or None if the limit left it open whether there is just one."""
    values = solver.move_values(state, node_limit=node_limit)
    proved = {move: value for move, value in values.items() if value is not None}
    wins = [move for move, value in proved.items() if _core.mover_wins(state, value)]
    return None if len(wins) < 2 and len(proved) < len(values) else wins


def _search(
    game: Game | Deals, cards: int, seed: int, node_limit: int | None, threads: int, deals: range
) -> tuple[list[Puzzle], int]:
    dealt = ((deal, _core.deal_endgame(game, cards, seed, deal)) for deal in heeding(deals))
    states = {deal: state for deal, state in dealt if state is not None and state.count_moves() > 1}
    wins = list(in_order(partial(_winning_moves, node_limit), states.values(), threads=threads))
    found = [
        Puzzle(state, moves[0], deal)
        for (deal, state), moves in zip(states.items(), wins, strict=True)
        if moves and len(moves) == 1
    ]
    return found, wins.count(None)


def find_puzzles(
    game: Game | Deals,
    cards: int,
    deals: int = 1000,
    seed: int = 0,
    threads: int | None = None,
    *,
    node_limit: int | None = NODE_LIMIT,
    executor: Workers | None = None,
) -> Puzzles:
    """Make each deal an endgame of `cards` a hand, and keep those with one winning lead of several.

    `node_limit` is for each endgame. One that it leaves open is counted, and never a puzzle.
    """
    require(game, Game | Deals, "a game from sy.game(), or its deals")
    deals, seed = checked_deals(game, deals, seed)
    _core.deal_endgame(game, cards, seed, 0)  # refuses a bad size before any work is sent
    found: list[Puzzle] = []
    undecided = 0
    search = partial(_search, game, cards, seed, node_limit, threads_for(threads, executor))
    for puzzles, left_open in over_ranges(search, range(deals), executor, _MOST_AT_ONCE):
        found += puzzles
        undecided += left_open
    numbers = int(cards), deals, seed, undecided
    return Puzzles(game_of(game), *numbers, tuple(found), _constrained=_if_constrained(game))
