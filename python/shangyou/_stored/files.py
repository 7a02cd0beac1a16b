"""Telling what a file holds, and writing one whole, in place of none but its own kind."""

import os
import re
import secrets
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from shangyou._errors import Error

FilePath: TypeAlias = str | os.PathLike[str]

# Each kind of file is named as a message would name it.
WEIGHTS = "a file of weights"
RECORD = "a game record"
PAGE = "a web page"
PICTURES = {"svg": "an SVG picture", "png": "a PNG picture", "pdf": "a PDF document"}

RECORD_KEY = "shangyou_record"  # holds a record's version, anywhere among its keys
RESULTS_HEADER = "shangyou"  # the array of an archive that holds its JSON

_MOST_BYTES = 1 << 20  # more than any record has
_STARTS = {
    WEIGHTS: rb"shangyou weights",
    PAGE: rb"(?i)<!doctype html",
    PICTURES["svg"]: rb"(<\?xml.{0,1000})?<svg",
    PICTURES["png"]: rb"\x89PNG",
    PICTURES["pdf"]: rb"%PDF",
    RECORD: rb"(?!PK\x03\x04).*?" + RECORD_KEY.encode(),
}


def results(kind: str) -> str:
    """An archive whose header has this `kind`, such as "study"."""
    return f"a file of {kind} results"


def parquet(kind: str) -> str:
    """A Parquet file whose header has this `kind`, such as "moves"."""
    return f"a Parquet file of {kind}"


def kind_of(path: FilePath) -> str | None:
    """What the file claims to be, sound or not. None if it is of no kind that is written here."""
    with open(os.fspath(path), "rb") as file:
        start = file.read(_MOST_BYTES)
        if start.startswith(b"PAR1"):  # its metadata is at the end
            file.seek(max(0, file.seek(0, os.SEEK_END) - _MOST_BYTES))
            found = re.search(
                rb'shangyou.{1,4}{"version": \d+, "kind": "(\w+)"', file.read(), re.DOTALL
            )
            return parquet(found[1].decode()) if found else None
        for kind, pattern in _STARTS.items():
            if re.match(pattern, start, re.DOTALL):
                return kind
        # Damage makes zipfile raise errors of a dozen classes.
        with (
            suppress(Exception),
            zipfile.ZipFile(file) as archive,
            archive.open(f"{RESULTS_HEADER}.npy") as header,
        ):
            if found := re.search(rb'"kind": "([\w ]+)"', header.read(_MOST_BYTES)):
                return results(found[1].decode())
    return None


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

    Raises Error if `path` holds anything but a file of this kind.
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
