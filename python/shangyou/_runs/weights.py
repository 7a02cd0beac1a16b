"""Policies such as "expert:FILE", whose file is read once and known by its digest."""

import os
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from shangyou import _core
from shangyou._errors import Error
from shangyou._stored.files import first_bytes


class WithWeights(str):
    """A policy's name that carries its file's bytes, to the core and in pickles to workers."""

    weights: bytes


def with_weights(name: str, weights: bytes) -> WithWeights:
    policy = WithWeights(name)
    policy.weights = weights
    return policy


def loaded(name: str) -> str:
    """The name, with the weights of its file if it has one. The core says which names do."""
    if isinstance(name, WithWeights) or (path := _core.weights_path(name)) is None:
        return name
    # No shell expands the ~ of expert:~/ours.net.
    found = path if os.path.exists(path) else os.path.expanduser(path.strip())
    try:
        return with_weights(name, first_bytes(found, _core.LARGEST_WEIGHTS_FILE))
    except (OSError, ValueError) as error:
        raise Error(
            f"in the policy {name!r:.200}, what follows the colon must be a file of weights, "
            f"and it cannot be read: {getattr(error, 'strerror', error)}",
            code="no_weights",
            path=path,
        ) from None


def digests(policies: Iterable[object]) -> dict[str, str]:
    """The SHA-256 of each file among loaded policies, by its path."""
    return {
        str(Path((_core.weights_path(policy) or "").rstrip())): sha256(policy.weights).hexdigest()
        for policy in policies
        if isinstance(policy, WithWeights)
    }
