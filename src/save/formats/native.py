"""Our own game file, as docs/formats.md describes it."""

from __future__ import annotations

import json
import re
from typing import Any

from ...core.board import Board
from ...core.record import Record, pack_times, record, restore, unpack_times
from ...core.recorded import parts_of
from ..entry import Entry
from ..errors import GameFileError
from .jsontext import field, flag, four_by_four, whole
from .refusals import shown

FORMAT = "slide2048-game"
VERSION = 2  # Version 1 had no "recorded".

_TO_LETTERS = bytes.maketrans(bytes(range(4)), b"URDL")
_FROM_LETTERS = bytes.maketrans(b"URDL", bytes(range(4)))
_STEP_WORDS = ["URDL"[move] + f"{cell:x}{tile}" for move, cell, tile in map(parts_of, range(128))]
_STEPS = {word: step for step, word in enumerate(_STEP_WORDS)}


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
        "recorded": " ".join(_STEP_WORDS[step] for step in start.spawns),
    }
    if start.times:
        times = unpack_times(start.times)
        fields["times_ms"] = " ".join("-" if time is None else str(time) for time in times)
    lines = ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items())
    return f"{{\n{lines}\n}}\n"


def from_fields(fields: dict[str, Any]) -> Entry:
    """The game in a file's `fields`, replayed from its start and checked against its end."""
    if field(fields, "format") != FORMAT:
        raise GameFileError(f'"format" is {shown(fields["format"])}, not "{FORMAT}"')
    version = whole(field(fields, "version"), '"version"')
    if not 1 <= version <= VERSION:
        advice = ": it needs a newer release of slide2048" if version > VERSION else ""
        raise GameFileError(f"the file is of version {version}, not 1 or {VERSION}{advice}")

    history, undone = _moves(fields, "history"), _moves(fields, "undone")
    game = restore(
        Record(
            seed=whole(field(fields, "seed"), '"seed"'),
            board=None if field(fields, "start_board") is None else _board(fields, "start_board"),
            score=whole(field(fields, "start_score"), '"start_score"'),
            line=history + undone,
            cursor=len(history),
            spawns=_steps(fields) if version > 1 else b"",
            times=_times(fields),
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


def _steps(fields: dict[str, Any]) -> bytes:
    words = _words(field(fields, "recorded"), "recorded", "[URDL][0-9a-f][24]", 'a step like "Lc2"')
    return bytes(_STEPS[word] for word in words)


def _times(fields: dict[str, Any]) -> bytes:
    words = _words(fields.get("times_ms", ""), "times_ms", "[0-9]{1,10}|-", "milliseconds or -")
    return pack_times(None if word == "-" else int(word) for word in words)


def _words(value: object, key: str, pattern: str, expected: str) -> list[str]:
    if not isinstance(value, str):
        raise GameFileError(f'"{key}" must be a string with a word for each move')
    if bad := re.search(rf"(?<!\S)(?!(?:{pattern})(?!\S))\S+", value):
        number = len(value[: bad.start()].split()) + 1
        raise GameFileError(f'move {number} of "{key}" is {shown(bad[0])}, not {expected}')
    return value.split()
