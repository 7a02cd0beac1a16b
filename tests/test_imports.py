"""The package's imports run one way."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import shangyou as sy

PACKAGE = Path(sy.__file__).parent
# Words, checks, the descriptions of games, intervals, and how data is stored.
SHARED = ("_catalogue", "_errors", "_games", "_solving.confidence", "_stored")
TOP = ""


def name_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")


TREES = {name_of(path): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}
TREES[TOP] = TREES.pop("__init__")


def area(module):
    return module.partition(".")[0]


def is_client(module):
    """Built on the public API alone. `_pictures` itself is the part of that API which asks."""
    return module.startswith(("_app", "_pictures."))


def imports(module):
    """The package's modules that this one imports, inside functions too."""
    found = set()
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            continue
        for first, _, inner in (name.partition(".") for name in names):
            if first == "shangyou":
                is_module = inner in TREES or inner == "_core"
                found.add(inner if is_module else inner.rpartition(".")[0])
    return found


@pytest.mark.parametrize("unit", [str, area], ids=["modules", "subpackages"])
def test_no_cycles(unit):
    graph = defaultdict(set)
    for module in TREES.keys() - {TOP}:
        graph[unit(module)] |= {unit(other) for other in imports(module)} - {unit(module)}
    order = list(TopologicalSorter(graph).static_order())  # raises CycleError
    assert order.index("_core") < order.index(unit("_records.file"))


def test_only_the_clients_import_the_top():
    assert all(is_client(module) for module in TREES if TOP in imports(module))


def test_importing_the_top_imports_no_client():
    """That would be a cycle. The pictures are imported when they are first drawn."""
    users = {module for module in TREES if any(map(is_client, imports(module)))}
    assert {module for module in users if not is_client(module)} == {"_pictures", "__main__"}


@pytest.mark.parametrize("module", [*filter(is_client, TREES)])
def test_a_client_uses_only_the_public_api(module):
    for other in imports(module) - {TOP, "_pictures"}:
        assert is_client(other) or other.startswith(SHARED)
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.ImportFrom) and node.module == "shangyou":
            assert {alias.name for alias in node.names} <= set(sy.__all__)
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
            private = node.attr.startswith("_") and not node.attr.endswith("__")
            assert not private or node.attr in ("_replace", "_asdict"), ast.unparse(node)
