"""Setting a damaged store aside, and building a sound one from what is left of it."""

from __future__ import annotations

import os
import shutil
import tempfile
import time
from sqlite3 import Connection
from typing import Any

from ...notices import Remains
from .. import files, queries, reviews, schema
from ..table import Table
from .pages import read_pages, records

_TABLES: tuple[Table[Any], ...] = (
    *(schema.GAMES, schema.MOVES, schema.SPAWNS, schema.TIMES, schema.DELETED),
    *(reviews.REVIEWS, reviews.DRILLS),
)


def fill(db: Connection, pages: dict[int, bytes]) -> Remains:
    """Fill a new store with each record in `pages` that passes its checksum.

    The version is not asked, as it may be what is damaged: a table knows its rows of any version.
    """
    for rowid, values in records(pages):
        keyed = [rowid, *values[1:]]  # An INTEGER PRIMARY KEY is stored as NULL.
        for table in _TABLES:
            if row := table.sound(keyed):
                table.put(db, row)
        if setting := schema.SETTINGS.sound(values):
            schema.SETTINGS.put(db, setting)
    db.execute("DELETE FROM games WHERE id IN (SELECT id FROM deleted)")
    reviews.forget_strays(db)
    _mark_the_missing(db)
    schema.settle(db)
    sound, damaged = queries.survey(db)
    return Remains(len(sound), damaged)


def _mark_the_missing(db: Connection) -> None:
    """Give each lost game an empty row, by which `stats` goes on naming it.

    Ids are given out in turn, so every one up to the last was a game, unless that was deleted.
    """
    settings, deleted = schema.get_settings(db), dict(schema.DELETED.rows(db))
    counted = settings.get("games", 0) + len(deleted)
    last = max(queries.next_id(db) - 1, settings.get("current", 0), counted)
    ids = [(game_id,) for game_id in range(1, last + 1) if game_id not in deleted]
    db.executemany("INSERT OR IGNORE INTO games (id) VALUES (?)", ids)


def new_folder(path: str) -> str:
    """A folder beside the store, for files that are set aside."""
    prefix = time.strftime("damaged-%Y%m%d-%H%M%S-")
    return tempfile.mkdtemp(prefix=prefix, dir=os.path.dirname(path))


def prepare(path: str) -> tuple[str, Remains]:
    """Copy the store at `path` to a new folder, and rescue it into a file for `install`.

    The store itself is not touched, so a process killed here loses nothing.
    """
    aside = new_folder(path)
    try:
        pages = read_pages(files.copy(path, aside))
        with files.drafting(f"{path}.rescued") as db:
            return aside, fill(db, pages)
    except BaseException:
        shutil.rmtree(aside, ignore_errors=True)
        raise


def install(path: str, aside: str) -> None:
    """Put the file that `prepare` made in the store's place. The store must be closed."""
    logs = [log for log in (f"{path}-wal", f"{path}-journal") if os.path.exists(log)]
    try:
        files.remove(f"{path}-shm", *logs)
        os.replace(f"{path}.rescued", path)
    except PermissionError:
        # Windows, with the store open elsewhere. While it is whole, do not pile up copies of it.
        if all(map(os.path.exists, logs)):
            shutil.rmtree(aside, ignore_errors=True)
        raise
