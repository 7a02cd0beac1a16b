"""A game or a match as its start and its moves."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import index
from typing import TypeAlias

from shangyou import _core
from shangyou._games import Move, State, require
from shangyou._match import Match
from shangyou._storage import FilePath

Cards: TypeAlias = str | Iterable[str]

LONGEST_NAME = 100


@dataclass(frozen=True, init=False)
class Record:
    """A game or a Sheng Ji match, move by move. Making one checks every move.

    `names` has one name for each seat, or none. `revokes` holds the indexes in `moves` of the
    follows that broke a duty. A match under way is taken back to its first move.
    """

    start: State | Match
    moves: tuple[Move, ...]
    names: tuple[str, ...]
    revokes: tuple[int, ...]

    def __init__(
        self,
        start: State | Match,
        moves: Iterable[Cards] = (),
        names: Iterable[str] = (),
        revokes: Iterable[int] = (),
    ) -> None:
        require(start, State | Match, "a state or a match")
        if isinstance(moves, str):
            raise TypeError("expected a list of moves, not one text")
        names = checked_names(names, start.game.players)
        marked = {index(each) for each in revokes}
        made: list[Move] = []
        now = start
        for at, given in enumerate(moves):
            try:
                move, now = step(now, given, at in marked)
            except _core.Error as error:
                raise type(error)(f"move {at + 1}: {error}") from None
            made.append(move)
        if not all(0 <= at < len(made) for at in marked):
            raise _core.Error(f"revokes must be indexes of the {len(made)} moves")
        if isinstance(start, Match):
            made[:0] = earlier = start.moves
            marked = {at + len(earlier) for at in marked} | set(start._revokes)
            start = Match(start.game, start.seed, start.index)
        vars(self).update(
            start=start, moves=tuple(made), names=names, revokes=tuple(sorted(marked))
        )

    def states(self) -> list[State | Match]:
        """The start, then the state or match after each move."""
        states, revokes = [self.start], set(self.revokes)
        for at, move in enumerate(self.moves):
            states.append(step(states[-1], move, at in revokes)[1])
        return states

    def save(self, path: FilePath) -> None:
        """Write the record as text, for `load_record`. The file is replaced whole or not at all."""
        from shangyou import _record_file  # late, since it loads PyYAML

        _record_file.save_record(self, path)


def load_record(path: FilePath) -> Record:
    """The record in this file. Every move is replayed and checked."""
    from shangyou import _record_file

    return _record_file.load_record(path)


def checked_names(names: Iterable[str], players: int) -> tuple[str, ...]:
    if isinstance(names, str):
        raise TypeError("expected a list of names, not one text")
    found: list[str] = []
    for name in names:
        require(name, str, "a name as text")
        if len(name) > LONGEST_NAME:
            raise _core.Error(f"a name has at most {LONGEST_NAME} characters, not {len(name)}")
        found.append(str(name))
        if len(found) > players:
            break
    if found and len(found) != players:
        raise _core.Error(f"give a name for each of the {players} seats, or no names")
    return tuple(found)


def step(now: State | Match, given: Cards, revoke: bool) -> tuple[Move, State | Match]:
    """The move that these cards make here, and where it leads."""
    if isinstance(now, Match):
        later = now.after_revoke(given) if revoke else now.after(given)
        return later._last_move(), later
    if not revoke:
        move = now._read(given)
        return move, now.after(move)
    if not isinstance(now, _core.ShengjiState):
        raise _core.IllegalMoveError("only a follow in Sheng Ji can be a revoke")
    cards = _core.shengji_move(now.order, given)
    return cards, now.after_revoke(cards)
