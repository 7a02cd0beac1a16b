"""C++ calls that only tests and benchmarks need, built against the installed package."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path
from zlib import crc32

import cmake
import ninja
import pybind11
from filelock import FileLock

from shangyou import _core


def build():
    source, package = Path(__file__).parent, Path(_core.__file__).parent
    folder = source.parents[1] / "build" / f"hooks-{crc32(f'{package}{sys.executable}'.encode()):x}"
    program = Path(cmake.CMAKE_BIN_DIR) / "cmake"
    settings = {
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_MAKE_PROGRAM": Path(ninja.BIN_DIR) / "ninja",
        "CMAKE_PREFIX_PATH": package,
        "Python_EXECUTABLE": sys.executable,
        "pybind11_DIR": pybind11.get_cmake_dir(),
    }
    options = [f"-D{name}={value}" for name, value in settings.items()]
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "build.lock"):  # pytest's workers all come here at once
        for arguments in ["-S", source, "-B", folder, "-GNinja", *options], ["--build", folder]:
            done = subprocess.run([program, *arguments], capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr
    sys.path.append(str(folder))
    return import_module("_hooks")


_hooks = build()
list_moves = _hooks.list_moves
perft = _hooks.perft
plain_value = _hooks.plain_value
worlds = _hooks.worlds
