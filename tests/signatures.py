"""The signatures of compiled methods, which pybind11 gives as the first line of a docstring."""

import inspect


def signature_of(function):
    """Like inspect.signature, and so it raises ValueError for a compiled class."""
    try:
        return inspect.signature(function)
    except ValueError:
        if inspect.isclass(function):
            raise
    scope, heading = {}, function.__doc__.partition("\n")[0]
    exec(f"from __future__ import annotations\ndef {heading}: ...", scope)
    plain = scope[function.__name__]
    return inspect.signature(
        plain.__get__(function.__self__) if inspect.ismethod(function) else plain
    )
