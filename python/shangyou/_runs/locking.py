"""One run at a time on a checkpoint, by a lock that the system frees when its process dies.

Each write replaces the checkpoint, so the lock is on an empty file beside it.
"""

import errno
import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from shangyou._errors import Error
from shangyou._stored.files import FilePath

if sys.platform == "win32":
    import msvcrt

    def _lock(file: BinaryIO) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(file: BinaryIO) -> None:
        # Not flock, which a killed run's forked workers would go on holding.
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


_TAKEN = {errno.EACCES, errno.EAGAIN}
_NO_LOCKS_HERE = {errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP}  # some network file systems

# A POSIX lock belongs to a whole process, so its own runs are kept apart here.
_owners: dict[tuple[int, Path], object] = {}


@contextmanager
def locked(checkpoint: FilePath) -> Iterator[None]:
    """Raises Error if another run, in any process, is in this block with the same file."""
    target = Path(os.path.normcase(os.path.realpath(checkpoint)))
    if not (target.parent.is_dir() and os.access(target.parent, os.W_OK)):
        yield  # a run that cannot write can do no harm
        return
    digest = hashlib.sha256(os.fsencode(target.name)).hexdigest()  # the name may be too long
    path = target.with_name(f".shangyou-{digest[:16]}.lock")
    in_use = Error(
        f"{os.fspath(checkpoint)!r}: another run is using this checkpoint",
        code="file_in_use",
        path=os.fspath(checkpoint),
    )
    key, run = (os.getpid(), path), object()
    if _owners.setdefault(key, run) is not run:
        raise in_use
    try:
        if (file := _acquire(path)) is None:
            raise in_use
        try:
            yield
        finally:
            _release(file, path)
    finally:
        del _owners[key]


def _acquire(path: Path) -> BinaryIO | None:
    """The file, open and locked, or None if another process has it."""
    while True:
        file = path.open("ab")
        try:
            _lock(file)
        except OSError as error:
            if error.errno not in _NO_LOCKS_HERE:
                file.close()
                if error.errno in _TAKEN:
                    return None
                raise
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(file.fileno()), path.stat()):
                return file
        file.close()  # its last owner deleted it after we opened it


def _release(file: BinaryIO, path: Path) -> None:
    """The file goes while it is still locked. Windows instead deletes only what no one has open."""
    with file:
        if sys.platform == "win32":
            file.close()
        with suppress(FileNotFoundError, PermissionError):
            path.unlink()
