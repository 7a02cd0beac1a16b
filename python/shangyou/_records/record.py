"""A game or a match as its start and its moves."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from operator import index
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from shangyou import _core, _pickling
from shangyou._errors import Error, placed
from shangyou._games import Cards, Game, Move, OpeningView, State, View, require, settle_jokers
from shangyou._records.checks import checked_names, step, steps
from shangyou._records.match import Match, stored_match
from shangyou._stored.files import FilePath
from shangyou._stored.migration import migrated, under, version_of
from shangyou._system.cancel import heeding

if TYPE_CHECKING:  # a default, so that a plain `Record` is a whole type, needs Python 3.13 to run
    import typing_extensions

    _Start = typing_extensions.TypeVar(
        "_Start", bound=State | Match, default=State | Match, covariant=True
    )
else:
    _Start = TypeVar("_Start", bound=State | Match, covariant=True)


@dataclass(frozen=True, init=False)
class Record(Generic[_Start]):
    """A game or a match, move by move. Making one checks every move.

    `names` has one name for each seat, or none. `revokes` holds the indexes in `moves` of the
    follows that broke a duty. A move given as `{seat: cards}` implies the passes before it. A match
    under way is taken back to its first move.
    """

    start: _Start
    moves: tuple[Move, ...]
    names: tuple[str, ...]
    revokes: tuple[int, ...]

    def __init__(
        self,
        start: _Start,
        moves: Iterable[Cards | Mapping[int, Cards]] = (),
        names: Iterable[str] = (),
        revokes: Iterable[int] = (),
    ) -> None:
        require(start, State | Match, "a state or a match")
        if isinstance(moves, str):
            raise TypeError("expected a list of moves, not one text")
        names = checked_names(names, start.game.players)
        marked = {index(each) for each in revokes}
        moves = settle_jokers(moves)
        made: list[Move] = []
        first: State | Match = start
        now = first
        for at, given in enumerate(heeding(moves)):
            try:
                some, now = steps(now, *_seat_and_cards(given), at in marked)
            except Error as error:
                raise placed(error, f"move {at + 1}: ", move_number=at + 1) from None
            made += some
        if not all(0 <= at < len(made) for at in marked):
            raise Error(
                f"revokes must be indexes of the {len(made)} moves",
                code="bad_argument",
                argument="revokes",
            )
        if isinstance(start, Match):
            made[:0] = earlier = start.moves
            marked = {at + len(earlier) for at in marked} | set(start._revokes)
            first = _start_in(start.game, start)
        vars(self).update(
            start=first, moves=tuple(made), names=names, revokes=tuple(sorted(marked))
        )

    def __getstate__(self) -> dict[str, Any]:
        version = version_of(self.start.game)
        return vars(self) | ({"version": version} if version > 1 else {})

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        if (version := vars(self).pop("version", 1)) < version_of(self.start.game):
            vars(self).update(vars(migrated(version, self.start.game, self._replayed_in)))

    def _replayed_in(self, game: Game) -> "Record":
        return Record(_start_in(game, self.start), self.moves, self.names, self.revokes)

    def states(self) -> list[_Start]:
        """The start, then the state or match after each move."""
        return list(self.iter_states())

    def iter_states(self) -> Iterator[_Start]:
        """The same, one at a time, since a long match has thousands."""
        now: Any = self.start
        yield now
        revokes = set(self.revokes)
        for at, move in enumerate(heeding(self.moves)):
            now = step(now, move, at in revokes)[1]
            yield now

    def view(self, seat: int, moves: int | None = None) -> Any:
        """What this seat knows, with its history: at the end, or after the first so many moves."""
        made = len(self.moves) if moves is None else index(moves)
        if not 0 <= made <= len(self.moves):
            raise Error(
                f"moves must be from 0 to {len(self.moves)}, not {made}",
                code="out_of_range",
                argument="moves",
                low=0,
                high=len(self.moves),
                value=made,
            )
        return next(islice(self._viewers(), made, None))(seat)

    def _viewers(self) -> Iterator[Callable[[int], View | OpeningView]]:
        """For each stage, what gives a seat's view of it with its history."""
        stages: Iterator[Any] = self.iter_states()
        if isinstance(self.start, Match):
            yield from (match.view for match in stages)
            return
        views: list[Any] = [self.start.view(seat) for seat in range(self.start.game.players)]
        for at, state in enumerate(stages, -1):
            if at >= 0:
                made = self.moves[at], at in self.revokes
                views = [_core.view_following(view, state, *made) for view in views]
            yield partial(_view_among, state, views)

    if TYPE_CHECKING:  # `data`, which is built on this class, adds it

        def to_dict(self) -> dict[str, Any]: ...

    def to_text(self) -> str:
        """What `save` writes to a new file."""
        from shangyou._records import file  # late, since it loads PyYAML

        return file.to_text(self.states(), self.moves, self.names, self.revokes)

    def save(self, path: FilePath) -> None:
        """Write the record as text, for `load_record`. It replaces only a record, and whole.

        If that was of the same game, its comments are kept.
        """
        from shangyou._records import file

        contents = self.start, [*self.moves], [*self.names], [*self.revokes]
        file.write(path, self.to_text(), contents)


def _start_in(game: Game, start: State | Match) -> State | Match:
    if isinstance(start, Match):
        return stored_match(game, start.seed, start.index, **start._keywords())
    state: State = under(game, start)
    return state


def _view_among(state: State, views: Sequence[View], seat: int) -> View:
    return views[state.view(seat).seat]  # which refuses a bad seat


def _seat_and_cards(given: Cards | Mapping[int, Cards]) -> tuple[int | None, Cards]:
    if not isinstance(given, Mapping):
        return None, given
    if len(given) != 1:
        raise Error(
            "give one seat and its cards, as in {0: '33'}", code="bad_argument", argument="moves"
        )
    ((seat, cards),) = given.items()
    return index(seat), cards


def load_record(path: FilePath) -> Record:
    """The record in this file. Every move is replayed and checked."""
    from shangyou._records import file

    return Record(*file.read(path))


def record_from_text(text: str) -> Record:
    """The record that this text holds, as in a file. Every move is replayed and checked."""
    from shangyou._records import file

    require(text, str, "a record as text")
    return Record(*file.from_text(text))


def replayed(start: Match, moves: Iterable[str], revokes: Iterable[int]) -> Match:
    return deque(Record(start, moves, revokes=revokes).iter_states(), maxlen=1).pop()


def _unpickled_match(
    game: Game,
    seed: int | None,
    deal: int,
    moves: Iterable[str],
    revokes: Iterable[int],
    keywords: Any = (),
) -> Match:
    return replayed(stored_match(game, seed, deal, **dict(keywords)), moves, revokes)


_pickling.register("match", _unpickled_match)
