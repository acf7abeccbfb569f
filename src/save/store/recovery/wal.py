"""SQLite's write-ahead log, as "Database File Format" in its documentation lays it out.

A killed game leaves its latest moves there. SQLite takes a damaged frame for the log's end, and
drops all that follows without a word, so the log is checked here before SQLite sees it.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator

from ...errors import DamagedStoreError
from ..disk import contents
from ..migrations import PAGE_SIZE

_HEADER = 32
_FRAME_HEADER = 24
_FRAME = _FRAME_HEADER + PAGE_SIZE


def check(path: str) -> None:
    """Raise DamagedStoreError if SQLite would drop part of the store's log."""
    if _is_damaged(path):
        raise DamagedStoreError


def _is_damaged(path: str) -> bool:
    """Whether the log of the store at `path` has commits that SQLite would not reach."""
    log = contents(f"{path}-wal")
    broken, beyond = not _header_is_sound(log), 0
    for _, commits, page in _frames(log):
        broken |= page is None
        beyond += broken and commits and page is not None
    # A killed writer can leave one commit past the end, and a live one a log that is half read.
    return beyond > 1 and log == contents(f"{path}-wal")


def committed_pages(path: str) -> dict[int, bytes]:
    """The latest sound copy of each page in the log, by its number."""
    pages: dict[int, bytes] = {}
    waiting = {}
    for number, commits, page in _frames(contents(f"{path}-wal")):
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
    for at in range(_HEADER, len(log) - _FRAME + 1, _FRAME):
        number, commits, its_salt, checksum = struct.unpack_from(">II8s8s", log, at)
        page = log[at + _FRAME_HEADER : at + _FRAME]
        sound = its_salt == salt and checksum == _checksum(log, log[at : at + 8] + page, before)
        yield number, bool(commits), page if sound else None
        before = checksum


def _header_is_sound(log: bytes) -> bool:
    return len(log) >= _HEADER and log[24:_HEADER] == _checksum(log, log[:24], bytes(8))


def _checksum(log: bytes, data: bytes, before: bytes) -> bytes:
    """The checksum of `data`, which goes on from the one `before` it."""
    first, second = struct.unpack(">II", before)
    for even, odd in struct.iter_unpack(">II" if log[3] == 0x83 else "<II", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return struct.pack(">II", first, second)
