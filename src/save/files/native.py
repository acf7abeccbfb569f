"""Our own game file, version 1, as docs/saves.md describes it."""

from __future__ import annotations

import json
import re
from typing import Any

from ...core.board import Board
from ...core.record import Record, record, restore
from ..entry import Entry
from ..errors import GameFileError
from .jsontext import field, flag, four_by_four, shown, whole

FORMAT = "slide2048-game"
VERSION = 1

_TO_LETTERS = bytes.maketrans(bytes(range(4)), b"URDL")
_FROM_LETTERS = bytes.maketrans(b"URDL", bytes(range(4)))


def to_text(entry: Entry) -> str:
    """The file for `entry`, a key to a line."""
    game, start = entry.game, record(entry.game)
    letters = start.line.translate(_TO_LETTERS).decode()
    custom = None if start.board is None else start.board.rows
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "board": game.board.rows,
        "score": game.score,
        "moves": game.moves,
        "keep_going": entry.keep_going,
        "seed": str(start.seed),  # Many JSON readers would round a 64-bit number.
        "start_board": custom,
        "start_score": start.score,
        "history": letters[: start.cursor],
        "undone": letters[start.cursor :],
    }
    lines = ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items())
    return f"{{\n{lines}\n}}\n"


def from_fields(fields: dict[str, Any]) -> Entry:
    """The game in a file's `fields`, replayed from its start and checked against its end."""
    if fields["format"] != FORMAT:
        raise GameFileError(f'"format" is {shown(fields["format"])}, not "{FORMAT}"')
    version = whole(field(fields, "version"), '"version"')
    if version != VERSION:
        advice = ": it needs a newer release of slide2048" if version > VERSION else ""
        raise GameFileError(f"the file is of version {version}, not {VERSION}{advice}")

    history, undone = _moves(fields, "history"), _moves(fields, "undone")
    game = restore(
        Record(
            seed=whole(field(fields, "seed"), '"seed"'),
            board=None if field(fields, "start_board") is None else _board(fields, "start_board"),
            score=whole(field(fields, "start_score"), '"start_score"'),
            line=history + undone,
            cursor=len(history),
        )
    )
    for key, replayed in (("moves", game.moves), ("score", game.score)):
        if (claimed := whole(field(fields, key), f'"{key}"')) != replayed:
            raise GameFileError(f'"{key}" is {claimed}, but the history gives {replayed}')
    if _board(fields, "board") != game.board:
        raise GameFileError('"board" is not the board that the seed and the history lead to')
    return Entry(game, assisted=True, keep_going=flag(fields, "keep_going"))


def _board(fields: dict[str, Any], key: str) -> Board:
    rows = four_by_four(field(fields, key), f'"{key}"')
    return Board([[whole(tile, f'a tile of "{key}"') for tile in row] for row in rows])


def _moves(fields: dict[str, Any], key: str) -> bytes:
    letters = field(fields, key)
    if not isinstance(letters, str):
        raise GameFileError(f'"{key}" must be a string of the letters U, R, D and L')
    if bad := re.search("[^URDL]", letters):
        raise GameFileError(
            f'move {bad.start() + 1} of "{key}" is {shown(bad[0])}, not U, R, D or L'
        )
    return letters.encode().translate(_FROM_LETTERS)
