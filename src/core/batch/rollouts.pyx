"""Rating the moves of many boards by random games."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from ..._util.arguments cimport whole_number
from ..kernel.cpu cimport chosen_kernel
from ..kernel.kernel cimport NO_LIMIT, Games, Kernel, Outcomes
from ..stream cimport child_seed, next_seed
from .arrays cimport address

import numpy as np

from ..._util.arguments import seed_from
from .arrays import afterstates

cdef enum:
    RUN = 8192  # Games played at a time: enough to keep the lanes full, and over in milliseconds.


def rollouts(boards, n, seed=None):
    """Rate each move by `n` random games that start with it. Return their mean points.

    For boards of shape (..., 4, 4) that is float32 (..., 4), with -inf for a move that is not
    legal. The move's own points count. `seed` is an int or a NumPy Generator.
    """
    cdef int64_t each = whole_number("the number of games a move", n, 1, 1 << 31)
    after, points, legal = afterstates(boards)
    totals = play_out(after[legal], each, seed_from(seed))
    means = np.full(legal.shape, -np.inf, np.float32)
    means[legal] = points[legal] + totals / each
    return means


cdef object play_out(object after, int64_t each, uint64_t parent):
    # The total points of `each` random games from every afterstate.
    cdef const Kernel *kernel = chosen_kernel()
    cdef int64_t first = 0, games = each * len(after)
    cdef Py_ssize_t count = min(games, <int64_t>RUN), i
    totals, seeds = np.zeros(len(after), np.int64), np.empty(count, np.uint64)
    starts, outcomes = np.empty((count, 16), np.uint8), np.empty((3, count), np.int32)
    cdef const uint8_t *sources = address(after)
    cdef int64_t *sums = <int64_t *>address(totals)
    cdef uint64_t *children = <uint64_t *>address(seeds)
    cdef uint8_t *cells = address(starts)
    cdef int32_t *scores = <int32_t *>address(outcomes)
    cdef int32_t[<int>RUN] owners  # The afterstate of each game in the run.
    cdef int64_t owner = 0, left = each
    while first < games:
        count = min(games - first, <int64_t>RUN)
        with nogil:
            for i in range(count):
                if left == 0:
                    owner, left = owner + 1, each
                left -= 1
                owners[i], children[i] = owner, child_seed(parent, first + i)
                memcpy(cells + 16 * i, sources + 16 * owner, 16)
            kernel.spawn(cells, count, next_seed(children[0]), cells)
            kernel.play_random(
                Games(count, children, cells, 16, NO_LIMIT, NO_LIMIT),
                Outcomes(scores, scores + count, scores + 2 * count),
            )
            for i in range(count):
                sums[owners[i]] += scores[i]
        first += count
        PyErr_CheckSignals()
    return totals
