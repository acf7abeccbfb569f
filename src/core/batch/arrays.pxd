from libc.stdint cimport uint8_t


# Checks boards given as exponents of shape (..., 4, 4), or as Board objects, and returns them
# as a C-contiguous uint8 array. That may be the argument itself.
cpdef object as_exponents(object boards)

# The first byte of such an array, or of any other that is C-contiguous. Keep the array alive.
cdef uint8_t *address(object array) except? NULL
