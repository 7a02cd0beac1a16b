"""A game or a match as its start and its moves."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from operator import index
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from shangyou import _core, _pickling
from shangyou._core import Match, Score
from shangyou._errors import Error, bad_argument, in_range, placed
from shangyou._games import Cards, Game, Move, State, View, checked_names, require, settle_jokers
from shangyou._records.starts import as_match, start_of, stored_match
from shangyou._stored.files import FilePath
from shangyou._stored.migration import migrated, version_of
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
        end = played(start, moves, revokes)
        vars(self).update(start=start_of(end), moves=end.moves, names=names, revokes=end._revokes)

    @staticmethod
    def from_view(view: View, names: Iterable[str] = ()) -> "Record[State]":
        """The view's history, with the cards that it has not seen dealt in one possible way."""
        require(view, View, "a view of the play")
        start, revokes = _core.first_state(view, view.sample(1)[0])
        return Record(start, [move for _, move in view.history], names, revokes)

    def __getstate__(self) -> dict[str, Any]:
        version = version_of(self.start.game)
        return vars(self) | ({"version": version} if version > 1 else {})

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        if (version := vars(self).pop("version", 1)) < version_of(self.start.game):
            vars(self).update(vars(migrated(version, self.start.game, self._replayed_in)))

    def _replayed_in(self, game: Game) -> "Record":
        return Record(start_of(as_match(self.start), game), self.moves, self.names, self.revokes)

    def states(self) -> list[_Start]:
        """The start, then the state or match after each move."""
        return list(self.iter_states())

    def iter_states(self) -> Iterator[_Start]:
        """The same, one at a time, since a long match has thousands."""
        return self._stages(self.start)

    def iter_matches(self) -> Iterator[Match]:
        """The same as matches, which have the events of each move, even if the start is a state."""
        return self._stages(as_match(self.start))

    def _stages(self, now: Any) -> Iterator[Any]:
        yield now
        revokes = set(self.revokes)
        for at, move in enumerate(heeding(self.moves)):
            yield (now := now.after_revoke(move) if at in revokes else now.after(move))

    def view(self, seat: int, moves: int | None = None) -> Any:
        """What this seat knows, with its history: at the end, or after the first so many moves."""
        made = len(self.moves) if moves is None else in_range("moves", moves, 0, len(self.moves))
        return next(islice(self.iter_matches(), made, None)).view(seat)

    if TYPE_CHECKING:  # `data`, which is built on this class, adds it

        def to_dict(self) -> dict[str, Any]: ...

    def to_text(self) -> str:
        """What `save` writes to a new file."""
        from shangyou._records import file  # late, since it loads PyYAML

        return file.to_text(self.start, self.iter_matches(), self.names)

    def save(self, path: FilePath) -> None:
        """Write the record as text, for `load_record`. It replaces only a record, and whole.

        If that was of the same game, its comments are kept.
        """
        from shangyou._records import file

        file.write(path, self.to_text(), played(self.start, self.moves, self.revokes), self.names)


def played(
    start: State | Match, moves: Iterable[Cards | Mapping[int, Cards]], revokes: Iterable[int]
) -> Match:
    """After the moves of a record, each of which is checked."""
    now, unmet = as_match(start), {index(each) for each in revokes}
    first = now._length
    for at, given in enumerate(heeding(settle_jokers(moves))):
        try:
            now = now._after_listed(*_seat_and_cards(given), at in unmet)
        except Error as error:
            raise placed(error, f"move {at + 1}: ", move_number=at + 1) from None
        unmet.discard(at)
    if unmet:
        raise bad_argument(f"revokes must be indexes of the {now._length - first} moves", "revokes")
    return now


def _seat_and_cards(given: Cards | Mapping[int, Cards]) -> tuple[int | None, Cards]:
    if not isinstance(given, Mapping):
        return None, given
    if len(given) != 1:
        raise bad_argument("give one seat and its cards, as in {0: '33'}", "moves")
    ((seat, cards),) = given.items()
    return index(seat), cards


def load_record(path: FilePath) -> Record:
    """The record in this file. Every move is replayed and checked."""
    from shangyou._records import file

    end, names = file.read(path)
    return Record(end, (), names)


def record_from_text(text: str) -> Record:
    """The record that this text holds, as in a file. Every move is replayed and checked."""
    from shangyou._records import file

    require(text, str, "a record as text")
    end, names = file.from_text(text)
    return Record(end, (), names)


def _unpickled_match(
    game: Game, seed: int | None, deal: int, moves: Any, revokes: Any, keywords: Any = ()
) -> Match:
    return played(stored_match(game, seed, deal, **dict(keywords)), moves, revokes)


_pickling.register("match", _unpickled_match)
_pickling.register("match from a position", played)
_pickling.register(
    "score", lambda game, dealer, levels, points: Score(game, dealer, levels).after(*points)
)
