cimport cython

from ..kernel.kernel cimport Kernel, Layers
from .base cimport Evaluator


@cython.final
cdef class Network(Evaluator):
    cdef const Kernel *kernel
    cdef Layers *layers
    cdef object memory
