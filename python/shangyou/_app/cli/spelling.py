"""Keys and headings that were probably meant to count, among those that are only notes."""

from collections.abc import Callable, Collection, Iterable
from difflib import SequenceMatcher
from functools import lru_cache

import shangyou as sy
from shangyou._app.cli.headings import column_name


@lru_cache(maxsize=4096)
def is_jumbled(typed: str, name: str) -> bool:
    """The same letters, whatever their case, their order after the first, or the gaps."""
    ours, theirs = column_name(typed), column_name(name)
    return ours[:1] == theirs[:1] and sorted(ours) == sorted(theirs)


@lru_cache(maxsize=4096)
def is_near(typed: str, name: str) -> bool:
    """Also a letter more, fewer or changed. Short words are too often near by chance."""
    ours, theirs = column_name(typed), column_name(name)
    close = len(ours) > 3 and abs(len(ours) - len(theirs)) <= 1
    return is_jumbled(typed, name) or (close and SequenceMatcher(None, ours, theirs).ratio() >= 0.8)


def refuse_misspelt(
    typed: Iterable[str],
    names: Collection[str],
    alike: Callable[[str, str], bool] = is_jumbled,
    place: str = "",
) -> None:
    for text in typed:
        if text not in names and (meant := next((n for n in names if alike(text, n)), None)):
            raise sy.Error(
                f'"{text[:40]}" would be ignored: write "{meant}"{place}, or rename a note'
            )
