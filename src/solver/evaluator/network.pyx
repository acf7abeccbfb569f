"""The evaluator: a small neural network in 16-bit integers. kernel/kernel.pxd draws it."""

cimport cython
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from .base cimport sudden_loss
from .features cimport PHASES, phase_of

from importlib import import_module
from mmap import mmap

from ...core.kernel.cpu import cpu_path

SIZE = sizeof(Layers)
cdef float FADE = 0.03  # The share of a phase's common risk that each move takes off.


@cython.final
cdef class Network(Evaluator):
    """The weights in `data`, which has SIZE bytes."""

    def __cinit__(self, const unsigned char[::1] data not None):
        if len(data) != SIZE:
            raise ValueError(f"a network has {SIZE} bytes, not {len(data)}")
        module = import_module(f"slide2048.solver.kernel.kernel_{cpu_path()}")
        self.kernel = <Kernel *>PyCapsule_GetPointer(module.kernel, "slide2048.solver.kernel")
        self.memory = mmap(-1, SIZE)  # Page-aligned, so that no vector lies across cache lines.
        cdef unsigned char[::1] view = self.memory
        self.layers = <Layers *>memcpy(&view[0], &data[0], SIZE)
        self.discount = 0.9995
        for phase in range(PHASES):
            if not 0 <= self.layers.common[phase] <= 1:
                raise ValueError("a risk in it is out of range")

    def __bytes__(self):
        return self.memory[:]

    cdef void judge(self, const uint64_t *boards, int count, float *risks) noexcept nogil:
        self.kernel.judge(self.layers, boards, count, risks)
        for i in range(count):
            risks[i] = max(risks[i], sudden_loss(boards[i]))

    cdef float relief(self, uint32_t total) noexcept nogil:
        return FADE * self.layers.common[phase_of(total)]
