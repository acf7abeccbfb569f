cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from .packed cimport Packed

# A position in a game's line. The board's fields are spelled out to fit a ply in 16 bytes.
ctypedef struct Ply:
    uint64_t rows
    uint32_t points  # Scored since the start. The sum limit keeps this below 2^23.
    uint16_t fifth
    uint8_t direction  # The move that led here.
    uint8_t strayed  # Whether the seed has dealt a tile since the start.

# A step is a recorded move and its spawn, in one byte. Cells are numbered 0 to 15, row by row.
#
#   bit    7    6     5      4      3       0
#        | 0 | direction | is a 4 |   cell    |
cdef enum:
    STEP_CELL = 15
    STEP_FOUR = 16
    STEP_DIRECTION_SHIFT = 5


@cython.final
cdef class Game:
    # plies[0] is the start, plies[cursor] is now, and those up to plies[last] can be redone.
    cdef Ply *plies
    cdef Py_ssize_t cursor, last, capacity
    cdef uint64_t start_seed, key, start_score
    cdef bint custom  # The start was given, not dealt.

    # A recorded game's steps, which never change: a line that strays from them and is undone
    # finds the same tiles again. `steps` points into `spawns`, for use without the GIL.
    cdef bytes spawns
    cdef const uint8_t *steps
    cdef Py_ssize_t recorded

    # As in a Record, but only the first `timed` belong to the line as it stands.
    cdef bytes times
    cdef Py_ssize_t timed

    cdef inline Packed board_at(self, Py_ssize_t ply) noexcept nogil:
        return Packed(self.plies[ply].rows, self.plies[ply].fifth)

    cdef int reserve(self, Py_ssize_t capacity) except -1
    cdef void follow(self, bytes spawns) noexcept
    # Both return whether the move was legal. `advance` needs room for one more ply.
    cdef bint advance(self, int direction) noexcept nogil
    cdef int play(self, int direction) except -1


cdef inline Packed place(Packed board, uint8_t step) noexcept nogil:
    # Adds a step's tile. Its cell is empty.
    board.rows |= <uint64_t>(2 if step & STEP_FOUR else 1) << 4 * (step & STEP_CELL)
    return board
