"""Records read straight from a database file's pages, to rescue a damaged store.

One bad header or inner page makes SQLite give up on everything below it, and Python has no
binding to its recovery tool. The leaves are usually still there. The layout read here is the one
in "Database File Format" in SQLite's documentation.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from contextlib import suppress

from ..files import contents
from ..migrations import PAGE_SIZE
from .wal import committed_pages

Value = int | float | str | bytes | None

_REAL = 7
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}


def read_pages(path: str) -> dict[int, bytes]:
    """The database's pages by number, with those committed to its write-ahead log on top."""
    data = contents(path)
    starts = enumerate(range(0, len(data), PAGE_SIZE), 1)
    return {number: data[at : at + PAGE_SIZE] for number, at in starts} | committed_pages(path)


def user_version(pages: dict[int, bytes]) -> int:
    """The schema version in the header, or 0 if there is no header to trust."""
    first = pages.get(1, b"")
    return int.from_bytes(first[60:64]) if first.startswith(b"SQLite format 3\0") else 0


def records(pages: dict[int, bytes]) -> Iterator[tuple[int, list[Value]]]:
    """The rowid and values of every record that can be made out, of whatever table.

    Some are nonsense, so the caller must check each. Those that a page lists come last, to take
    the place of any older copy.
    """
    listed: list[tuple[int, list[Value]]] = []
    unlisted: list[tuple[int, list[Value]]] = []
    for page in pages.values():
        # Any part of the header may be the damage, so cells are also sought one after another:
        # from the first, and from the end of each that is found.
        count, first = int.from_bytes(page[3:5]), int.from_bytes(page[5:7])
        pointers = {int.from_bytes(page[at : at + 2]) for at in range(8, len(page), 2)[:count]}
        to_try, tried = [first, *pointers], set()
        while to_try:
            if (at := to_try.pop()) in tried or not 8 <= at < len(page):
                continue
            tried.add(at)
            with suppress(IndexError, ValueError, struct.error):
                size, after = _varint(page, at)
                rowid, start = _varint(page, after)
                to_try.append(start + size)
                found = rowid, _values(page[start : start + size])
                (listed if at in pointers else unlisted).append(found)
    yield from unlisted
    yield from listed


def _values(record: bytes) -> list[Value]:
    header_end, at = _varint(record, 0)
    body = header_end
    values: list[Value] = []
    while at < header_end:
        kind, at = _varint(record, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        if kind == _REAL:
            values.append(struct.unpack_from(">d", record, body)[0])
            body += 8
            continue
        if kind not in _INTEGER_SIZES and kind < 12:
            raise ValueError("a type that the store never holds")
        size = _INTEGER_SIZES.get(kind, (kind - 12) // 2)
        data = record[body : body + size]
        body += size
        if kind in _INTEGER_SIZES:
            values.append(int.from_bytes(data, signed=True))
        else:
            values.append(data.decode() if kind % 2 else data)
    return values


def _varint(page: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | page[end] & 0x7F
        if page[end] < 0x80:
            return value, end + 1
    raise ValueError("a number larger than any the store holds")
