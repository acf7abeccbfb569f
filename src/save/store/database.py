"""The store's file: opening it, transactions, and telling damage from passing trouble."""

from __future__ import annotations

import errno
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import TypeVar

from ..errors import DamagedStoreError, NewerStoreError, UnavailableError
from . import schema
from .location import data_folder, on_network

T = TypeVar("T")

FILE_NAME = "saves.db"
PATIENCE = 3.0
"""Seconds to wait for another process's lock."""

_LOCKED = "another program has the saves locked"
_READ_ONLY = "the saves are read-only"
_FULL = "the disk is full"
_SQLITE_REASONS = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_PROTOCOL: _LOCKED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}
_OS_REASONS = {
    errno.EAGAIN: _LOCKED,
    errno.EACCES: _READ_ONLY,
    errno.EROFS: _READ_ONLY,
    errno.ENOSPC: _FULL,
    errno.EEXIST: "the folder for saves is a file",
}
# Our statements are fixed, so a missing column or a broken constraint is the file's fault too.
_DAMAGE = {
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_TOOBIG,
}


# SQLite quotes a damaged schema in its message, which sqlite3 then fails to decode.
_FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError, DamagedStoreError)


class Database:
    """The store's file, opened on first use and again after any fault."""

    def __init__(self, folder: str | None, on_warning: Callable[[str], object]) -> None:
        self._folder = os.path.abspath(data_folder() if folder is None else folder)
        self.path = os.path.join(self._folder, FILE_NAME)
        self._on_warning = on_warning
        self._db: sqlite3.Connection | None = None
        self._identity: tuple[int, int] | None = None
        self._patience = PATIENCE
        self._ready = False

    def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` on one state of the store, even if that is locked, read-only or not there."""
        if os.path.exists(self.path):
            try:
                return self._run(work, "BEGIN", PATIENCE)
            except UnavailableError:
                pass
        with closing(self._copy_in_memory()) as copy:
            return work(copy)

    def write(self, work: Callable[[sqlite3.Connection], T], *, wait: bool = True) -> T:
        """Run `work` as one transaction, which is committed on return. Raises StoreError."""
        return self._run(work, "BEGIN IMMEDIATE", PATIENCE if wait else 0)

    def close(self) -> None:
        """Close the file. The last process to do so flushes everything to the disk."""
        db, self._db = self._db, None
        if db is not None:
            db.close()

    def _run(self, work: Callable[[sqlite3.Connection], T], begin: str, patience: float) -> T:
        deadline = time.monotonic() + patience
        damaged = repaired = False
        while True:
            try:
                if damaged:
                    self._repair()
                    damaged, repaired = False, True
                return self._transact(work, begin, patience)
            except NewerStoreError:
                self.close()
                raise
            except _FAULTS as error:
                if _is_damage(error) and not (damaged or repaired):
                    damaged = True
                    continue
                reason = _reason(error)
                # SQLite does not wait for every lock: not to change the journal mode, for one.
                if reason != _LOCKED or time.monotonic() >= deadline:
                    self.close()
                    raise UnavailableError(self.path, reason) from error
                time.sleep(0.005)

    def _transact(self, work: Callable[[sqlite3.Connection], T], begin: str, patience: float) -> T:
        db = self._db
        # Writing to a file that has been set aside or deleted would save nothing.
        if db is None or not self._ready or _identity(self.path) != self._identity:
            db = self._open(patience)
        elif patience != self._patience:
            db.execute(f"PRAGMA busy_timeout = {int(patience * 1000)}")
        self._patience = patience
        try:
            db.execute(begin)
            self._refuse_newer(db.execute("PRAGMA user_version").fetchone()[0])
            result = work(db)
            db.execute("COMMIT")
        finally:
            if db.in_transaction:
                db.rollback()
        return result

    def _open(self, patience: float) -> sqlite3.Connection:
        self.close()
        self._ready = False
        os.makedirs(self._folder, exist_ok=True)
        with _sole_access(self._folder):
            self._identity = _identity(self.path)
            self._check_files()
            self._db = db = sqlite3.connect(self.path, timeout=patience, isolation_level=None)
            self._identity = _identity(self.path)
            self._set_up(db)
        self._ready = True
        return db

    def _check_files(self) -> None:
        """Look for what merely opening the store would make worse."""
        if self._identity is None:
            if not os.access(self._folder, os.W_OK):
                raise PermissionError(errno.EACCES, _READ_ONLY)
            return
        # SQLite would give its log the same permissions, and those would outlast the cure.
        if not (os.access(self.path, os.W_OK) and os.access(self._folder, os.W_OK)):
            raise PermissionError(errno.EACCES, _READ_ONLY)
        if not _size(f"{self.path}-wal"):
            return
        # SQLite would delete the log of an emptied database, and it may be all that is left.
        if not _size(self.path):
            raise DamagedStoreError
        # Closing a writable connection would fold a newer release's log into its store.
        from pathlib import Path

        uri = f"{Path(self.path).as_uri()}?mode=ro"
        # Any fault will come up again on the real connection, which knows what to do.
        with suppress(*_FAULTS), closing(sqlite3.connect(uri, uri=True, timeout=0)) as db:
            self._refuse_newer(db.execute("PRAGMA user_version").fetchone()[0])

    def _set_up(self, db: sqlite3.Connection) -> None:
        db.text_factory = lambda data: data.decode(errors="replace")  # Checksums catch the rest.
        self._is_blank(db)
        db.execute(f"PRAGMA page_size = {schema.PAGE_SIZE}")
        db.execute("PRAGMA secure_delete = ON")  # So that a rescue finds no stale rows.
        db.execute("PRAGMA checkpoint_fullfsync = ON")
        # A write-ahead log needs memory shared by all its users, which two machines do not have.
        wanted = "DELETE" if on_network(self._folder) else "WAL"
        mode = db.execute(f"PRAGMA journal_mode = {wanted}").fetchone()[0]
        db.execute(f"PRAGMA synchronous = {'NORMAL' if mode == 'wal' else 'FULL'}")
        if self._is_blank(db):
            db.execute("BEGIN IMMEDIATE")
            if self._is_blank(db):
                schema.create(db)
            db.execute("COMMIT")

    def _is_blank(self, db: sqlite3.Connection) -> bool:
        """Whether the tables are yet to be made. Raises if the file is not ours to use."""
        version, application, tables = db.execute(
            """SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
               FROM pragma_user_version, pragma_application_id"""
        ).fetchone()
        self._refuse_newer(version)
        if tables and (version, application) != (schema.VERSION, schema.APPLICATION_ID):
            raise DamagedStoreError
        return not tables

    def _refuse_newer(self, version: int) -> None:
        if version > schema.VERSION:
            raise NewerStoreError(
                f"{self.path} is from a newer release of slide2048 and was left untouched: "
                "upgrade, or play with --no-save"
            )

    def _repair(self) -> None:
        from . import rescue

        with _sole_access(self._folder):
            if _identity(self.path) != self._identity:
                return  # Another process got there first.
            aside, games = rescue.prepare(self.path)
            self.close()
            rescue.install(self.path, aside)
        self._on_warning(
            f"The saves were damaged, and are set aside whole in {aside}. "
            f"{games:,} {'game was' if games == 1 else 'games were'} rescued."
        )

    def _copy_in_memory(self) -> sqlite3.Connection:
        """The store as read without SQLite, which needs to write even to read a logged file."""
        from . import pages, rescue

        try:
            found = pages.read_pages(self.path)
        except OSError as error:
            raise UnavailableError(self.path, str(error.strerror).lower()) from error
        self._refuse_newer(pages.user_version(found))
        db = sqlite3.connect(":memory:", isolation_level=None)
        rescue.salvage(found, db)
        return db


def _identity(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return None
    return status.st_dev, status.st_ino


def _size(path: str) -> int:
    try:
        return os.path.getsize(path)
    except FileNotFoundError:
        return 0


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_damage(error: Exception) -> bool:
    return isinstance(error, (UnicodeDecodeError, DamagedStoreError)) or _code(error) in _DAMAGE


def _reason(error: Exception) -> str:
    if isinstance(error, OSError):
        return _OS_REASONS.get(error.errno or 0, str(error.strerror).lower())
    if _is_damage(error):
        return "the saves are damaged"
    return _SQLITE_REASONS.get(_code(error), str(error))


@contextmanager
def _sole_access(folder: str) -> Iterator[None]:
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
