"""Reading a file up to a limit, and writing one whole, in place of none but its own kind."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeAlias

from shangyou._errors import Error
from shangyou._stored.kinds import kind_of

FilePath: TypeAlias = str | os.PathLike[str]


def first_bytes(path: FilePath, most: int) -> bytes:
    with open(os.fspath(path), "rb") as file:
        return file.read(most)


def has_contents(path: FilePath) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def check_writable(path: FilePath, kind: str) -> None:
    """Fail now, as `replacing` would after a long run."""
    with _blaming(path):
        tempfile.TemporaryFile(dir=_target(path, kind).parent).close()


@contextmanager
def replacing(path: FilePath, kind: str) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is complete.

    Raises Error if `path` holds anything but a file of this kind, from `kinds`.
    """
    with _blaming(path):
        target = _target(path, kind)
        draft = target.with_name(f".shangyou-{secrets.token_hex(8)}.tmp")
        draft.touch(exist_ok=False)
        try:
            if target.exists():
                shutil.copymode(target, draft)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _target(path: FilePath, kind: str) -> Path:
    name, target = os.fspath(path), Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise Error(
            f"cannot save to {name!r}, which is not a regular file", code="not_a_file", path=name
        )
    if has_contents(target) and kind_of(target) != kind:
        raise Error(
            f"saving would replace {name!r}, which is not {kind}: choose another file",
            code="wrong_kind_of_file",
            path=name,
        )
    return target


@contextmanager
def _blaming(path: FilePath) -> Iterator[None]:
    """The system's errors name the user's path, rather than a temporary one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
