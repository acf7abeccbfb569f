"""Picks the fastest kernel that this machine can run."""

from cpython.pycapsule cimport PyCapsule_GetPointer

import os
from importlib import import_module

from ...errors import InputError

cdef extern from "cpu.h":
    int vector_level()

cdef tuple PATHS = ("baseline", "avx2", "avx512")[vector_level()::-1]
cdef str WANTED = os.environ.get("SLIDE2048_CPU", "").strip().lower() or PATHS[0]
cdef const Kernel *kernel = NULL


def cpu_paths():
    """Return the names of the kernels that this CPU can run, fastest first.

    They are "avx512", "avx2" and "baseline", which is SSE2 on x86-64 and NEON on Arm.
    """
    return PATHS


def cpu_path():
    """Return the name of the kernel in use: the fastest, or the one that SLIDE2048_CPU named."""
    # Checked here and not at import, so that a bad name is an ordinary error and no crash.
    if WANTED not in PATHS:
        raise InputError(f"SLIDE2048_CPU is {WANTED!r}, but this CPU runs only {', '.join(PATHS)}")
    return WANTED


cdef const Kernel *chosen_kernel() except NULL:
    global kernel
    if kernel == NULL:
        module = import_module(f"slide2048.core.kernel.kernel_{cpu_path()}")
        kernel = <Kernel *>PyCapsule_GetPointer(module.kernel, "slide2048.kernel")
    return kernel
