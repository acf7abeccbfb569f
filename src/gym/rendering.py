"""A game as text or as an image, with nothing but NumPy."""

from __future__ import annotations

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..core.board import Board

Frame: TypeAlias = str | NDArray[np.uint8]

_TILE, _GAP = 90, 8  # A side of 400 pixels: video encoders want a multiple of 16.
_BOARD, _DARK, _LIGHT = 0x444444, 0x262626, 0xFFFFFF
# By exponent, as in the terminal: cream to red at 64, yellow to gold at 2048, then jewels.
_COLOURS = (
    *(0x585858, 0xFFFFD7, 0xFFD7AF, 0xFFAF5F, 0xFF875F, 0xFF5F5F, 0xD70000),
    *(0xFFFF87, 0xFFFF5F, 0xFFD75F, 0xFFAF00, 0xFFD700),
    *(0x875FAF, 0x005FD7, 0x00875F, 0xAF005F, 0x5F0087, 0x000000),
)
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
    image = _square(4 * _TILE + 5 * _GAP, _BOARD)
    for y, row in enumerate(board.rows):
        for x, value in enumerate(row):
            top, left = _GAP + y * (_TILE + _GAP), _GAP + x * (_TILE + _GAP)
            image[top : top + _TILE, left : left + _TILE] = _tile(value)
    return image


@cache
def _tile(value: int) -> NDArray[np.uint8]:
    tile = _square(_TILE, _COLOURS[max(value.bit_length() - 1, 0)])
    if value:
        glyphs = [line.split() for line in _DIGITS.strip().splitlines()]
        lines = [".".join(row[int(digit)] for digit in str(value)) for row in glyphs]
        scale = min(5, (_TILE - 2 * _GAP) // len(lines[0]))
        ink = (np.array([list(line) for line in lines]) == "#").repeat(scale, 0).repeat(scale, 1)
        top, left = ((_TILE - side) // 2 for side in ink.shape)
        ys, xs = ink.nonzero()
        tile[top + ys, left + xs] = _rgb(_LIGHT if value == 64 or value > 2048 else _DARK)
    return tile


def _square(side: int, colour: int) -> NDArray[np.uint8]:
    return np.tile(_rgb(colour), (side, side, 1))


def _rgb(colour: int) -> NDArray[np.uint8]:
    return np.frombuffer(colour.to_bytes(3), np.uint8)
