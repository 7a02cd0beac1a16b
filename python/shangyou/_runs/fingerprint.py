"""A digest of Python policies, by which a checkpoint tells them from others of the same name."""

import dis
import pickle
import random
import sys
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from shangyou._system.cancel import heed_cancellation

_PLAIN = (type(None), bool, int, float, complex, str, bytes)
_PROTOCOL = 4


def fingerprint(functions: Sequence[Callable[..., object]]) -> str:
    """Of their code, and of the code and data that they refer to, but not the rest of a script."""
    own_modules = {"__main__", *(getattr(each, "__module__", None) for each in functions)}
    digest = sha256()
    seen: dict[int, object] = {}  # holds each value, so that no other gets its id
    waiting: list[object] = [*functions]
    while waiting:
        value = waiting.pop()
        if type(value) in _PLAIN:
            digest.update(pickle.dumps(value, _PROTOCOL))
        elif id(value) not in seen:
            heed_cancellation()
            seen[id(value)] = value
            parts = _parts(value, own_modules)
            waiting += [*parts, len(parts), type(value).__name__]
    return digest.hexdigest()


def _parts(value: Any, own_modules: Container[object]) -> Sequence[object]:
    """What a value is made of. The code of other modules is known by their files."""
    if isinstance(value, ModuleType):
        with suppress(OSError):
            return [Path(vars(value).get("__file__") or "").read_bytes()]
        return [value.__name__]
    if isinstance(value, FunctionType | type) and value.__module__ not in own_modules:
        return [value.__qualname__, sys.modules.get(value.__module__), _closure(value)]
    if isinstance(value, FunctionType):
        used = {name: value.__globals__.get(name) for name in _global_names(value.__code__)}
        return [value.__code__, value.__defaults__, value.__kwdefaults__, _closure(value), used]
    if isinstance(value, type):
        # Pickling an instance adds __slotnames__ to its class.
        members = [item for item in vars(value).items() if item[0] != "__slotnames__"]
        return [value.__bases__, members]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, staticmethod | classmethod | property):
        return [value.fget if isinstance(value, property) else value.__func__]
    return _contents(value)


def _contents(value: Any) -> Sequence[object]:
    if type(value) in (tuple, list):
        return [*value]
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)  # its own order differs between processes
    if isinstance(value, random.Random | np.random.Generator | np.random.RandomState):
        return []  # where its stream stands is no part of a policy
    with suppress(Exception):  # what does not pickle, such as a lock, is known by its type
        if hasattr(value, "tolist") and not isinstance(value, np.ndarray):
            return [value.tolist()]  # a tensor, whose pickle may hold an address
        reduced = value.__reduce_ex__(_PROTOCOL)
        if isinstance(reduced, str):  # a name, as for a function with a cache
            return [reduced, getattr(value, "__wrapped__", None)]
        return [[*part] if isinstance(part, Iterator) else part for part in reduced]
    return []


def _closure(function: object) -> list[object]:
    values = []
    for cell in getattr(function, "__closure__", None) or ():
        with suppress(ValueError):  # it has no value yet
            values.append(cell.cell_contents)
    return values


def _global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _global_names(instruction.argval)
