"""Checking SQLite's logs before SQLite sees them, as it would say nothing of three faults.

- A log that is not the store's own, as when a backup has been put back after a kill. SQLite would
  mix the two. So each transaction stores a random stamp beside the previous one, and a log belongs
  to a store only if it holds that store's latest stamp.
- A log that is cut short. Its index, the `-shm` file, tells how long it was.
- A damaged frame, which SQLite takes for the log's end, dropping all that follows.

The layouts are those of "Database File Format" and "WAL-mode File Format" in its documentation.
Another process may be writing meanwhile, so a fault counts only if a second reading is the same.
"""

from __future__ import annotations

import re
import struct
import threading
from collections.abc import Iterator
from contextlib import closing
from weakref import WeakKeyDictionary

from ...errors import DamagedStoreError
from .. import files, migrations
from ..migrations import FIRST_STAMP, PAGE_SIZE
from .damage import FAULTS

_HEADER = 32
_FRAME_HEADER = 24
_FRAME = _FRAME_HEADER + PAGE_SIZE
_INDEX_HEADER = struct.Struct("=16xI12x8s56xI")  # Frames committed, the salt, frames folded in.
_STAMP = re.compile(rb"stamp:[0-9A-F]{16}")

WRITERS: WeakKeyDictionary[object, str] = WeakKeyDictionary()
"""The store that each writer in this process has open. To read its index would drop their locks."""

OPENING = threading.Lock()
"""Held while a writer opens a store or lets go, and while anything else uses a log's index.
A process's connections share it, so a writer that opened during a look would find it read-only."""


def foreign_log(path: str) -> str | None:
    """The log beside the store, of either kind, if it was written for another state of it."""
    for log in (f"{path}-wal", f"{path}-journal"):
        if files.size(log):
            stamps, data = _stamps(path), files.contents(log)
            foreign = stamps and not _belongs(log, data, *stamps)
            if foreign and (data, stamps) == (files.contents(log), _stamps(path)):
                return log
    return None


def _belongs(log: str, data: bytes, previous: bytes, latest: bytes) -> bool:
    if log.endswith("-journal"):
        # It has the stamps from before a transaction, which may have reached the store or not.
        found = _STAMP.findall(data)
        return not found or found[-1] in (previous, latest)
    ours = (at for at in _starts(data) if data[at + 8 : at + 16] == data[16:24])
    found = [stamp for at in ours for stamp in _STAMP.findall(data, at, at + _FRAME)]
    return not found or latest in found


def _stamps(path: str) -> list[bytes] | None:
    """The last two stamps in the store's own file, or None if it cannot be read without its log."""
    try:
        with closing(files.connect(path, options="mode=ro&immutable=1")) as db:
            if 0 < migrations.version(db) < 3:
                return [FIRST_STAMP.encode()] * 2
            row = db.execute("SELECT previous, latest FROM stamps").fetchone()
    except FAULTS:
        return None
    return [str(stamp).encode() for stamp in row] if row else None


def has_lost_moves(path: str) -> bool:
    """Whether the log's last commits are gone. Raises DamagedStoreError if a rescue finds more."""
    with OPENING:
        if path in WRITERS.values():
            return False
        index, log = seen = _index_and_log(path)
        reach, beyond = _extent(log)
        # A killed writer can leave one commit past the end.
        if (beyond <= 1 and not _is_short(index, log, reach)) or seen != _index_and_log(path):
            return False
    if beyond > 1:
        raise DamagedStoreError
    return True


def _index_and_log(path: str) -> tuple[bytes, bytes]:
    return files.contents(f"{path}-shm", _INDEX_HEADER.size), files.contents(f"{path}-wal")


def _extent(log: bytes) -> tuple[int, int]:
    """How many frames SQLite would keep, and how many sound commits lie past a damaged frame."""
    broken, reach, beyond = not _header_is_sound(log), 0, 0
    for count, (_, commits, page) in enumerate(_frames(log), 1):
        if page is None:
            broken = True
        elif commits and broken:
            beyond += 1
        elif commits:
            reach = count
    return reach, beyond


def _is_short(index: bytes, log: bytes, reach: int) -> bool:
    if len(index) == _INDEX_HEADER.size:
        committed, salt, folded = _INDEX_HEADER.unpack(index)
        is_its_index = salt == log[16:24] or not _header_is_sound(log)
        return is_its_index and committed > max(reach, folded)
    # With no index to ask, all that shows is a transaction that begins and never ends.
    following = _HEADER + reach * _FRAME
    return bool(log) and log[following + 8 : following + 16] == log[16:24]


def committed_pages(path: str) -> dict[int, bytes]:
    """The latest sound copy of each page in the log, by its number."""
    pages: dict[int, bytes] = {}
    waiting = {}
    for number, commits, page in _frames(files.contents(f"{path}-wal")):
        if page is not None:
            waiting[number] = page
            if commits:
                pages.update(waiting)
                waiting.clear()
    return pages


def _frames(log: bytes) -> Iterator[tuple[int, bool, bytes | None]]:
    """Each frame's page number, whether it ends a transaction, and its page if that is sound."""
    # The salt tells this log's frames from those left over from before it last started again.
    salt = log[16:24] if _header_is_sound(log) else log[_HEADER + 8 : _HEADER + 16]
    before = log[24:_HEADER]
    for at in _starts(log):
        number, commits, its_salt, checksum = struct.unpack_from(">II8s8s", log, at)
        page = log[at + _FRAME_HEADER : at + _FRAME]
        sound = its_salt == salt and checksum == _checksum(log, log[at : at + 8] + page, before)
        yield number, bool(commits), page if sound else None
        before = checksum


def _starts(log: bytes) -> range:
    return range(_HEADER, len(log) - _FRAME + 1, _FRAME)


def _header_is_sound(log: bytes) -> bool:
    return len(log) >= _HEADER and log[24:_HEADER] == _checksum(log, log[:24], bytes(8))


def _checksum(log: bytes, data: bytes, before: bytes) -> bytes:
    """The checksum of `data`, which goes on from the one `before` it."""
    first, second = struct.unpack(">II", before)
    for even, odd in struct.iter_unpack(">II" if log[3] == 0x83 else "<II", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return struct.pack(">II", first, second)
