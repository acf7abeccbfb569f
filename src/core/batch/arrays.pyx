"""The rules on whole arrays of boards."""

from libc.stdint cimport int32_t, uint8_t

from ..kernel.cpu cimport chosen_kernel
from .exponents cimport address, as_exponents
from ..kernel.kernel cimport Kernel
from ..packed cimport TOP_EXPONENT

import numpy as np


def afterstates(boards):
    """Slide every board all four ways, with no spawn. Return (boards, rewards, legal).

    For boards of shape (..., 4, 4) these are uint8 (..., 4, 4, 4), int32 (..., 4) and
    bool (..., 4), indexed by direction. A move that is not legal leaves its board as it was.
    """
    cdef const Kernel *kernel = chosen_kernel()
    boards = as_exponents(boards)
    after = results(boards, (4, 4, 4), np.uint8)
    rewards, legal = results(boards, (4,), np.int32), results(boards, (4,), np.bool_)
    cdef Py_ssize_t count = boards.size // 16
    cdef uint8_t *source = address(boards)
    cdef uint8_t *slid = address(after)
    cdef int32_t *points = <int32_t *>address(rewards)
    cdef uint8_t *changed = address(legal)
    with nogil:
        kernel.afterstates(source, count, slid, points, changed)
    return after, rewards, legal


def spawns(boards):
    """Add every possible new tile to every board. Return (boards, probabilities).

    For boards of shape (..., 4, 4) these are uint8 (..., 32, 4, 4) and float64 (..., 32).
    Outcome 2 * cell is a 2 in that cell, counted row by row, and the next is a 4. Where the cell
    is taken, the board is unchanged and the probability is 0.
    """
    cdef const Kernel *kernel = chosen_kernel()
    boards = as_exponents(boards)
    after, probabilities = results(boards, (32, 4, 4), np.uint8), results(boards, (32,), np.float64)
    cdef Py_ssize_t count = boards.size // 16
    cdef uint8_t *source = address(boards)
    cdef uint8_t *outcomes = address(after)
    cdef double *odds = <double *>address(probabilities)
    with nogil:
        kernel.spawns(source, count, outcomes, odds)
    return after, probabilities


def one_hot(boards):
    """Return uint8 (..., 18, 4, 4), where plane e has a 1 in each cell whose exponent is e."""
    cdef const Kernel *kernel = chosen_kernel()
    boards = as_exponents(boards)
    encoded = results(boards, (<int>TOP_EXPONENT + 1, 4, 4), np.uint8)
    cdef Py_ssize_t count = boards.size // 16
    cdef uint8_t *source = address(boards)
    cdef uint8_t *planes = address(encoded)
    with nogil:
        kernel.one_hot(source, count, planes)
    return encoded


cdef object results(object boards, tuple each, object dtype):
    return np.empty(boards.shape[:boards.ndim - 2] + each, dtype)
