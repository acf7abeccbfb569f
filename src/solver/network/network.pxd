cimport cython
from libc.stdint cimport int16_t, uint32_t, uint64_t

from .tuples cimport Tuples, prefetch, risk_of


@cython.final
cdef class Network:
    cdef Tuples tuples
    cdef int16_t[::1] weights
    cdef float unit

    cdef inline void find(self, uint64_t rows, uint32_t *indices) noexcept nogil:
        # Locates a board's weights and starts to fetch them, for a later call of `total`.
        cdef const int16_t *weights = &self.weights[0]
        cdef int i, j
        self.tuples.locate(rows, indices)
        for i in range(0, self.tuples.distant, 8):
            for j in range(8):
                prefetch(weights + indices[i + j])

    cdef inline int total(self, const uint32_t *indices) noexcept nogil:
        cdef const int16_t *weights = &self.weights[0]
        cdef int i, j, total = 0
        for i in range(0, self.tuples.lookups, 8):
            for j in range(8):
                total += weights[indices[i + j]]
        return total

    cdef inline float risk(self, int total) noexcept nogil:
        return risk_of(total * self.unit)
