"""Reading the store without writing a byte to its folder.

SQLite reads it where it lies if it can, and else from a copy. An older store is upgraded in memory,
and a damaged one is rescued there.
"""

from __future__ import annotations

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from sqlite3 import Connection
from typing import Any, TypeVar

from ..errors import StoreError, UnavailableError
from ..notices import LogCut, Notice, StoreDamaged, Trouble
from . import files, migrations, schema
from .recovery import damage, pages, salvage, wal
from .recovery.damage import FAULTS

T = TypeVar("T")

PATIENCE = 3.0
"""Seconds to wait for another process's lock."""


class _ChangedError(StoreError):
    """The files were written while we were reading them without a lock."""


class Viewer:
    """The store at `path`, for those who only look."""

    def __init__(self, path: str, notify: Callable[[Notice], object]) -> None:
        self._path = path
        self._notify = notify
        self._copy: Connection | None = None
        self._copied: files.State | None = None
        self._checked: object = None

    def read(self, work: Callable[[Connection], T], *, wait: bool = True) -> T:
        """Run `work` on one state of the store, even if that is locked, read-only or not there."""
        damage.refuse_old_sqlite(self._path)
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return self._attempt(work, PATIENCE if wait else 0)
            except _ChangedError:
                self.close()
                if time.monotonic() >= deadline:
                    raise UnavailableError(self._path, Trouble.LOCKED) from None
            except FAULTS as error:
                raise UnavailableError(self._path, damage.reason(error)) from error

    def close(self) -> None:
        """Let go of the copy in memory, if there is one."""
        copy, self._copy = self._copy, None
        if copy is not None:
            copy.close()

    def _attempt(self, work: Callable[[Connection], T], patience: float) -> T:
        state = files.state(self._path)
        if state != self._copied:
            self.close()
            self._copied = state
        try:
            if self._copy is None and files.exists(self._path):
                if state[0] != self._checked and wal.has_lost_moves(self._path):
                    self._notify(LogCut(self._path))
                try:
                    with _in_place(self._path, patience) as db:
                        if self._vet(db, state) == migrations.VERSION:
                            return work(db)
                        self._copy = _in_memory(db)
                except FAULTS as error:
                    if damage.reason(error) == Trouble.DAMAGED:
                        raise
                    with _unchanged(self._path, state), _from_a_copy(self._path) as db:
                        self._vet(db, state)
                        self._copy = _in_memory(db)
            if self._copy is None:
                self._copy = _in_memory(None)
            return work(self._copy)
        except FAULTS as error:
            if damage.reason(error) != Trouble.DAMAGED and not damage.forbids_writing(self._path):
                raise
        return work(self._rescue(state))

    def _vet(self, db: Connection, state: files.State) -> int:
        version = damage.known_version(db, self._path)
        if state[0] != self._checked:
            damage.check(db, version)
            self._checked = state[0]
        return version

    def _rescue(self, state: files.State) -> Connection:
        self.close()
        with _unchanged(self._path, state):
            found = pages.read_pages(self._path)
        damage.refuse_newer(self._path, pages.user_version(found))
        copy = _in_memory(None)
        self._notify(StoreDamaged(self._path, salvage.fill(copy, found)))
        self._copy = copy
        return copy


def peek(path: str) -> dict[str, Any]:
    """The `settings` table of any version, at little cost; nothing if there is any trouble."""
    try:
        damage.refuse_old_sqlite(path)
        if files.exists(path):
            with _in_place(path, 0.2) as db:
                return schema.get_settings(db)
    except (*FAULTS, StoreError):
        pass
    return {}


def peek_settings() -> dict[str, str]:
    """The player's settings, or none if there is any trouble in reading them."""
    return schema.choices(peek(files.store_path()))


@contextmanager
def _in_place(path: str, patience: float) -> Iterator[Connection]:
    """A transaction that reads the store where it lies."""
    # SQLite makes a log and its index even to read, unless told that the file cannot change. That
    # is so while the log is empty: a writer would fill the log first.
    state = files.state(path)
    if files.size(f"{path}-wal") or files.size(f"{path}-journal"):
        at_rest = wal.foreign_log(path) is not None
    else:
        at_rest = bool(state[1]) or files.contents(path, 20)[19:] == b"\2"
    options = "mode=ro&immutable=1" if at_rest else "mode=ro&readonly_shm=1"
    with (
        wal.OPENING,
        _unchanged(path, state[:1] if at_rest else ()),
        closing(files.connect(path, patience, options)) as db,
    ):
        db.execute("BEGIN")
        yield db


def version_in_place(path: str) -> int:
    """The store's version, or 0 if it takes more than a look to tell."""
    try:
        with _in_place(path, 0) as db:
            return migrations.version(db)
    except (*FAULTS, _ChangedError):
        return 0


@contextmanager
def _unchanged(path: str, state: files.State) -> Iterator[None]:
    """Disown the result, or the error, if the files that `state` covers have changed since."""
    try:
        yield
    finally:
        if files.state(path)[: len(state)] != state:
            raise _ChangedError


@contextmanager
def _from_a_copy(path: str) -> Iterator[Connection]:
    """A copy of the files, in which SQLite is free to finish what a killed writer began."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(files.connect(files.copy(path, folder))) as db,
    ):
        yield db


def _in_memory(source: Connection | None) -> Connection:
    """A store of this version that holds what `source` does."""
    db = files.connect(None)
    try:
        if source is not None:
            source.backup(db)
        if migrations.version(db) < migrations.VERSION:
            schema.upgrade(db)
    except BaseException:
        db.close()
        raise
    return db
