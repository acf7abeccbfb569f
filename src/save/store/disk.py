"""The store's files, as the file system sees them."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from sqlite3 import Connection

from ..errors import DamagedStoreError
from . import migrations, schema
from .recovery import damage

SUFFIXES = ("", "-wal", "-journal")
"""The store and its two kinds of log. A `-shm` file is only an index of the first kind."""

State = tuple[tuple[int, int, int] | None, ...]


def status(path: str) -> os.stat_result | None:
    """What the system knows of a file, or None if there is none."""
    try:
        return os.stat(path)
    except FileNotFoundError:
        return None


def identity(path: str) -> tuple[int, int] | None:
    """What changes when a file is replaced or deleted, but not when it is written."""
    found = status(path)
    return (found.st_dev, found.st_ino) if found else None


def size(path: str) -> int:
    """A file's size, or 0 if there is none."""
    found = status(path)
    return found.st_size if found else 0


def state(path: str) -> State:
    """What changes when anyone writes the store or its logs."""
    files = (status(path + suffix) for suffix in SUFFIXES)
    return tuple((file.st_ino, file.st_size, file.st_mtime_ns) if file else None for file in files)


def exists(path: str) -> bool:
    """Whether there is a store. Raises DamagedStoreError for an empty file, or a log without one.

    SQLite would take either for a new database, and delete a log that may be all that is left.
    """
    # The logs come first, as a store that is being made has its file before it has a log.
    logged = any(size(path + suffix) for suffix in SUFFIXES[1:])
    found = status(path)
    if found.st_size == 0 if found else logged:
        raise DamagedStoreError
    return found is not None


def header(path: str) -> bytes:
    """The start of the file. Closing it drops this process's locks on it, so hold none."""
    with open(path, "rb") as file:
        return file.read(20).ljust(20, b"\0")


def contents(path: str) -> bytes:
    """All that a file holds, or nothing if there is none."""
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError:
        return b""


def forbids_writing(path: str) -> bool:
    """Whether SQLite says "read-only" because the file's write version is past any it knows."""
    return os.access(path, os.R_OK) and header(path)[18] > 2


def remove(*paths: str) -> None:
    """Delete those of these files that are there."""
    for path in paths:
        with suppress(FileNotFoundError):
            os.remove(path)


@contextmanager
def drafting(path: str) -> Iterator[Connection]:
    """A transaction in a new, empty store at `path`, which nothing else knows of yet."""
    remove(path)
    with closing(damage.connect(path)) as db:
        db.execute(f"PRAGMA page_size = {migrations.PAGE_SIZE}")
        db.execute("PRAGMA journal_mode = MEMORY")
        db.execute("PRAGMA secure_delete = ON")
        db.execute("BEGIN")
        schema.upgrade(db)
        yield db
        db.execute("COMMIT")


def create(path: str) -> None:
    """Make a store that appears whole or not at all, so that an empty file is always damage."""
    draft = f"{path}.new-{os.urandom(6).hex()}"
    try:
        with drafting(draft):
            pass
        if not exists(path):
            remove(f"{path}-shm", f"{path}-wal")  # A deleted store's, and perhaps still in use.
            try:
                os.link(draft, path)  # Unlike a rename, it cannot replace another machine's.
            except OSError:
                if not exists(path):
                    os.rename(draft, path)  # Some file systems have no links.
    finally:
        remove(draft)


@contextmanager
def sole_access(folder: str) -> Iterator[None]:
    """Keep others from opening the store while it is being replaced. Raises if one is at it."""
    if sys.platform == "win32":  # There, a file that anyone has open cannot be replaced.
        yield
    else:
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        try:
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise
            except OSError:
                pass  # Some network file systems cannot lock a folder.
            yield
        finally:
            os.close(handle)
