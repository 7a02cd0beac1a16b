"""A dict by move, in which a move's text is as good a key as the move."""

from collections.abc import ItemsView, Iterable, Iterator, KeysView, MappingView, Reversible
from itertools import chain
from types import MappingProxyType
from typing import Any, TypeAlias, cast

from shangyou._core import ClimbingMove, GuandanMove
from shangyou._errors import Error, NotationError
from shangyou._games import Move, State, View, require
from shangyou._pickling import reduced, register

_Value: TypeAlias = int | None


class _UnreadableKey(NotationError, KeyError):
    """Missing as any key may be, and bad text as it is anywhere else."""

    __str__ = NotationError.__str__  # KeyError's would put the message in quotes


class MoveValues(dict[Move, _Value]):
    """A value for each legal move. Wherever a dict takes a key, the move's text will do too."""

    def __init__(self, state: State | View, values: Iterable[tuple[Move, _Value]]) -> None:
        require(state, State | View, "a state or a view")
        self._state = state
        self.update(values)

    def _key(self, key: object) -> Any:
        try:
            # As in `after`, a move from another position stands for its cards.
            is_read = isinstance(key, str | ClimbingMove | GuandanMove)
            return self._state._read(cast(str, key)) if is_read else key
        except Error:
            return key

    def _present(self, key: object) -> Any:
        """The key as it is stored. Raises KeyError if it is not."""
        stored = self._key(key)
        if super().__contains__(stored):
            return stored
        if isinstance(key, str):
            try:
                self._state.is_legal(key)
            except NotationError as error:
                raise _UnreadableKey(*error.args, code=error.code, **error.facts) from None
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return super().__contains__(self._key(key))

    def __getitem__(self, key: Move | str) -> _Value:
        return super().__getitem__(self._present(key))

    def __setitem__(self, key: Move | str, value: _Value) -> None:
        super().__setitem__(self._key(key), value)

    def __delitem__(self, key: Move | str) -> None:
        super().__delitem__(self._present(key))

    def get(self, key: Move | str, default: Any = None) -> Any:
        """The value of a move, or `default` if it is not here."""
        return super().get(self._key(key), default)

    def pop(self, key: Move | str, /, *default: Any) -> Any:
        """Remove a move and give its value, or the default if it is not here."""
        return super().pop(self._key(key) if default else self._present(key), *default)

    def setdefault(self, key: Move | str, default: _Value = None, /) -> _Value:
        """The value of a move, which gets `default` if it is not here."""
        return super().setdefault(self._key(key), default)

    def update(self, other: Any = (), /, **named: _Value) -> None:
        """Take the values of a mapping, of pairs or of keywords."""
        pairs = dict(other).items() if hasattr(other, "keys") else other
        for key, value in chain(pairs, named.items()):
            self[key] = value

    def copy(self) -> "MoveValues":
        """A copy, in which text still finds a move."""
        return MoveValues(self._state, self.items())

    def keys(self) -> KeysView[Move]:  # type: ignore[override]
        """A view of the moves."""
        return _Keys(self, super().keys())

    def items(self) -> ItemsView[Move, _Value]:  # type: ignore[override]
        """A view of the moves with their values."""
        return _Items(self, super().items())

    def fromkeys(self, keys: Iterable[Move | str], value: _Value = None, /) -> "MoveValues":  # type: ignore[override]
        """These moves, each with this value. It needs an instance, whose position reads text."""
        return MoveValues(self._state, ((self._key(key), value) for key in keys))

    def __or__(self, other: Any) -> "MoveValues":  # type: ignore[override]
        if not isinstance(other, dict):
            return NotImplemented
        return MoveValues(self._state, [*self.items(), *other.items()])

    def __ror__(self, other: Any) -> "MoveValues":  # type: ignore[override]
        if not isinstance(other, dict):
            return NotImplemented
        return MoveValues(self._state, [*other.items(), *self.items()])

    def __ior__(self, other: Any) -> "MoveValues":  # type: ignore[override]
        self.update(other)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("move values", self._state, list(self.items()))


class _View(MappingView):
    """A dict's own view, but for `in`, which asks the MoveValues."""

    def __init__(self, values: MoveValues, plain: Reversible[Any]) -> None:
        super().__init__(values)
        self._plain = plain
        self.mapping = MappingProxyType(values)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._plain)

    def __reversed__(self) -> Iterator[Any]:
        return reversed(self._plain)

    def __repr__(self) -> str:
        return repr(self._plain)


class _Keys(_View, KeysView[Move]):
    pass


class _Items(_View, ItemsView[Move, _Value]):
    def __contains__(self, item: object) -> bool:
        return isinstance(item, tuple) and len(item) == 2 and super().__contains__(item)


register("move values", MoveValues)
