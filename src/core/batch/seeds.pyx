"""Seeds for many games."""

from libc.stdint cimport uint64_t

cimport slide2048.core.stream as stream

from ..arguments cimport as_seed, whole_number

import numpy as np

from ..arguments import MAX_SEED


def child_seeds(seed, Py_ssize_t count):
    """Return the seeds of the first `count` games of a batch or simulation."""
    cdef uint64_t parent = as_seed(seed)
    seeds = np.empty(count, np.uint64)
    cdef uint64_t[::1] children = seeds
    cdef Py_ssize_t i
    with nogil:
        for i in range(count):
            children[i] = stream.child_seed(parent, i)
    return seeds


def next_seed(uint64_t seed):
    """Return the seed of the game that a reset starts after the one with this seed."""
    return stream.next_seed(seed)


def as_seeds(seeds):
    """Check a sequence of seeds, and return a uint64 copy."""
    if not hasattr(seeds, "__len__") or isinstance(seeds, (str, bytes)):
        raise TypeError(f"seeds must be a sequence of integers, not {type(seeds).__name__}")
    if isinstance(seeds, np.ndarray) and seeds.ndim == 1 and seeds.dtype.kind in "iu":
        if not (seeds < 0).any():
            return np.array(seeds, np.uint64)
    # One by one, because NumPy would round a list with seeds past 2^63 to floats.
    return np.array(
        [whole_number(f"seed {i}", seed, 0, MAX_SEED) for i, seed in enumerate(seeds)], np.uint64
    )
