"""A game as text or as an image, with nothing but NumPy."""

from __future__ import annotations

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..core.board import Board
from ..notation.html import BOARD_COLOUR, colours

Frame: TypeAlias = str | NDArray[np.uint8]

_TILE, _GAP = 90, 8  # A side of 400 pixels: video encoders want a multiple of 16.
_DIGITS = """
.###. ..#.. .###. .###. ...#. ##### ..##. ##### .###. .###.
#...# .##.. #...# #...# ..##. #.... .#... ....# #...# #...#
#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...#
#...# ..#.. ...#. ..##. #..#. ....# ####. ..#.. .###. .####
#...# ..#.. ..#.. ....# ##### ....# #...# ..#.. #...# ....#
#...# ..#.. .#... #...# ...#. #...# #...# ..#.. #...# ...#.
.###. .###. ##### .###. ...#. .###. .###. ..#.. .###. .##..
"""


def render(mode: str, board: Board, score: int) -> Frame:
    """The frame for the mode "ansi" or "rgb_array"."""
    if mode == "ansi":
        return f"Score {score}\n{board}\n"
    image = _square(4 * _TILE + 5 * _GAP, BOARD_COLOUR)
    for y, row in enumerate(board.rows):
        for x, value in enumerate(row):
            top, left = _GAP + y * (_TILE + _GAP), _GAP + x * (_TILE + _GAP)
            image[top : top + _TILE, left : left + _TILE] = _tile(value)
    return image


@cache
def _tile(value: int) -> NDArray[np.uint8]:
    colour, digits = colours(value)
    tile = _square(_TILE, colour)
    if value:
        glyphs = [line.split() for line in _DIGITS.strip().splitlines()]
        lines = [".".join(row[int(digit)] for digit in str(value)) for row in glyphs]
        scale = min(5, (_TILE - 2 * _GAP) // len(lines[0]))
        ink = (np.array([list(line) for line in lines]) == "#").repeat(scale, 0).repeat(scale, 1)
        top, left = ((_TILE - side) // 2 for side in ink.shape)
        ys, xs = ink.nonzero()
        tile[top + ys, left + xs] = _rgb(digits)
    return tile


def _square(side: int, colour: int) -> NDArray[np.uint8]:
    return np.tile(_rgb(colour), (side, side, 1))


def _rgb(colour: int) -> NDArray[np.uint8]:
    return np.frombuffer(colour.to_bytes(3), np.uint8)
