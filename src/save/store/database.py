"""The store, for those who write: opening, upgrading and repairing it, and transactions."""

from __future__ import annotations

import errno
import os
import time
from collections.abc import Callable
from sqlite3 import Connection
from typing import TypeVar

from ..errors import DamagedStoreError, NewerStoreError, UnavailableError
from ..notices import Notice, StoreRescued, StoreVanished, Trouble
from . import disk, migrations, readonly, schema
from .location import on_network, store_path
from .readonly import PATIENCE
from .recovery import damage, wal
from .recovery.damage import FAULTS

T = TypeVar("T")

_SMALL = 2**20  # Bytes. Checking every page of a larger store would slow the start of a game.


class Database:
    """The store's file, opened on first use and again after any fault."""

    def __init__(
        self, folder: str | None, notify: Callable[[Notice], object], *, hurried: bool = False
    ) -> None:
        """If `hurried`, a large store is checked only for lost games and settings when opened."""
        self.path = store_path(folder)
        self.viewer = readonly.Viewer(self.path, notify)
        self._folder = os.path.dirname(self.path)
        self._notify = notify
        self._hurried = hurried
        self._db: Connection | None = None
        self._identity: tuple[int, int] | None = None
        self._patience = PATIENCE
        self._ready = False
        self._opened_before = False

    @property
    def vanished(self) -> bool:
        """Whether the store has been deleted since it was opened."""
        return self._opened_before and not os.path.exists(self.path)

    def read(self, work: Callable[[Connection], T]) -> T:
        """Run `work` on one state of the store: repaired if it can be written, else as seen."""
        if any(os.path.exists(self.path + suffix) for suffix in disk.SUFFIXES):
            try:
                return self._run(work, "BEGIN", PATIENCE)
            except UnavailableError:
                pass
        return self.viewer.read(work, wait=False)

    def write(self, work: Callable[[Connection], T], *, wait: bool = True) -> T:
        """Run `work` as one transaction, which is committed on return. Raises StoreError."""
        return self._run(work, "BEGIN IMMEDIATE", PATIENCE if wait else 0)

    def close(self) -> None:
        """Close the file. The last process to do so flushes everything to the disk."""
        self.viewer.close()
        self._disconnect()

    def _disconnect(self) -> None:
        db, self._db = self._db, None
        if db is not None:
            db.close()

    def _run(self, work: Callable[[Connection], T], begin: str, patience: float) -> T:
        deadline = time.monotonic() + patience
        damaged = repaired = False
        while True:
            try:
                if damaged:
                    self._repair()
                    damaged, repaired = False, True
                return self._transact(work, begin, patience)
            except NewerStoreError:
                self._disconnect()
                raise
            except FAULTS as error:
                reason = damage.reason(error)
                if reason == Trouble.READ_ONLY:
                    self._disconnect()
                    reason = Trouble.DAMAGED if disk.forbids_writing(self.path) else reason
                if reason == Trouble.DAMAGED and not (damaged or repaired):
                    damaged = True
                    continue
                # SQLite does not wait for every lock: not to change the journal mode, for one.
                if reason != Trouble.LOCKED or time.monotonic() >= deadline:
                    self._disconnect()
                    raise UnavailableError(self.path, reason) from error
                time.sleep(0.005)

    def _transact(self, work: Callable[[Connection], T], begin: str, patience: float) -> T:
        db = self._db
        # Writing to a file that has been set aside or deleted would save nothing.
        if db is None or not self._ready or disk.identity(self.path) != self._identity:
            db = self._open(patience)
        elif patience != self._patience:
            db.execute(f"PRAGMA busy_timeout = {int(patience * 1000)}")
        self._patience = patience
        try:
            db.execute(begin)
            if damage.known_version(db, self.path) != migrations.VERSION:
                raise DamagedStoreError
            result = work(db)
            db.execute("COMMIT")
        finally:
            if db.in_transaction:
                db.rollback()
        return result

    def _open(self, patience: float) -> Connection:
        self._disconnect()
        self._ready = False
        damage.refuse_old_sqlite(self.path)
        os.makedirs(self._folder, exist_ok=True)
        with disk.sole_access(self._folder):
            self._identity = disk.identity(self.path)
            self._prepare_files()
            self._identity = disk.identity(self.path)
            with readonly.OPENING:
                self._db = db = damage.connect(self.path, patience)
                self._set_up(db)
        self._check_and_upgrade(db)
        self._ready = self._opened_before = True
        return db

    def _prepare_files(self) -> None:
        """Make the store if there is none, and look for what merely opening it would make worse."""
        # SQLite would give its log the same permissions, and those would outlast the cure.
        paths = (self._folder, self.path) if self._identity else (self._folder,)
        if not all(os.access(path, os.W_OK) for path in paths):
            raise PermissionError(errno.EACCES, Trouble.READ_ONLY)
        if not disk.exists(self.path):
            disk.create(self.path)
            if self._opened_before:
                self._notify(StoreVanished())
        elif disk.size(f"{self.path}-wal"):
            # Closing a writable connection would fold a newer release's log into its store.
            damage.refuse_newer(self.path, readonly.version_in_place(self.path))
            wal.check(self.path)

    def _set_up(self, db: Connection) -> None:
        damage.known_version(db, self.path)
        db.execute("PRAGMA secure_delete = ON")  # So that a rescue finds no stale rows.
        db.execute("PRAGMA checkpoint_fullfsync = ON")
        # A write-ahead log needs memory shared by all its users, which two machines do not have.
        wanted = "DELETE" if on_network(self._folder) else "WAL"
        mode = db.execute(f"PRAGMA journal_mode = {wanted}").fetchone()[0]
        db.execute(f"PRAGMA synchronous = {'NORMAL' if mode == 'wal' else 'FULL'}")

    def _check_and_upgrade(self, db: Connection) -> None:
        old = migrations.version(db) < migrations.VERSION
        try:
            db.execute("BEGIN IMMEDIATE" if old else "BEGIN")
            # Asked again under the lock, as another process may have upgraded it meanwhile.
            if damage.known_version(db, self.path) < migrations.VERSION:
                damage.check_whole(db)
                schema.upgrade(db)
            elif self._hurried and disk.size(self.path) > _SMALL:
                damage.check_quickly(db)
            else:
                damage.check_whole(db)
            db.execute("COMMIT")
        finally:
            if db.in_transaction:
                db.rollback()

    def _repair(self) -> None:
        from .recovery import salvage

        with disk.sole_access(self._folder):
            if disk.identity(self.path) != self._identity:
                return  # Another process got there first.
            aside, games = salvage.prepare(self.path)
            self._disconnect()
            salvage.install(self.path, aside)
        self._notify(StoreRescued(aside, games))
