"""The flags that need a library from one of the package's extras."""

from collections.abc import Iterator
from contextlib import contextmanager

import shangyou as sy


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Around an import, says how to install what is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise sy.Error(f"this needs {error.name}: pip install 'shangyou[{extra}]'") from None
