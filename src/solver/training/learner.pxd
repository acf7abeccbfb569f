from libc.stdint cimport uint64_t

from ..evaluator.network cimport Network


cdef class Learner:
    cdef Network network
    cdef float[:, ::1] weights
    cdef uint64_t state
    # For each expert: its recent examples, and how many it has seen and learned from.
    cdef uint64_t[:, ::1] boards
    cdef float[:, ::1] targets
    cdef uint64_t[::1] seen, learned
    cdef unsigned char[:, ::1] optimisers

    cdef void remember(self, uint64_t rows, float target) noexcept nogil
    cdef void learn(self, float rate, int times) noexcept nogil
    cdef float target(self, uint64_t rows, float risk, float common_rate) noexcept nogil
    cdef uint64_t rearranged(self, uint64_t rows) noexcept nogil
    cdef uint64_t random(self) noexcept nogil
    cdef int below(self, int count) noexcept nogil
    cdef bint happens(self, float odds) noexcept nogil
