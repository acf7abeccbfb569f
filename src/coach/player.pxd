# A model of a good player made fallible.
#
# Its *prospects* on a board that has just been slid are its chance of lasting, where each further
# move counts for a little less than the one before. Their log-odds are a sum of weights: one for
# each row and each 2x2 square in all eight symmetries, and one for how far the game has come.
# Tiles from 512 up go by rank, since what matters is how many cells they lock up.
#
# The player knows these log-odds but misreads them, and so picks a move by their softmax.
#
# players.weights depends on all of this, on the order of the weights, and on `fill_terms`.

cimport cython
from libc.stdint cimport uint32_t

from ..core.packed cimport Packed

cdef enum:
    TUPLES = 5
    LOOKUPS = 8 * TUPLES + 1
    STAGES = 8 * 64  # By the number of large tiles, and the sum of the others.
    WEIGHTS = TUPLES * 65536 + STAGES


cdef struct Option:  # A legal move.
    int direction
    Packed after
    int top  # The largest exponent after it.
    int total  # The sum of the tiles.
    float log_odds
    float share  # How often the player picks it.


@cython.final
cdef class Player:
    cdef readonly float[::1] weights
    cdef public float noise

    # Fills in up to four options, and returns how many.
    cdef int options(self, Packed board, Option *options) noexcept nogil
    cdef float weigh(self, const uint32_t *indices) noexcept nogil
    cdef double search(
        self, const Option *option, int goal, const float *curve, double effort
    ) noexcept nogil


# Finds the weights of `option.after`, and fills in its `top` and `total`.
cdef void locate(Option *option, uint32_t *indices) noexcept nogil
