"""A game's long strings of bytes, cut up so that saving a move costs the same at any length."""

from __future__ import annotations

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple
from zlib import crc32

from .table import Table

PIECE = 512  # Bytes in a piece. It must fit a page, as rescue does not follow overflow chains.
PIECES = 1024  # Keys set aside for each game: enough for four bytes a move, as none has 131,072.


class Piece(NamedTuple):
    """Part of a string. Its id is PIECES times the game's, plus its own number."""

    id: int
    piece: bytes


class Pieces(Table[Piece]):
    """A table with one string for each game."""

    def __init__(self, name: str) -> None:
        super().__init__(name, Piece)

    def checksum(self, values: Sequence[Any]) -> int:
        """The checksum of a key and its bytes. Anything but bytes gets one that no row has."""
        key, piece = values
        return crc32(piece, super().checksum([key])) if isinstance(piece, bytes) else 2**64

    def read(self, db: Connection, game_id: int) -> bytes:
        """A game's string, as far as the first missing or damaged piece."""
        first = game_id * PIECES
        found = self.scan(db, "id >= ? AND id < ?", first, first + PIECES)
        sound = []
        for expected, (key, row) in enumerate(found, first):
            if key != expected or row is None:
                break
            sound.append(row.piece)
        return b"".join(sound)

    def write(self, db: Connection, game_id: int, new: bytes, old: bytes | None) -> None:
        """Store the pieces of `new` that differ from `old`; all of them if `old` is not known."""
        if new == old:
            return
        first = game_id * PIECES
        count = -(-len(new) // PIECE)
        # A move changes the end, so look for the last piece up to which the two agree.
        same = min(len(old or b""), len(new)) // PIECE
        while old and not new.startswith(memoryview(old)[: same * PIECE]):
            same //= 2
        for number in range(same, count):
            span = slice(number * PIECE, (number + 1) * PIECE)
            if old is None or new[span] != old[span]:
                self.put(db, Piece(first + number, new[span]))
        if old is None or len(old) > len(new):
            self.remove(db, first + count, first + PIECES)
