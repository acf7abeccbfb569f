"""Setting a damaged store aside, and building a sound one from what is left of it."""

from __future__ import annotations

import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from typing import Any

from . import schema
from .pages import read_pages, records


def salvage(pages: dict[int, bytes], db: sqlite3.Connection) -> int:
    """Fill the empty `db` with each record in `pages` that passes its checksum. Counts games."""
    db.execute("BEGIN")
    schema.create(db)
    rows: dict[int, schema.Row] = {}
    settings: dict[str, int] = {}
    for rowid, found in records(pages):
        values: list[Any] = found
        keyed = [rowid, *values[1:]]  # An INTEGER PRIMARY KEY is stored as NULL.
        if row := schema.sound_row(keyed):
            rows[rowid] = row
        elif schema.sound_piece(keyed):
            schema.put_piece(db, rowid, values[1])
        elif schema.sound_setting(values):
            settings[values[0]] = values[1]
    for row in rows.values():
        schema.add_row(db, row)
        settings["best"] = max(row.best, settings.get("best", 0))
        settings["best_assisted"] = max(row.best_assisted, settings.get("best_assisted", 0))
    if settings.get("current") not in rows:
        settings.pop("current", None)
        if rows:
            settings["current"] = max(rows.values(), key=lambda row: (row.played, row.id)).id
    for name, value in settings.items():
        schema.put_setting(db, name, value)
    db.execute("COMMIT")
    return len(rows)


def prepare(path: str) -> tuple[str, int]:
    """Copy the store at `path` to a new folder, and rescue it into a file for `install`.

    The store itself is not touched, so a process killed here loses nothing. Returns the folder
    and the number of games rescued.
    """
    folder, name = os.path.split(path)
    aside = tempfile.mkdtemp(prefix=time.strftime("damaged-%Y%m%d-%H%M%S-"), dir=folder)
    try:
        for suffix in ("", "-wal", "-journal"):
            with suppress(FileNotFoundError):
                _copy(path + suffix, os.path.join(aside, name + suffix))
        _remove(f"{path}.rescued", f"{path}.rescued-journal")
        with closing(sqlite3.connect(f"{path}.rescued", isolation_level=None)) as db:
            db.execute(f"PRAGMA page_size = {schema.PAGE_SIZE}")
            return aside, salvage(read_pages(os.path.join(aside, name)), db)
    except BaseException:
        shutil.rmtree(aside, ignore_errors=True)
        raise


def install(path: str, aside: str) -> None:
    """Put the file that `prepare` made in the store's place. The store must be closed."""
    logs = [log for log in (f"{path}-wal", f"{path}-journal") if os.path.exists(log)]
    try:
        _remove(f"{path}-shm", *logs)
        os.replace(f"{path}.rescued", path)
    except PermissionError:
        # Windows, with the store open elsewhere. While it is whole, do not pile up copies of it.
        if all(map(os.path.exists, logs)):
            shutil.rmtree(aside, ignore_errors=True)
        raise


def _copy(source: str, target: str) -> None:
    with open(source, "rb") as original, open(target, "wb") as copy:
        shutil.copyfileobj(original, copy)
        copy.flush()
        os.fsync(copy.fileno())


def _remove(*paths: str) -> None:
    for path in paths:
        with suppress(FileNotFoundError):
            os.remove(path)
