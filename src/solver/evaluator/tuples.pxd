# An n-tuple network judges a board by a sum of weights. A tuple is a few cells, with a weight for
# every way to fill them, and is laid on the board in all eight symmetries. The sum is the log-odds
# of the board's risk (see evaluator.pxd).
#
# The network sees large tiles by rank: the smallest one from 512 up as a 512, the next as a 1024,
# and so on. What makes a position hard is how many cells they lock up, not their values, so one
# set of weights serves every stage of the game.
#
# A weights file depends on all of this, and on the order of the weights.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from .base cimport ONE, exponential

cdef extern from "intrinsics.h" nogil:
    void prefetch(const void *address)

cdef enum:
    MAX_LOOKUPS = 8 * 16
    FIRST_RANKED = 9  # The exponent of 512.


@cython.final
cdef class Tuples:
    cdef readonly dict tables  # Each tuple's cells, and the slice that holds its weights.
    cdef readonly Py_ssize_t size  # Weights in all.
    cdef int lookups  # Weights read for one board: eight for each tuple, the largest tuples first.
    cdef int distant  # How many of those lie in tables too large for the cache.
    # These go by a byte of the board, which is two cells.
    cdef uint8_t[256] large  # A bit for each ranked exponent in the byte.
    cdef uint8_t[256][256] ranked  # The byte as the network sees it, by the board's `large` bits.
    cdef uint32_t *parts  # [8][256][lookups]: what each byte adds to the index of each weight.

    cdef inline void locate(self, uint64_t rows, uint32_t *indices) noexcept nogil:
        # Finds the board's weights. The last loop is shaped for the compiler to vectorise.
        cdef const uint32_t *p[8]
        cdef uint32_t[8] found
        cdef size_t i, j, first, large = 0, lookups = self.lookups
        for j in range(8):
            large |= self.large[rows >> 8 * j & 255]
        for j in range(8):
            p[j] = self.parts + (256 * j + self.ranked[large][rows >> 8 * j & 255]) * lookups
        for first in range(0, lookups, 8):
            for i in range(8):
                j = first + i
                found[i] = (
                    p[0][j] + p[1][j] + p[2][j] + p[3][j] + p[4][j] + p[5][j] + p[6][j] + p[7][j]
                )
            for i in range(8):
                indices[first + i] = found[i]


cdef inline float risk_of(float log_odds) noexcept nogil:
    return ONE / (ONE + exponential(-log_odds))
