cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from .packed cimport Packed

# A position in a game's line. The board's fields are spelled out to fit a ply in 16 bytes.
ctypedef struct Ply:
    uint64_t rows
    uint32_t points  # Scored since the start. The sum limit keeps this below 2^23.
    uint16_t fifth
    uint8_t direction  # The move that led here.


@cython.final
cdef class Game:
    # plies[0] is the start, plies[cursor] is now, and those up to plies[last] can be redone.
    cdef Ply *plies
    cdef Py_ssize_t cursor, last, capacity
    cdef uint64_t start_seed, key, start_score
    cdef bint custom  # The start was given, not dealt.

    cdef inline Packed board_at(self, Py_ssize_t ply) noexcept nogil:
        return Packed(self.plies[ply].rows, self.plies[ply].fifth)

    cdef int reserve(self, Py_ssize_t capacity) except -1
    # Both return whether the move was legal. `advance` needs room for one more ply.
    cdef bint advance(self, int direction) noexcept nogil
    cdef int play(self, int direction) except -1
