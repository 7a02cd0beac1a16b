"""Carrying a person's comments from a record's file to the text that replaces it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import yaml

from shangyou._records.nodes import compose, fields_of, move_nodes, scalars

_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # as YAML counts lines
_ROUND_HEADING = re.compile(r"# Round \d+, [a-z]+")  # which saving writes afresh

# Keys and indexes from the top, such as ("position", "hands", 2) or ("moves", 17).
_Place: TypeAlias = tuple[str | int, ...]


class _Comment(NamedTuple):
    place: _Place  # of what it stands beside, or else of what follows it
    code: str  # the rest of its line
    text: str


def carried_over(old: str, indexes: Sequence[int], shared: int, new: str) -> str:
    """`new` with the comments of `old`, each beside or above the same key, hand or move.

    `indexes` has the index in its record of each move that `old` lists. The first `shared` moves of
    the two records are the same. A comment on a later one stays, with that move commented out.
    """
    lines = new.splitlines()
    line_of: dict[_Place, int] = {}
    for place, node in _texts(new, range(len(lines))):
        for depth in range(len(place) + 1):
            line_of.setdefault(place[:depth], node.start_mark.line)
    above: dict[int, list[str]] = defaultdict(list)
    for place, code, text in _comments(old, indexes):
        if place[:1] == ("moves",) and place[1:] and int(place[1]) >= shared:
            text = f"# {code.strip()}  {text}" if code.strip() else text
            above[line_of.get(("moves", shared), len(lines))].append(text)
            continue
        while place not in line_of:
            place = place[:-1]
        if code.strip():
            lines[line_of[place]] += f"  {text}"
        else:
            above[line_of[place]].append(code + text)
    merged = (each for at, line in enumerate([*lines, ""]) for each in (*above.get(at, ()), line))
    return "\n".join(merged)


def _texts(record: str, indexes: Iterable[int]) -> Iterator[tuple[_Place, yaml.ScalarNode]]:
    root = compose(record)
    assert root
    yield from scalars(root)
    listed = move_nodes(record, fields_of(root, "a record").get("moves"))
    for index, move in zip(indexes, listed, strict=False):
        yield from ((("moves", index), node) for _, node in scalars(move))


def _comments(record: str, indexes: Sequence[int]) -> Iterator[_Comment]:
    """A # starts one wherever it is outside the texts, as it is not in the name 'No. #1'."""
    texts = sorted(_texts(record, indexes), key=lambda each: each[1].start_mark.index)
    end: _Place = ("moves", indexes[-1] + 1 if indexes else 0)
    begun = 0  # the number of texts that start on this line or before it
    for number, line in enumerate(_LINE_END.split(record)):
        while begun < len(texts) and texts[begun][1].start_mark.line <= number:
            begun += 1
        place, free = (texts[begun][0] if begun < len(texts) else end), 0
        if begun and (last := texts[begun - 1][1].end_mark).line >= number:
            place, free = texts[begun - 1][0], last.column if last.line == number else len(line)
        start = line.find("#", free)
        if start >= 0 and not _ROUND_HEADING.fullmatch(line):
            yield _Comment(place, line[:start], line[start:])
