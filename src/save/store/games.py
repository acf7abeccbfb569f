"""Whole games in and out of the tables. Each function runs inside its caller's transaction."""

from __future__ import annotations

import time
from sqlite3 import Connection
from zlib import crc32

from ...core.board import Board
from ...core.errors import InputError
from ...core.record import Record, record, restore
from ..entry import Entry, Stored
from ..errors import DamagedGameError
from . import schema
from .schema import Row
from .stats import GameSummary, Stats


def find(db: Connection, game_id: int | None) -> int:
    """`game_id`, or for None the current game's id. Raises InputError if there is no such game."""
    if game_id is None:
        game_id = schema.get_settings(db).get("current")
        if game_id is None:
            raise InputError("there is no saved game yet")
    if not schema.has_game(db, game_id):
        raise InputError(f"there is no game {game_id}; `slide2048 stats` lists the games")
    return game_id


def read(db: Connection, game_id: int) -> Entry:
    """A stored game, replayed and checked whole. Raises DamagedGameError if it does not hold."""
    row = _row(db, game_id)
    line = schema.get_line(db, game_id)
    if crc32(line) != row.line_checksum:
        raise DamagedGameError(
            f"game {game_id} is damaged; `slide2048 resume {game_id}` rescues what it can"
        )
    entry = _entry(row, line)
    entry.best, entry.best_assisted = row.best, row.best_assisted
    entry.stored = Stored(row, line, db)
    return entry


def read_remains(db: Connection, game_id: int) -> Entry:
    """What is sound of a damaged game, as a new one. Raises DamagedGameError if nothing is."""
    line = schema.get_line(db, game_id)
    if not line:
        raise DamagedGameError(f"game {game_id} is damaged beyond repair")
    row = _row(db, game_id)
    entry = _entry(row, line)
    entry.keep_going &= entry.game.won
    entry.count_score()
    # Stand as a fork of the damaged game, which stays as it is, and not as a repeat of its seed.
    entry.stored = Stored(row._replace(line_checksum=-1), line, None)
    return entry


def rescue_notice(game_id: int, remains: Entry) -> str:
    """What to tell the player when `read_remains` has been used."""
    return f"Game {game_id} is damaged. Its first {remains.game.moves:,} moves go on as a new game."


def _row(db: Connection, game_id: int) -> Row:
    row = schema.get_row(db, game_id)
    if row is None:
        raise DamagedGameError(f"game {game_id} is damaged beyond repair")
    return row


def _entry(row: Row, line: bytes) -> Entry:
    try:
        board = None
        if row.start is not None:
            values = [int(value) for value in row.start.split()]
            board = Board([values[at : at + 4] for at in range(0, 16, 4)])
        cursor = min(row.moves, len(line))
        game = restore(Record(int(row.seed), board, row.start_score, line, cursor))
    except ValueError as error:
        raise DamagedGameError(f"game {row.id} is damaged: {error}") from None
    return Entry(game, assisted=bool(row.assisted), keep_going=bool(row.keep_going))


def write(db: Connection, entry: Entry) -> tuple[dict[str, int], int | None]:
    """Store `entry` as the current game. Once that is committed, `entry.sent` is what is stored.

    A game that has changed in the store since `entry` saw it is left alone, and `entry` gets a
    new id. Returns the settings, and the id of the game it forked from, if it did.
    """
    if entry.sent and schema.get_row(db, entry.sent.row.id) == entry.sent.row:
        entry.stored = entry.sent
    seen = entry.stored
    found = schema.get_row(db, seen.row.id) if seen else None
    ours = found if seen and found and found.position == seen.row.position else None
    forked_from = found.id if found and not ours else None

    if ours:
        entry.keep_going |= bool(ours.keep_going)
        if ours.assisted:
            entry.assisted_since(ours.best)
    # A seed is checked up to the first move, as another game may start on it meanwhile.
    unplayed = seen is None or (ours is not None and ours.length == 0)
    if unplayed and schema.seed_was_played(db, entry.game.seed):
        entry.assisted_since(0)

    start = record(entry.game)
    row = _row_of(entry, ours.id if ours else schema.next_id(db), start)
    (schema.update_row if ours else schema.add_row)(db, row)
    # Behind a new connection may be a rescued store that lacks some of the pieces.
    old = seen.line if ours and seen and seen.connection is db else None
    schema.put_line(db, row.id, start.line, old)
    entry.sent = Stored(row, start.line, db)

    settings = schema.get_settings(db)
    for name, value in (
        ("current", row.id),
        ("best", max(row.best, settings.get("best", 0))),
        ("best_assisted", max(row.best_assisted, settings.get("best_assisted", 0))),
    ):
        if settings.get(name) != value:
            schema.put_setting(db, name, value)
            settings[name] = value
    return settings, forked_from


def _row_of(entry: Entry, game_id: int, start: Record) -> Row:
    game, board = entry.game, start.board
    return Row(
        id=game_id,
        seed=str(start.seed),
        start=None if board is None else " ".join(str(tile) for row in board.rows for tile in row),
        start_score=start.score,
        length=len(start.line),
        line_checksum=crc32(start.line),
        moves=start.cursor,
        score=game.score,
        max_tile=game.board.max_tile,
        ended=int(game.over),
        assisted=int(entry.assisted),
        keep_going=int(entry.keep_going),
        best=entry.best,
        best_assisted=entry.best_assisted,
        played=int(time.time()),
    )


def mark_assisted(db: Connection, game_id: int) -> None:
    """Mark a game assisted without disturbing a process that is playing it."""
    schema.update_row(db, _row(db, game_id)._replace(assisted=1))


def stats(db: Connection) -> Stats:
    """The best scores and a summary of every game."""
    settings = schema.get_settings(db)
    found = list(schema.all_rows(db))
    rows = [row for _, row in found if row]
    return Stats(
        best=max([settings.get("best", 0), *(row.best for row in rows)]),
        best_assisted=max([settings.get("best_assisted", 0), *(row.best_assisted for row in rows)]),
        current=settings.get("current"),
        games=tuple(map(_summary, rows)),
        damaged=tuple(game_id for game_id, row in found if row is None),
    )


def unsaved_summary(entry: Entry) -> GameSummary:
    """The summary of a game as it stands in memory, with the id 0 if it has none."""
    return _summary(_row_of(entry, entry.id or 0, record(entry.game)))


def _summary(row: Row) -> GameSummary:
    return GameSummary(
        id=row.id,
        score=row.score,
        moves=row.moves,
        max_tile=row.max_tile,
        won=row.max_tile >= 2048,
        over=bool(row.ended),
        assisted=bool(row.assisted),
        played=row.played,
    )
