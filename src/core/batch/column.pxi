# Part of batch.pyx: the memory of a Batch, which is reused only when nothing else holds it.

cdef extern from "Python.h":
    Py_ssize_t Py_REFCNT(PyObject *)


@cython.final
@cython.internal
cdef class Column:
    """One field of every lane, as a read-only array.

    Every view, buffer and tensor made from the array holds a reference to it, so its reference
    count tells whether anyone would see a change.
    """

    cdef object array
    cdef uint8_t **data  # The pointer in `Lanes` that the kernel writes through.
    # The array before this one. A loop's variables let go of it just when it is needed again.
    cdef object spare
    cdef uint8_t *spare_data
    cdef object dtype  # Of one lane's part.
    cdef Py_ssize_t size

    @staticmethod
    cdef Column of(void *data, object dtype, Py_ssize_t count):
        cdef Column column = Column()
        column.data, column.dtype = <uint8_t **>data, np.dtype(dtype)
        column.size = count * column.dtype.itemsize
        column.array = column.allocate()
        column.data[0] = address(column.array)
        return column

    cdef object allocate(self):
        # Zeroed, aligned and padded for the kernel. Python can never write to it.
        memory = np.zeros(self.size + BLOCK * self.dtype.itemsize + BLOCK, np.uint8)
        cdef size_t first = (BLOCK - <size_t>address(memory) % BLOCK) % BLOCK
        return np.frombuffer(memoryview(memory).toreadonly()[first:first + self.size], self.dtype)

    cdef inline int unshare(self, bint keep) except -1:
        """Move to other memory if this is held elsewhere. `keep` takes the contents along."""
        if Py_REFCNT(<PyObject *>self.array) == 1:
            return 0
        if self.spare is None or Py_REFCNT(<PyObject *>self.spare) > 1:
            self.spare = self.allocate()
            self.spare_data = address(self.spare)
        if keep:
            memcpy(self.spare_data, self.data[0], self.size)
        self.array, self.spare = self.spare, self.array
        self.data[0], self.spare_data = self.spare_data, self.data[0]
        return 0
