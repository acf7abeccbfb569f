"""An expectimax over plain rules of thumb. It shares nothing with the solver."""

import numpy as np

from numba import njit, uint64
from slide2048 import Direction
from slide2048.numba import exponent, place, slide

_LINES = np.arange(65536)[:, None] >> np.arange(0, 16, 4) & 15  # The exponents of every line.
_LOST = -1e5


def _tidy():
    """Free cells, pairs, and lines that rise evenly one way."""
    closed_up = np.take_along_axis(_LINES, np.argsort(_LINES == 0, kind="stable"), 1)
    pairs = ((np.diff(closed_up) == 0) & (closed_up[:, 1:] > 0)).sum(1)
    steps = np.diff(_LINES**2.5)
    rising, falling = steps.clip(0).sum(1), (-steps).clip(0).sum(1)
    room = 6 * (_LINES == 0).sum(1) + 5 * pairs - 0.6 * (_LINES**2.5).sum(1)
    return np.tile(room - np.minimum(rising, falling) - 0.45 * (rising + falling), (8, 1))


def _snake():
    """Large tiles that wind down from a corner, and nothing else."""
    ranks = np.array([(15, 14, 13, 12), (8, 9, 10, 11), (7, 6, 5, 4), (0, 1, 2, 3)])
    return np.vstack([2.0**ranks @ (2.0**_LINES).T / 1e5, np.zeros((4, 65536))])


# What each line is worth as rows 0 to 3, and then as columns 0 to 3.
TIDY, SNAKE = _tidy(), _snake()


@njit
def _evaluate(rows, tables):
    value = 0.0
    for i in range(4):
        column = rows >> uint64(4 * i) & uint64(0x000F000F000F000F)
        column = column * uint64(0x0001001001001000) >> uint64(48)
        value += tables[i, rows >> uint64(16 * i) & uint64(0xFFFF)] + tables[4 + i, column]
    return value


@njit("Tuple((float64, int64))(UniTuple(int64, 2), int64, float64[:, ::1], int64)")
def _search(board, depth, tables, allowed):
    top, best = _LOST, -1
    for direction in range(4):
        after, _ = slide(board, direction)
        if after == board or not allowed >> direction & 1:
            continue
        if depth == 1:
            value = _evaluate(uint64(after[0]), tables)
        else:
            value, empty = 0.0, 0
            for cell in range(16):
                if exponent(after, cell) == 0:
                    value += 0.9 * _search(place(after, cell, 1), depth - 1, tables, 15)[0]
                    value += 0.1 * _search(place(after, cell, 2), depth - 1, tables, 15)[0]
                    empty += 1
            value /= empty
        if best < 0 or value > top:
            top, best = value, direction
    return top, best


def best_move(board, depth, tables, among=Direction):
    """The move that looks best, `depth` moves ahead, on a board with no tile past 32768."""
    rows = int.from_bytes(bytes.fromhex(board.exponents[::-1].hex()[1::2]), signed=True)
    allowed = sum(1 << move for move in among)
    return Direction(_search((rows, 0), depth, tables, allowed)[1])
