"""The `gameState` that the original web game keeps in a browser's local storage."""

from __future__ import annotations

from typing import Any

from ...core.board import Board
from ...core.recorded import recorded
from ..entry import Entry
from ..errors import GameFileError
from .jsontext import field, flag, four_by_four, objects, whole
from .refusals import shown

NO_SAVE = (
    "the browser had no game saved under that name: this works for the open-source web game and "
    "its copies, which forget a game once it is over, and the official site may hide its save"
)


def read(fields: dict[str, Any]) -> Entry | None:
    """The game in a `gameState`, or in the whole of local storage. None for any other object."""
    state = fields.get("gameState", fields)
    if state in (None, "null") or fields.keys() == {"bestScore"}:
        raise GameFileError(NO_SAVE)
    if isinstance(state, str):
        state = next(iter(objects(state)), None)
    if not (isinstance(state, dict) and isinstance(state.get("grid"), dict)):
        return None
    grid = field(state, "grid")
    if whole(field(grid, "size"), '"size"') != 4:
        raise GameFileError(f"the grid's size is {shown(grid['size'])}, and only 4 is played here")
    columns = four_by_four(field(grid, "cells"), '"cells"')
    board = Board([[_tile(columns[x][y], x, y) for x in range(4)] for y in range(4)])
    game = recorded(board, score=whole(field(state, "score"), '"score"'))
    won, keep_playing = flag(state, "won"), flag(state, "keepPlaying")
    if won and not game.won:
        raise GameFileError('"won" is true, but no tile has reached 2048')
    if flag(state, "over") and not game.over:
        raise GameFileError('"over" is true, but the board has a legal move')
    return Entry(game, assisted=True, keep_going=game.won and (keep_playing or not won))


def _tile(cell: object, x: int, y: int) -> int:
    if cell is None:
        return 0
    where = f"the tile in row {y + 1}, column {x + 1}"
    if not isinstance(cell, dict) or "value" not in cell:
        raise GameFileError(f'{where} has no "value"')
    if "position" in cell:
        claimed = [whole(field(cell["position"], axis), f'"{axis}"') for axis in "xy"]
        if claimed != [x, y]:
            raise GameFileError(f"{where} gives its position as x {claimed[0]}, y {claimed[1]}")
    return whole(cell["value"], where)
