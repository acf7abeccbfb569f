cimport cython

from .packed cimport Packed


@cython.final
cdef class Board:
    cdef Packed packed  # Always valid.
    cdef bint sealed  # Keeps a second __init__ from changing it.


# Wraps a valid packed board.
cdef Board wrap(Packed packed)

# The packed form of an argument that has to be a Board.
cdef Packed unwrap(object board) except *

# The same, for a board that a game starts from: it needs a tile.
cdef Packed unwrap_start(object board) except *
