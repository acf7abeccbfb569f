"""The store's tables, and their rows in and out.

A game is one row of `games` and its line of moves, cut into pieces in `moves`, so that saving a
move writes the same two pages however long the game is. SQLite checks its own structure but not
the values in it, so every row carries a checksum.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple
from zlib import crc32

from ..errors import DamagedStoreError

VERSION = 1
APPLICATION_ID = 0x32303438  # "2048"
PAGE_SIZE = 4096
PIECE = 512  # Moves in a piece. It must fit a page, as rescue does not follow overflow chains.
PIECES = 1024  # Keys set aside for each game. No game reaches 131,072 moves, or 256 pieces.

_TABLES = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        seed TEXT,              -- in decimal: SQLite's integers are signed
        start TEXT,             -- sixteen tile values, or NULL if the seed dealt them
        start_score INTEGER,
        length INTEGER,         -- moves in the line, undone ones included
        line_checksum INTEGER,
        moves INTEGER,          -- the undo cursor: how many of them are played
        score INTEGER,
        max_tile INTEGER,
        ended INTEGER,
        assisted INTEGER,
        keep_going INTEGER,     -- the win banner was answered
        best INTEGER,           -- the peak score before any assistance
        best_assisted INTEGER,  -- and after
        played INTEGER,         -- Unix seconds
        checksum INTEGER
    )""",
    "CREATE INDEX games_by_seed ON games (seed)",
    """CREATE TABLE moves (
        id INTEGER PRIMARY KEY, -- 1024 * the game's id + the piece's number
        piece BLOB,             -- up to 512 moves: 0 up, 1 right, 2 down, 3 left
        checksum INTEGER
    )""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER, checksum INTEGER)",
)


class Row(NamedTuple):
    """A row of `games`, less its checksum."""

    id: int
    seed: str
    start: str | None
    start_score: int
    length: int
    line_checksum: int
    moves: int
    score: int
    max_tile: int
    ended: int
    assisted: int
    keep_going: int
    best: int
    best_assisted: int
    played: int

    @property
    def position(self) -> tuple[object, ...]:
        """What two processes must agree on to be playing the same line."""
        return self.seed, self.start, self.length, self.line_checksum, self.moves


_ROW_MARKS = ", ".join("?" * (len(Row._fields) + 1))


def create(db: Connection) -> None:
    """Make the tables and stamp the version."""
    for statement in _TABLES:
        db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {VERSION}")


def _checksum(values: Sequence[object]) -> int:
    return crc32(" ".join(map(str, values)).encode())


def sound_row(values: Sequence[Any]) -> Row | None:
    """The Row that a record of `games` holds, if it passes its checksum."""
    sound = len(values) == len(Row._fields) + 1 and _checksum(values[:-1]) == values[-1]
    return Row(*values[:-1]) if sound else None


def sound_piece(values: Sequence[Any]) -> bool:
    """Whether a record of `moves` passes its checksum."""
    if len(values) != 3:
        return False
    key, piece, checksum = values
    return isinstance(piece, bytes) and crc32(piece, _checksum([key])) == checksum


def sound_setting(values: Sequence[Any]) -> bool:
    """Whether a record of `settings` passes its checksum."""
    return (
        len(values) == 3
        and isinstance(values[1], (int, str))
        and _checksum(values[:2]) == values[2]
    )


def has_game(db: Connection, game_id: int) -> bool:
    """Whether there is a game of this id, sound or not."""
    query = "SELECT 1 FROM games WHERE id = ?"
    return 0 < game_id < 2**63 and db.execute(query, (game_id,)).fetchone() is not None


def next_id(db: Connection) -> int:
    """An id above every game's, counting games of which only moves were rescued."""
    query = """SELECT 1 + max(coalesce((SELECT max(id) FROM games), 0),
                              coalesce((SELECT max(id) FROM moves), 0) / ?)"""
    return int(db.execute(query, (PIECES,)).fetchone()[0])


def seed_was_played(db: Connection, seed: int) -> bool:
    """Whether any game has made a move on this seed."""
    query = "SELECT 1 FROM games WHERE seed = ? AND length > 0 LIMIT 1"
    return db.execute(query, (str(seed),)).fetchone() is not None


def delete_game(db: Connection, game_id: int) -> None:
    """Remove a game and its moves."""
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    put_line(db, game_id, b"", None)
    db.execute("DELETE FROM settings WHERE name = 'current' AND value = ?", (game_id,))


def get_row(db: Connection, game_id: int) -> Row | None:
    """A game's row, or None if it is missing or damaged."""
    return sound_row(db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone() or ())


def all_rows(db: Connection) -> Iterator[tuple[int, Row | None]]:
    """Every game's id and row, oldest first, with None for a damaged row."""
    for values in db.execute("SELECT * FROM games ORDER BY id"):
        yield values[0], sound_row(values)


def add_row(db: Connection, row: Row) -> None:
    """Store a new game's row."""
    db.execute(f"INSERT INTO games VALUES ({_ROW_MARKS})", (*row, _checksum(row)))


_FIXED = Row._fields.index("length")  # The columns before this one never change.
_ASSIGNMENTS = ", ".join(f"{name} = ?" for name in Row._fields[_FIXED:])


def update_row(db: Connection, row: Row) -> None:
    """Store what can change in a game's row. Leaving the seed out leaves its index unwritten."""
    db.execute(
        f"UPDATE games SET {_ASSIGNMENTS}, checksum = ? WHERE id = ?",
        (*row[_FIXED:], _checksum(row), row.id),
    )


def get_line(db: Connection, game_id: int) -> bytes:
    """A game's moves, as far as the first missing or damaged piece."""
    first = game_id * PIECES
    query = "SELECT * FROM moves WHERE id >= ? AND id < ? ORDER BY id"
    pieces = []
    for key, values in enumerate(db.execute(query, (first, first + PIECES)).fetchall(), first):
        if values[0] != key or not sound_piece(values):
            break
        pieces.append(values[1])
    return b"".join(pieces)


def put_line(db: Connection, game_id: int, line: bytes, old: bytes | None) -> None:
    """Store the pieces of `line` that differ from `old`; all of them if `old` is not known."""
    first = game_id * PIECES
    count = -(-len(line) // PIECE)
    unchanged = len(old) // PIECE if old and line.startswith(old) else 0
    for number in range(unchanged, count):
        span = slice(number * PIECE, (number + 1) * PIECE)
        if old is None or line[span] != old[span]:
            put_piece(db, first + number, line[span])
    if old is None or len(old) > len(line):
        db.execute("DELETE FROM moves WHERE id >= ? AND id < ?", (first + count, first + PIECES))


def put_piece(db: Connection, key: int, piece: bytes) -> None:
    """Store one piece of a line."""
    db.execute("REPLACE INTO moves VALUES (?, ?, ?)", (key, piece, crc32(piece, _checksum([key]))))


def get_settings(db: Connection) -> dict[str, Any]:
    """The player's choices, the `current` game, and the `best` and `best_assisted` scores."""
    records = db.execute("SELECT * FROM settings").fetchall()
    if not all(map(sound_setting, records)):
        raise DamagedStoreError  # A rescue works the current game and the bests out again.
    return {name: value for name, value, _ in records}


def put_setting(db: Connection, name: str, value: int | str) -> None:
    """Store one setting."""
    db.execute(
        """INSERT INTO settings VALUES (?, ?, ?)
           ON CONFLICT (name) DO UPDATE SET value = excluded.value, checksum = excluded.checksum""",
        (name, value, _checksum((name, value))),
    )
