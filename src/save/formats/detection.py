"""Telling a file's format from its contents. A new format gets a reader, and a line here."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from ...core.board import Board
from ...core.game import Game
from ...core.recorded import recorded
from ...errors import InputError
from ...notation.encoding import encoding_of
from ..entry import Entry
from ..errors import GameFileError
from . import android, gnome, jsontext, native, table, verse, web

_MAX_SMALL = 16 * 2**20  # For the formats that spend only a few bytes on a move.
_JSON_LINES = re.compile(r"\s*+\{.*+\s++\{")


def read_any(data: str | bytes) -> Entry:
    """The game in `data`. Raises InputError, which names the format if it was recognised."""
    raw = None if isinstance(data, str) else data
    text = data if isinstance(data, str) else data.decode(encoding_of(data), "replace")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if not text or text.isspace():
        raise GameFileError("the file is empty")
    if len(text) < 100 and text.strip() in ("null", "undefined"):
        raise GameFileError(web.NO_SAVE)

    if entry := _try(android.NAME, android.read, text):
        return entry
    # A log with an object on each line is a table. Any other object is read as JSON.
    in_json = jsontext.opens_object(text) and not _JSON_LINES.match(text)
    if not in_json and (entry := _try(table.NAME, table.read, text)):
        return entry
    if len(text) > _MAX_SMALL:
        raise GameFileError(f"the file is larger than the limit of {_MAX_SMALL >> 20} MiB")
    if text.lstrip().startswith("["):
        jsontext.check_limits(text)
    elif found := jsontext.find_object(text):
        return _from_fields(jsontext.read_object(found), found)
    if entry := _try(gnome.NAME, gnome.read, text):
        return entry
    try:
        entry = _try(verse.NAME, partial(verse.read, data=raw), text)
    except GameFileError as error:
        try:  # What looked like a replay may have been a board's title.
            return _position(text)
        except InputError:
            raise error from None
    return entry or _position(text)


def _try(name: str, reader: Callable[[str], Game | None], text: str) -> Entry | None:
    try:
        game = reader(text)
    except InputError as error:
        raise GameFileError(f"this is {name}, but {error}") from None
    return None if game is None else Entry.begin(game)


def _position(text: str, score: int = 0) -> Entry:
    return Entry.begin(recorded(Board.parse(text), score=score))


def _from_fields(fields: dict[str, object], text: str) -> Entry:
    if "format" in fields:
        return native.from_fields(fields)
    state = fields.get("gameState", fields)  # The whole of local storage will do as well.
    if state in (None, "null") or fields.keys() == {"bestScore"}:
        raise GameFileError(web.NO_SAVE)
    if isinstance(state, str):
        state = jsontext.read_object(state)
    if isinstance(state, dict) and "grid" in state:
        return web.from_web(state)
    if "board" in fields:
        return _position(text, jsontext.whole(fields.get("score", 0), '"score"'))
    raise GameFileError(
        'this is no game file: it has neither our "format", a web game\'s "grid" nor a "board"'
    )
