"""Everything public has a docstring, a true signature, and hints that resolve."""

import inspect
import pydoc
import sys
import typing
from functools import cached_property
from types import GetSetDescriptorType, MemberDescriptorType, SimpleNamespace

import pytest

import shangyou as sy
from shangyou import pettingzoo, toolkits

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
FUNCTIONS = {
    name: value for name, value in PUBLIC.items() if callable(value) and not inspect.isclass(value)
}


def test_the_walk_reaches_every_kind_of_member():
    some = "solve Match.after Step.masks ShengjiView.trick ClimbingState.after Simulation.save"
    assert {f"shangyou.{name}" for name in some.split()} <= PUBLIC.keys()
    for name in EXPORTS.keys() - DEFINED.keys():
        kinds = typing.get_args(EXPORTS[name])
        assert kinds and set(kinds) <= set(DEFINED.values()), name


def test_everything_has_a_docstring():
    # A dataclass and pybind11 each make one up from the signature, which does not count.
    undocumented = [
        name
        for name, value in PUBLIC.items()
        if not (value.__doc__ or "").strip().partition("\n")[0].endswith((".", "?"))
    ]
    assert undocumented == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_help_gives_the_signature(name):
    function = FUNCTIONS[name]
    parameters = inspect.signature(function).parameters
    heading = pydoc.plaintext.document(function)
    assert not {"args", "kwargs", "arg0", "arg1"} & parameters.keys()
    assert "(...)" not in heading
    assert ("self" in parameters) == inspect.isclass(PUBLIC.get(name.rpartition(".")[0]))


def test_a_compiled_signature_has_defaults_and_keywords():
    game = sy.game("doudizhu")
    assert str(inspect.signature(type(game).deal)) == "(self, /, seed, index=0)"
    assert str(inspect.signature(game.deals)) == "(*, holds=None, bombs=None)"
    assert str(inspect.signature(game.deal(0).view(0).after)) == "(*moves)"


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
