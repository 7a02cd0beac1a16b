"""One run at a time on a checkpoint, by a lock that the system frees when its process dies."""

import errno
import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from shangyou._errors import Error
from shangyou._stored.files import FilePath

_NO_LOCKS_HERE = {errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP}  # some network file systems


@contextmanager
def locked(path: FilePath | None, what: str = "checkpoint") -> Iterator[None]:
    """Raises Error if another run, in any process, is in this block with the same file."""
    with ExitStack() as held:
        if path is not None:
            _lock(os.fspath(path), what, held)
        yield


def _lock(name: str, what: str, held: ExitStack) -> None:
    from filelock import FileLock, Timeout  # here, since `import shangyou` loads only NumPy

    target = Path(os.path.normcase(os.path.realpath(name)))
    if not (target.parent.is_dir() and os.access(target.parent, os.W_OK)):
        return  # a run that cannot write can do no harm
    # Each write replaces the checkpoint, so the lock is on an empty file beside it.
    digest = hashlib.sha256(os.fsencode(target.name)).hexdigest()  # the name may be too long
    path = target.with_name(f".shangyou-{digest[:16]}.lock")
    try:
        held.enter_context(FileLock(path, blocking=False, fallback_to_soft=False))
    except Timeout:
        raise Error(
            f"{name!r}: another run is using this {what}", code="file_in_use", path=name
        ) from None
    except OSError as error:
        if error.errno not in _NO_LOCKS_HERE:
            raise
    # The file goes while it is still locked, and filelock accepts no lock on a deleted file.
    # Windows refuses that, but there filelock deletes it.
    held.callback(_delete, path)


def _delete(path: Path) -> None:
    with suppress(FileNotFoundError, PermissionError):
        path.unlink()
