"""The store, for those who write: opening, upgrading and repairing it, and transactions."""

from __future__ import annotations

import errno
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from sqlite3 import Connection
from typing import TypeVar

from ..errors import DamagedStoreError, NewerStoreError, UnavailableError
from ..notices import LogCut, LogSetAside, Notice, StoreRescued, StoreVanished, Trouble
from . import files, migrations, readonly, schema
from .readonly import PATIENCE
from .recovery import damage, salvage, wal
from .recovery.damage import FAULTS

T = TypeVar("T")

_LONGEST_LOG = 300  # Transactions, after which the log is folded into the store.


class Database:
    """The store's file, opened on first use and again after any fault."""

    def __init__(self, folder: str | None, notify: Callable[[Notice], object]) -> None:
        self.path = files.store_path(folder)
        self.viewer = readonly.Viewer(self.path, notify)
        self._folder = os.path.dirname(self.path)
        self._notify = notify
        self._db: Connection | None = None
        self._identity: tuple[int, int] | None = None
        self._seen: files.Version | None = None
        self._patience = PATIENCE
        self._unfolded = 0
        self._ready = False
        self._opened_before = False

    @property
    def vanished(self) -> bool:
        """Whether the store has been deleted since it was opened."""
        return self._opened_before and not os.path.exists(self.path)

    def read(self, work: Callable[[Connection], T]) -> T:
        """Run `work` on one state of the store: repaired if it can be written, else as seen."""
        if any(os.path.exists(self.path + suffix) for suffix in files.SUFFIXES):
            try:
                return self._run(work, PATIENCE, write=False)
            except UnavailableError:
                pass
        return self.viewer.read(work, wait=False)

    def write(self, work: Callable[[Connection], T], *, wait: bool = True) -> T:
        """Run `work` as one transaction, which is committed on return. Raises StoreError."""
        return self._run(work, PATIENCE if wait else 0, write=True)

    def close(self) -> None:
        """Close the file, which then holds everything by itself."""
        self.viewer.close()
        if self._db is not None and self._db.total_changes:
            self._fold(self._db)
        self._disconnect()

    def _disconnect(self) -> None:
        db, self._db = self._db, None
        if db is not None:
            db.close()
            with wal.OPENING:
                wal.WRITERS.pop(self, None)

    def _run(self, work: Callable[[Connection], T], patience: float, *, write: bool) -> T:
        deadline = time.monotonic() + patience
        damaged = repaired = False
        while True:
            try:
                if damaged:
                    self._repair()
                    damaged, repaired = False, True
                return self._transact(work, patience, write=write)
            except NewerStoreError:
                self._disconnect()
                raise
            except FAULTS as error:
                reason = damage.reason(error)
                if reason == Trouble.READ_ONLY:
                    self._disconnect()
                    reason = Trouble.DAMAGED if damage.forbids_writing(self.path) else reason
                if reason == Trouble.DAMAGED and not (damaged or repaired):
                    damaged = True
                    continue
                # SQLite does not wait for every lock: not to change the journal mode, for one.
                if reason != Trouble.LOCKED or time.monotonic() >= deadline:
                    self._disconnect()
                    raise UnavailableError(self.path, reason) from error
                time.sleep(0.005)

    def _transact(self, work: Callable[[Connection], T], patience: float, *, write: bool) -> T:
        db = self._db
        if db is None or not self._ready or self._is_replaced(db):
            db = self._open(patience)
        elif patience != self._patience:
            db.execute(f"PRAGMA busy_timeout = {int(patience * 1000)}")
        self._patience = patience
        with _transaction(db, write):
            if damage.known_version(db, self.path) != migrations.VERSION:
                raise DamagedStoreError
            if write:
                schema.stamp(db)
            result = work(db)
        self._unfolded += write
        if write and self._unfolded >= _LONGEST_LOG:
            self._fold(db)
        return result

    def _is_replaced(self, db: Connection) -> bool:
        """Whether the open file has been deleted or set aside, or a backup copied over it."""
        found = files.version(self.path)
        if found == self._seen:
            return False
        if files.identity(self.path) != self._identity:
            return True
        # On Windows, even a look at another writer's journal delays its deletion, which commits.
        may_look = os.name != "nt" or files.size(f"{self.path}-wal")
        if may_look and wal.foreign_log(self.path):
            files.renew(self.path)  # Or closing `db` would fold its log into the backup.
            return True
        db.execute("PRAGMA shrink_memory")  # SQLite trusts its cache until the log changes.
        self._seen = found
        return False

    def _fold(self, db: Connection) -> None:
        """Copy the log into the store's file, or leave it for next time if that cannot be done.

        Before 3.51.3, SQLite can lose a commit that starts the log again while another connection
        begins such a checkpoint: its "WAL-reset bug". So it makes none by itself, and ours run on a
        second connection while the first keeps every writer out.
        """
        with suppress(*FAULTS), _transaction(db, write=True):
            if not self._is_replaced(db):
                with closing(files.connect(self.path)) as second:
                    second.execute("PRAGMA checkpoint_fullfsync = ON")
                    second.execute("PRAGMA wal_checkpoint(PASSIVE)")
                self._unfolded, self._seen = 0, files.version(self.path)

    def _open(self, patience: float) -> Connection:
        self._disconnect()
        self._ready, self._seen = False, None
        damage.refuse_old_sqlite(self.path)
        os.makedirs(self._folder, exist_ok=True)
        with files.sole_access(self._folder):
            self._identity = files.identity(self.path)
            self._prepare_files()
            self._identity = files.identity(self.path)
            with wal.OPENING:
                self._db = db = files.connect(self.path, patience)
                wal.WRITERS[self] = self.path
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
        if not files.exists(self.path):
            files.create(self.path)
            if self._opened_before:
                self._notify(StoreVanished())
        else:
            self._check_logs()

    def _check_logs(self) -> None:
        if files.size(f"{self.path}-wal"):
            # Closing a writable connection would fold a newer release's log into its store.
            damage.refuse_newer(self.path, readonly.version_in_place(self.path))
        lost = wal.has_lost_moves(self.path)
        if log := wal.foreign_log(self.path):
            aside = salvage.new_folder(self.path)
            files.remove(f"{self.path}-shm")
            shutil.move(log, aside)
            self._notify(LogSetAside(aside))
        elif lost:
            self._notify(LogCut(self.path))

    def _set_up(self, db: Connection) -> None:
        damage.known_version(db, self.path)
        db.execute("PRAGMA secure_delete = ON")  # So that a rescue finds no stale rows.
        db.execute("PRAGMA checkpoint_fullfsync = ON")
        db.execute("PRAGMA wal_autocheckpoint = 0")
        # A write-ahead log needs memory shared by all its users, which two machines do not have.
        wanted = "DELETE" if files.on_network(self._folder) else "WAL"
        mode = db.execute(f"PRAGMA journal_mode = {wanted}").fetchone()[0]
        db.execute(f"PRAGMA synchronous = {'NORMAL' if mode == 'wal' else 'FULL'}")

    def _check_and_upgrade(self, db: Connection) -> None:
        old = migrations.version(db) < migrations.VERSION
        with _transaction(db, write=old):
            # Asked again under the lock, as another process may have upgraded it meanwhile.
            version = damage.known_version(db, self.path)
            damage.check(db, version)
            if version < migrations.VERSION:
                schema.upgrade(db)
        if old:
            self._fold(db)
        # The first write is folded in at once, so that no earlier backup can pass for this file.
        self._unfolded = _LONGEST_LOG - 1

    def _repair(self) -> None:
        with files.sole_access(self._folder):
            if files.identity(self.path) != self._identity:
                return  # Another process got there first.
            aside, remains = salvage.prepare(self.path)
            self._disconnect()
            salvage.install(self.path, aside)
        self._notify(StoreRescued(aside, remains))


@contextmanager
def _transaction(db: Connection, write: bool) -> Iterator[None]:
    try:
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.rollback()
