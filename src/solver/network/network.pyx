"""A trained evaluator in memory."""

cimport cython
from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memcpy

from .folding cimport fold
from .tuples cimport Tuples

import mmap
from contextlib import suppress

cdef extern from "intrinsics.h" nogil:
    int lowest_bit(uint64_t bits)


@cython.final
cdef class Network:
    """16-bit weights, each step worth `unit`.

    `marks` has a bit for each weight, lowest first, set if it is not zero. `values` has those
    weights plus 128: all the low bytes, then all the high bytes, which are nearly all zero.
    """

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
