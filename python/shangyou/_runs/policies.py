"""The policies of a run: one for each seat, and the names that they are stored under."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any, TypeAlias

from shangyou import _core
from shangyou._errors import Error, in_range
from shangyou._games import Game, require
from shangyou._runs.array_policy import LARGEST_BATCH, ArrayPolicy
from shangyou._runs.weights import WithWeights, digests, loaded

Policy: TypeAlias = str | Callable[[Any], Any]  # a name, or a function from a view to a move

FUNCTION = "function "  # begins the name of a policy that is not built in
_MOST_POLICIES = 1000  # to read from an iterable, which may never end; the core refuses this many


@dataclass(frozen=True)
class Batched:
    """A policy whose function takes a list of up to `size` views, and gives a move for each."""

    function: Callable[[list[Any]], Iterable[Any]]
    size: int = 256

    def __post_init__(self) -> None:
        require(self.function, Callable, "a function from views to moves")
        if isinstance(self.function, Opener):
            raise TypeError("Opener goes outside Batched, as in Opener(Batched(function))")
        in_range("size", self.size, 1, LARGEST_BATCH)

    def __call__(self, view: Any) -> Any:
        return self._answers([view])[0]

    def _answers(self, views: list[Any]) -> list[Any]:
        wanted = len(views)
        moves = list(islice(self.function(views), wanted + 1))
        if len(moves) != wanted:
            given = "more" if len(moves) > wanted else len(moves)
            raise Error(
                f"a batch of {wanted} views needs as many moves, not {given}",
                code="batch_size",
                views=wanted,
            )
        return moves


@dataclass(frozen=True)
class Opener:
    """A policy whose function also takes opening views, and so bids and buries for itself.

    The expert does that for any other function.
    """

    function: Callable[[Any], Any]

    def __post_init__(self) -> None:
        require(self.function, Callable, "a function from a view to a move")
        if isinstance(self.function, ArrayPolicy):
            raise TypeError(
                "an ArrayPolicy opens for itself with openings=True, and needs no Opener"
            )

    def __call__(self, view: Any) -> Any:
        return self.function(view)


def unwrapped(policy: Callable[[Any], Any]) -> Callable[[Any], Any]:
    while isinstance(policy, Batched | Opener | ArrayPolicy):
        policy = policy.function
    return policy


def opens_by_function(policy: Policy) -> bool:
    return policy.openings if isinstance(policy, ArrayPolicy) else isinstance(policy, Opener)


def only_plays(policy: Policy) -> bool:
    """Does the expert open for it?"""
    return callable(policy) and not opens_by_function(policy)


def weights_of(policies: Iterable[Policy]) -> dict[str, str]:
    """The SHA-256 of each file among loaded policies, by its path."""
    return digests(each.scores if isinstance(each, ArrayPolicy) else each for each in policies)


def all_loaded(policies: Iterable[Policy]) -> tuple[Policy, ...]:
    """Each with the weights that it names. A name that is repeated is read once."""
    read = cache(loaded)
    return tuple(
        read(policy) if isinstance(policy, str) and not isinstance(policy, WithWeights) else policy
        for policy in policies
    )


def by_seat(game: Game, policies: Policy | Sequence[Policy]) -> tuple[Policy, ...]:
    if isinstance(policies, str) or callable(policies):
        policies = (policies,) * game.players
    return all_loaded(islice(policies, _MOST_POLICIES))


def name_of(policy: Policy) -> str:
    if isinstance(policy, str):
        return str(policy)
    policy = unwrapped(policy)
    named = policy if hasattr(policy, "__qualname__") else type(policy)
    return f"{FUNCTION}{named.__module__}.{named.__qualname__}"


def all_random(policies: Sequence[Policy]) -> bool:
    """Only random play is the same in every release. A function may call on the other bots."""
    return all(isinstance(policy, str) and _core.is_random(policy) for policy in policies)


def stored_name(policy: Policy) -> str:
    """The same for every spelling of a built-in policy."""
    if (text := name_of(policy)).startswith(FUNCTION):
        return text
    name, colon, argument = text.strip().partition(":")
    return name.lower() + colon + argument
