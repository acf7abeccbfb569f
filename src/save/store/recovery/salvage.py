"""Setting a damaged store aside, and building a sound one from what is left of it."""

from __future__ import annotations

import os
import shutil
import tempfile
import time
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from .. import disk, reviews, schema
from ..table import Table
from .pages import read_pages, records

_TABLES: tuple[Table[Any], ...] = (
    *(schema.GAMES, schema.MOVES, schema.SPAWNS, schema.TIMES, schema.DELETED),
    *(reviews.REVIEWS, reviews.DRILLS),
)


def salvage(pages: dict[int, bytes], db: Connection) -> int:
    """Fill a new store with each record in `pages` that passes its checksum. Counts the games.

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
    schema.settle(db)
    return int(schema.get_settings(db)["games"])


def prepare(path: str) -> tuple[str, int]:
    """Copy the store at `path` to a new folder, and rescue it into a file for `install`.

    The store itself is not touched, so a process killed here loses nothing. Returns the folder
    and the number of games rescued.
    """
    prefix = time.strftime("damaged-%Y%m%d-%H%M%S-")
    aside = tempfile.mkdtemp(prefix=prefix, dir=os.path.dirname(path))
    try:
        pages = read_pages(copy_files(path, aside))
        with disk.drafting(f"{path}.rescued") as db:
            return aside, salvage(pages, db)
    except BaseException:
        shutil.rmtree(aside, ignore_errors=True)
        raise


def install(path: str, aside: str) -> None:
    """Put the file that `prepare` made in the store's place. The store must be closed."""
    logs = [log for log in (f"{path}-wal", f"{path}-journal") if os.path.exists(log)]
    try:
        disk.remove(f"{path}-shm", *logs)
        os.replace(f"{path}.rescued", path)
    except PermissionError:
        # Windows, with the store open elsewhere. While it is whole, do not pile up copies of it.
        if all(map(os.path.exists, logs)):
            shutil.rmtree(aside, ignore_errors=True)
        raise


def copy_files(path: str, folder: str) -> str:
    """Copy the store and its logs into `folder`, all the way to the disk. Returns the new path."""
    target = os.path.join(folder, os.path.basename(path))
    for suffix in disk.SUFFIXES:
        with (
            suppress(FileNotFoundError),
            open(path + suffix, "rb") as original,
            open(target + suffix, "wb") as copy,
        ):
            shutil.copyfileobj(original, copy)
            copy.flush()
            os.fsync(copy.fileno())
    return target
