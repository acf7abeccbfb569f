# Checks on the numbers that callers pass. Each raises TypeError or InputError naming the cause.

from cpython.long cimport PyLong_AsLongAndOverflow, PyLong_Check
from libc.stdint cimport uint64_t

cdef bint is_integer(object value) except -1
cpdef object whole_number(str name, object value, object lowest, object highest)
cpdef object seed_or_random(object seed)
cdef int any_direction(object direction) except -1


cdef inline uint64_t as_seed(object seed) except? 0:
    return seed_or_random(seed)


cdef inline int as_direction(object direction) except -1:
    cdef int overflow
    cdef long value
    if PyLong_Check(direction) and direction is not True and direction is not False:
        value = PyLong_AsLongAndOverflow(direction, &overflow)
        if 0 <= value < 4:
            return value
    return any_direction(direction)
