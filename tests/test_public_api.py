"""Everything public has a docstring, a true signature, and hints that resolve."""

import ast
import inspect
import re
import sys
import typing
from functools import cached_property
from pathlib import Path
from types import GetSetDescriptorType, MemberDescriptorType, SimpleNamespace

import pytest

import shangyou as sy
from shangyou import _core, pettingzoo, toolkits
from signatures import signature_of

EXPORTS = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (sy, toolkits, pettingzoo)
    for name in module.__all__
}
# The rest are unions of the classes.
DEFINED = {
    name: value
    for name, value in EXPORTS.items()
    if inspect.isclass(value) or inspect.isroutine(value)
}
PROPERTIES = property | cached_property | GetSetDescriptorType | MemberDescriptorType


def members(kind):
    """The public methods and properties that the package gives a class, without its plain data."""
    for base in kind.__mro__:
        if not base.__module__.startswith("shangyou"):
            continue
        for name, member in vars(base).items():
            is_property = isinstance(member, PROPERTIES)
            if not name.startswith("_") and (is_property or inspect.isroutine(member)):
                yield name, member if is_property else getattr(kind, name)


def public():
    for name, value in DEFINED.items():
        yield name, value
        if inspect.isclass(value):
            yield from ((f"{name}.{inner}", member) for inner, member in members(value))


PUBLIC = dict(public())
COMPILED = {
    name: value
    for name, value in PUBLIC.items()
    if inspect.isbuiltin(value) or (inspect.ismethoddescriptor(value) and callable(value))
}


def test_the_walk_reaches_every_kind_of_member():
    some = "solve Match.after Step.masks ShengjiView.trick ClimbingState.after Simulation.save"
    assert {f"shangyou.{name}" for name in some.split()} <= PUBLIC.keys()
    for name in EXPORTS.keys() - DEFINED.keys():
        kinds = typing.get_args(EXPORTS[name])
        assert kinds and set(kinds) <= set(DEFINED.values()), name


def test_everything_has_a_docstring():
    def summary(value):
        # A dataclass and pybind11 each make a line up from the signature, which does not count.
        lines = (value.__doc__ or "").strip().splitlines()
        return next((line for line in lines if line and not re.match(r"\w+\(", line)), "")

    assert [name for name, value in PUBLIC.items() if not summary(value).endswith((".", "?"))] == []


STUBS = ast.parse(Path(sy.__file__).with_name("_core.pyi").read_text())
STUB_CLASSES = {node.name: node for node in STUBS.body if isinstance(node, ast.ClassDef)}


def stubs_of(kind):
    """The methods that the stubs give a class, with those that it inherits."""
    methods = {}
    for base in STUB_CLASSES[kind].bases:
        methods |= stubs_of(base.id)
    return methods | {
        node.name: node for node in STUB_CLASSES[kind].body if isinstance(node, ast.FunctionDef)
    }


def how_to_call(function):
    """Each parameter after self. The name of any number of arguments does not matter."""
    return [
        "*" if each.kind == each.VAR_POSITIONAL else (each.name, each.kind, each.default)
        for each in [*signature_of(function).parameters.values()][1:]
    ]


def test_the_stubs_give_the_compiled_signatures():
    # stubtest cannot check them, since pybind11 keeps signatures only in docstrings.
    assert {"shangyou.ClimbingGame.position", "shangyou.ShengjiState.after"} <= COMPILED.keys()
    for path, method in COMPILED.items():
        _, kind, name = path.split(".")
        stub, scope = ast.unparse(stubs_of(getattr(sy, kind).__name__)[name]), {}
        exec(f"from __future__ import annotations\n{stub}", scope)
        assert how_to_call(scope[name]) == how_to_call(method), path


def test_no_compiled_value_can_be_made_empty():
    for kind in vars(_core).values():
        if type(kind) is type(sy.ClimbingGame):
            with pytest.raises(TypeError):
                kind.__new__(kind)


def classes_in(hint):
    if inspect.isclass(hint) and not typing.get_origin(hint):
        yield hint
    for part in (typing.get_origin(hint), *typing.get_args(hint)):
        if part is not None:
            yield from classes_in(part)


def test_hints_resolve_and_results_are_exported():
    assert typing.get_type_hints(sy.simulate)["return"] is sy.Simulation
    for name, value in PUBLIC.items():
        # What is inside a property, a cached property or one of pybind11's unbound methods.
        inner = [getattr(value, key) for key in ("fget", "func", "__func__") if hasattr(value, key)]
        function = inner[0] if inner else value
        if inspect.isclass(value):
            typing.get_type_hints(value.__init__)
        elif not callable(function):
            continue
        for key, hint in typing.get_type_hints(function).items():
            if key == "return" or (inspect.isclass(value) and not key.startswith("_")):
                ours = {kind for kind in classes_in(hint) if kind.__module__.startswith("shangyou")}
                assert ours <= set(DEFINED.values()), name


@pytest.mark.skipif(sys.version_info < (3, 11), reason="needs typing.get_overloads")
def test_the_overloads_of_game_are_true():
    as_defined = SimpleNamespace(__module__="shangyou._games", __qualname__="game")
    hints = map(typing.get_type_hints, typing.get_overloads(as_defined))
    listed = {name: each["return"] for each in hints for name in typing.get_args(each["name"])}
    assert listed.keys() >= set(sy.game_names())
    for name, kind in listed.items():
        assert type(sy.game(name)) is kind
        assert isinstance(sy.game(name), sy.Game)
