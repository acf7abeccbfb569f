"""The save of GNOME 2048: the board's size, its rows and the score."""

from __future__ import annotations

import re

from ...core.board import Board
from ...core.game import Game
from ...core.recorded import recorded
from ..errors import GameFileError
from .jsontext import whole
from .refusals import wrong_size

NAME = "a GNOME 2048 save"


def read(text: str) -> Game | None:
    """The position in `text`, or None if it does not open with a size and a row of that size."""
    lines = [re.findall(r"[^\s,;\"]+", line) for line in text[:4096].splitlines()]
    lines = [line for line in lines if line and line[0].isdecimal()]
    if len(lines) < 2 or not re.fullmatch("[1-9] [1-9]", " ".join(lines[0])):
        return None
    (height, width), *rows = lines
    # A typed board whose first row lacks two cells has three rows after it, and no more.
    if len(rows[0]) != int(width) or (len(rows) < 4 and width == "4" and height != "4"):
        return None
    if (height, width) != ("4", "4"):
        raise wrong_size(f"{height}x{width}")
    if len(rows) != 5 or len(rows[4]) != 1:
        raise GameFileError("four rows and then the score must follow the size")
    board = Board([[whole(tile, "a tile") for tile in row] for row in rows[:4]])
    return recorded(board, score=whole(rows[4][0], "the score"))
