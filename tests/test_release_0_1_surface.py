"""Every public name, parameter, command and flag of release 0.1.0 is still there.

More may be added. fixtures/0.1.0/make.py wrote the lists, and release_0_1/ does the same for C++.
"""

import json
from collections.abc import Iterator
from importlib import import_module
from inspect import Parameter, signature
from pathlib import Path

import pytest

import release_samples as samples
from cli_support import text

FIXTURES = Path(__file__).parent / "fixtures" / "0.1.0"
SURFACE = json.loads((FIXTURES / "surface.json").read_text())
COMMANDS = json.loads((FIXTURES / "commands.json").read_text())
BY_POSITION = {Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD}
BY_NAME = {Parameter.KEYWORD_ONLY, Parameter.POSITIONAL_OR_KEYWORD}
VARIADIC = {Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD}

# A compiled method may have no signature to inspect, so it is called. These are the required
# arguments for each sample that 0.1.0 compiled.
ARGUMENTS = {
    "game": {"seed": 5, "hand": "3344556789TJQK", "hands": ["35K", "4A", "66", "9"]},
    "game_shengji": {
        "seed": 5,
        "hand": str(samples.FAMILY.deal(1).hands[0]),
        "hands": ["3H", "4H", "5H", "6H", "7H", "8H"],
    },
    "state": {"move": "A", "moves": ["A", "pass"], "seat": 1},
    "state_shengji": {"move": "6D KD", "moves": ["4H 5H"], "seat": 1},
    "view": {"move": "A", "moves": ["A", "pass"], "n": 3},
    "view_shengji": {"move": "6D KD", "moves": ["4H 5H"], "n": 3},
    "deals": {"seed": 5},
    "deals_shengji": {"seed": 5},
    "order": {"cards": "R 7S AH", "card": "2S", "other": "AH", "lead": "AH KH KH"},
}


@pytest.fixture(scope="module")
def values():
    return samples.values() | samples.unpicklable()


def parsed(parameters):
    return list(signature(eval(f"lambda {parameters}: None")).parameters.values())


def assert_takes(function, parameters):
    """Each call that fitted the old parameters fits the function, and means the same."""
    now = signature(function).parameters
    old = parsed(parameters)
    for index, was in enumerate(old):
        where = f"{was.name} of {function}"
        if was.kind in VARIADIC:
            assert was.kind in {each.kind for each in now.values()}, where
            continue
        new = now[was.name] if was.kind in BY_NAME else list(now.values())[index]
        if was.kind in BY_NAME:
            assert new.kind in BY_NAME, where
        if was.kind in BY_POSITION:
            assert new.kind in BY_POSITION and list(now).index(new.name) == index, where
        if was.default is not was.empty:
            assert new.default == was.default, where
    required = {was.name: None for was in old if was.default is was.empty and was.kind in BY_NAME}
    signature(function).bind(**required)  # so whatever was added is optional


def assert_calls_agree(method, parameters, arguments):
    """Leaving out the defaults, naming every argument and going by position give one result."""

    def call(*positional, **named):
        result = method(*positional, **named)
        return list(result) if isinstance(result, Iterator) else result

    old = parsed(parameters)
    if old and old[0].kind == Parameter.VAR_POSITIONAL:
        first, *rest = arguments[old[0].name]
        assert call(first, *rest) == call(first).after(*rest) != call()
        return
    required = {was.name: arguments[was.name] for was in old if was.default is was.empty}
    every = {was.name: required.get(was.name, was.default) for was in old}
    positional = [every[was.name] for was in old if was.kind in BY_POSITION]
    assert call(*required.values()) == call(**every) == call(*positional), method


@pytest.mark.parametrize("name", SURFACE["modules"])
def test_a_module_keeps_its_names(name):
    module = import_module(name)
    assert SURFACE["modules"][name].keys() <= set(module.__all__)
    for member, parameters in SURFACE["modules"][name].items():
        found = getattr(module, member)
        if parameters is not None:
            assert_takes(found, parameters)


@pytest.mark.parametrize("name", SURFACE["classes"])
def test_a_class_keeps_its_members(name, values):
    for member, parameters in SURFACE["classes"][name].items():
        found = getattr(values[name], member)
        if parameters is None:
            assert callable(found) == member.startswith("__"), member
        elif name in ARGUMENTS:
            assert_calls_agree(found, parameters, ARGUMENTS[name])
        else:
            assert_takes(found, parameters)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_keeps_its_flags(command):
    usage = text(f"{command} -h")
    assert usage.startswith(f"Usage: shangyou {command}")
    for flag, takes_a_value in COMMANDS[command].items():
        if flag == "--version":
            assert text(flag).startswith("shangyou ")
            continue
        # The flags are parsed before the help is printed, but their values are not looked at.
        value = "=1" if flag.startswith("--") else " 1"
        assert text(f"{command} {flag}{value if takes_a_value else ''} --help") == usage, flag
