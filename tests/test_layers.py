"""C++ includes point one way, as docs/architecture.md says."""

import re
from pathlib import Path

import pytest

CPP = Path(__file__).parents[1] / "cpp"
MAY_INCLUDE = {
    "core": set(),
    "search": {"core"},
    "net": {"core"},
    "infer": {"core", "search", "net"},
    "sim": {"core", "search", "net", "infer"},
    "train": {"core", "net", "infer", "sim"},
    "env": {"core", "sim"},
    "climbing": {"core", "search", "net", "infer", "sim", "train", "env"},
    "shengji": {"core", "search", "net", "infer", "sim", "train", "env"},
    "guandan": {"core", "search", "net", "infer", "sim", "train", "env", "climbing"},
}
ENGINES = ["climbing", "shengji", "guandan"]
FILES = [
    (path.relative_to(root).parts[0], path)
    for root in (CPP / "include" / "shangyou", CPP / "src")
    for path in sorted(root.rglob("*.[ch]pp"))
]


def test_every_layer_is_listed():
    assert {layer for layer, _ in FILES} == set(MAY_INCLUDE)


@pytest.mark.parametrize("layer", MAY_INCLUDE)
def test_includes_point_one_way(layer):
    allowed = MAY_INCLUDE[layer] | {layer}
    for path in (path for owner, path in FILES if owner == layer):
        text = path.read_text(encoding="utf-8")
        included = set(re.findall(r'#include ["<]shangyou/(\w+)/', text))
        assert included <= allowed, path
        assert not re.search(r'#include ("(?!shangyou/)|<pybind11|<Python)', text), path
        assert not [name for name in ENGINES if name not in allowed and f"{name}::" in text], path
