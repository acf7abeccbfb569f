"""The eight ways to turn and mirror a board, on arrays."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._util.arguments import direction_number
from ...errors import InputError
from .aliases import BoardsLike
from .arrays import as_exponents, from_boards, to_boards

# A board whose exponents number its cells shows where each cell of each image comes from.
_CELLS = from_boards(to_boards(np.arange(16, dtype=np.uint8).reshape(4, 4))[0].symmetries()).astype(
    np.intp
)
# Directions run clockwise, so a turn adds one and the mirror negates. The last row is for -1.
_TURNED = np.add.outer(range(4), range(4))
_ACTIONS = np.vstack([np.hstack([_TURNED, -_TURNED]) % 4, [-1] * 8]).astype(np.int8)


def symmetries(boards: BoardsLike) -> NDArray[np.uint8]:
    """Return uint8 (..., 8, 4, 4): each board's images, in the order of `Board.symmetries`."""
    cells = as_exponents(boards)
    return cells.reshape(*cells.shape[:-2], 16).take(_CELLS, axis=-1)


def symmetric_actions(actions: ArrayLike) -> NDArray[np.int8]:
    """Return int8 (..., 8): the move that each action becomes on each image of its board.

    -1, which `Solver.best_moves` gives for no move, stays -1.
    """
    given = np.asarray(actions)
    if given.dtype.kind == "U":
        given = np.vectorize(direction_number, [int])(given)
    if given.size and given.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {given.dtype}")
    if (wrong := given[(given < -1) | (given > 3)]).size:
        raise InputError(f"an action must be from 0 to 3, or -1 for none, not {wrong[0]}")
    return _ACTIONS.take(given.astype(np.intp), axis=0)
