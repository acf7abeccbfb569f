"""A trained evaluator in memory."""

cimport cython
from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from ...core.packed cimport zero_nibbles
from .base cimport DISCOUNT, Evaluator, count_large, exponential
from .tuples cimport MAX_LOOKUPS, Tuples, prefetch, risk_of

import mmap
from contextlib import suppress

cdef extern from "intrinsics.h" nogil:
    int lowest_bit(uint64_t bits)

include "folding.pxi"

cdef enum:
    LEAD = 4  # Boards whose weights are on their way from memory while an earlier one is summed.

# By the number of large tiles, the risk of a tidy board on which the last has just been made.
cdef float[8] FRESH_RISK = [0, 0, 0, 0, 0, 0.025, 0.2, 0.5]


@cython.final
cdef class Network(Evaluator):
    """16-bit weights, each step worth `unit`.

    `marks` has a bit for each weight, lowest first, set if it is not zero. `values` has those
    weights plus 128: all the low bytes, then all the high bytes, which are nearly all zero.
    """

    cdef Tuples tuples
    cdef int16_t[::1] weights
    cdef float unit

    def __cinit__(
        self, Tuples tuples not None, double unit, bytes marks not None, bytes values not None
    ):
        if len(marks) != (tuples.size + 7) // 8:
            raise ValueError("there must be one mark for each weight")
        self.unit = unit
        self.weights = zeroed(2 * 8 * len(marks))
        if not scatter(marks, len(marks), values, len(values) // 2, &self.weights[0]):
            raise ValueError("there must be one value for each marked weight")
        self.tuples = fold(tuples, &self.weights[0])

    cdef void judge(self, const uint64_t *boards, int count, float *risks) noexcept nogil:
        # Most of the time goes in waiting for weights, so they are asked for well before use.
        cdef const int16_t *weights = &self.weights[0]
        cdef uint32_t[<int>LEAD][<int>MAX_LOOKUPS] queue
        cdef uint32_t *indices
        cdef int board, i, j, total
        for board in range(count + LEAD):
            indices = queue[board % LEAD]
            if board >= LEAD:
                total = 0
                for i in range(0, self.tuples.lookups, 8):
                    for j in range(8):
                        total += weights[indices[i + j]]
                risks[board - LEAD] = total * self.unit
            if board < count:
                self.tuples.locate(boards[board], indices)
                for i in range(0, self.tuples.distant, 8):
                    for j in range(8):
                        prefetch(weights + indices[i + j])
        for board in range(count):
            risks[board] = risk_of(risks[board])

    cdef float hidden_risk(self, uint64_t root) noexcept nogil:
        # Ranks hide whether the smallest large tile is a 512. If it is not, the next 512 will
        # have nothing to merge with, and will take up one more cell.
        cdef float ahead = FRESH_RISK[min(count_large(root) + 1, 7)]
        cdef int cell, exponent, lacking = 512
        if not ahead or not self.hides_risk(root):
            return 0
        for cell in range(16):
            exponent = root >> 4 * cell & 15
            if 0 < exponent < 9:
                lacking -= 1 << exponent
        # A move adds 2.2 on average.
        return ahead * exponential((DISCOUNT - 1) * max(lacking, 0) / <float>2.2)

    cdef bint hides_risk(self, uint64_t rows) noexcept nogil:
        return not zero_nibbles(rows ^ 0x9999999999999999ULL)


cdef object zeroed(Py_ssize_t size):
    # Huge pages, where the system has them, fill far sooner and spare the search TLB misses.
    if not hasattr(mmap, "MADV_HUGEPAGE"):
        return memoryview(bytearray(size)).cast("h")
    memory = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    with suppress(OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(memory).cast("h")


cdef bint scatter(
    const char *marks, Py_ssize_t size, const uint8_t *values, Py_ssize_t count, int16_t *weights
) noexcept nogil:
    cdef Py_ssize_t first, used = 0
    cdef uint64_t bits
    for first in range(0, size, 8):
        bits = 0
        if first + 8 <= size:
            memcpy(&bits, marks + first, 8)
        else:
            memcpy(&bits, marks + first, size - first)
        while bits:
            if used == count:
                return False
            weights[8 * first + lowest_bit(bits)] = (values[used] | values[count + used] << 8) - 128
            used += 1
            bits &= bits - 1
    return used == count
