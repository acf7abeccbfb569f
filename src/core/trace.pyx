"""Where each tile went in a move, for frontends that animate or describe it."""

cimport cython
from libc.stdint cimport uint8_t

from .game cimport Game
from .packed cimport Packed, slide_cells, tile_at

from collections import namedtuple

from .direction import Direction

Trace = namedtuple("Trace", "direction points slides merges spawn", module=__name__)
Trace.__doc__ = """One move in detail. Cells are numbered 0 to 15, row by row.

`slides` has (from, to, value) for every tile, moving or not. `merges` has (cell, new value) for
each merge, and `spawn` is the new tile's (cell, value).
"""

cdef tuple DIRECTIONS = tuple(Direction)


def trace(Game game not None):
    """Return the Trace of the move that led to the game's board, or None at its start."""
    cdef Packed before, slid, after
    cdef int cell, direction
    with cython.critical_section(game):
        if game.cursor == 0:
            return None
        before, after = game.board_at(game.cursor - 1), game.board_at(game.cursor)
        direction = game.plies[game.cursor].direction

    cdef uint8_t[16] targets
    slid = before
    points = slide_cells(&slid, direction, targets)
    slides, merges, spawned = [], {}, None
    for cell in range(16):
        if tile_at(before, cell):
            slides.append((cell, targets[cell], tile_at(before, cell)))
            if tile_at(slid, targets[cell]) != tile_at(before, cell):
                merges[targets[cell]] = tile_at(slid, targets[cell])
        if tile_at(after, cell) != tile_at(slid, cell):
            spawned = cell, tile_at(after, cell)
    return Trace(
        DIRECTIONS[direction], points, tuple(slides), tuple(sorted(merges.items())), spawned
    )
