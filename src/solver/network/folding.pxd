from libc.stdint cimport int16_t

from .tuples cimport Tuples


# Adds the weights of the smallest tuples into larger ones that contain them, and returns the
# tuples that are left. They give the same sums from fewer look-ups.
cdef Tuples fold(Tuples tuples, int16_t *weights)
