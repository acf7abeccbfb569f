# kernel.pxd is the contract, and each kernel_*.pyx builds this.

from cpython.pycapsule cimport PyCapsule_New
from libc.math cimport sqrtf
from libc.stdint cimport int16_t, int32_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..evaluator.base cimport ONE, risk_of
from ..evaluator.features cimport FEATURES, ROWS, find_features
from .kernel cimport (
    ACTIVATION_BITS, BATCH, UNITS, WEIGHT_BITS, WIDE, Dense, Exact, Kernel, Layers, Optimiser,
)

include "forward.pxi"
include "backward.pxi"

cdef Kernel KERNEL
KERNEL.judge = judge
KERNEL.learn = learn
KERNEL.round_all = round_all
kernel = PyCapsule_New(&KERNEL, "slide2048.solver.kernel", NULL)
