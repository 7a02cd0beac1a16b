"""Reading a file up to a limit, and writing one whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeAlias

from shangyou._errors import Error

FilePath: TypeAlias = str | os.PathLike[str]


def first_bytes(path: FilePath, most: int) -> bytes:
    with open(os.fspath(path), "rb") as file:
        return file.read(most)


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is complete."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise Error(
            f"cannot save to {os.fspath(path)!r}, which is not a regular file",
            code="not_a_file",
            path=os.fspath(path),
        )
    draft = target.with_name(f".shangyou-{secrets.token_hex(8)}.tmp")
    try:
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
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
