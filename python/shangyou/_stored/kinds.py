"""Telling what a file holds from its contents. Each kind is named as a message would name it."""

import os
import re
import zipfile
from contextlib import suppress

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


def kind_of(path: str | os.PathLike[str]) -> str | None:
    """What the file claims to be, sound or not. None if it is of no kind that is written here."""
    with open(os.fspath(path), "rb") as file:
        start = file.read(_MOST_BYTES)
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
