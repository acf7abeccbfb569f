"""Boards as NumPy arrays of exponents: the checks on them, and the way to and from Board."""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from ..board cimport Board, unwrap, wrap
from ..packed cimport SUM_LIMIT, TOP_EXPONENT, pack, unpack

import numpy as np

from ..errors import BoardError


def from_boards(boards):
    """Return the uint8 exponents of a Board, (4, 4), or of an iterable of them, (n, 4, 4).

    An exponent is 0 for an empty cell, 1 for a 2, 2 for a 4, and so on up to 17.
    """
    if isinstance(boards, Board):
        return from_boards((boards,))[0]
    cdef tuple items = tuple(boards)
    array = np.empty((len(items), 4, 4), np.uint8)
    cdef uint8_t *cells = address(array)
    cdef Py_ssize_t i
    for i in range(len(items)):
        unpack(unwrap(items[i]), cells + 16 * i)
    return array


def to_boards(boards):
    """Return a flat list with a Board for each (4, 4) of exponents."""
    array = as_exponents(boards)
    cdef const uint8_t *cells = address(array)
    cdef Py_ssize_t i
    return [wrap(pack(cells + 16 * i)) for i in range(array.size // 16)]


cpdef object as_exponents(object boards):
    if isinstance(boards, Board) or (
        isinstance(boards, (list, tuple)) and (not boards or isinstance(boards[0], Board))
    ):
        return from_boards(boards)
    try:
        array = np.asarray(boards)
    except ValueError:
        raise BoardError("boards must have shape (..., 4, 4), but these are ragged") from None
    if array.dtype.kind not in "iu":
        raise TypeError(f"boards must be integer exponents or Board objects, not {array.dtype}")
    if array.shape[max(array.ndim - 2, 0):] != (4, 4):
        raise BoardError(f"boards must have shape (..., 4, 4), not {array.shape}")

    # Whatever does not fit a byte becomes one that is just as wrong.
    cells = array if array.dtype == np.uint8 else np.where((array < 0) | (array > 127), 127, array)
    cells = np.ascontiguousarray(cells, np.uint8)
    cdef Py_ssize_t bad = first_invalid(address(cells), cells.size // 16)
    if bad < 0:
        return cells
    values = array.reshape(-1, 16)[bad].tolist()
    for value in values:
        if not 0 <= value <= TOP_EXPONENT:
            raise BoardError(
                f"board {bad} holds {value}, but arrays hold exponents:"
                f" 0 for empty, 1 for a 2, up to {<int>TOP_EXPONENT}"
            )
    raise BoardError(f"the tiles of board {bad} sum to {<int>SUM_LIMIT} or more, as in no game")


cdef Py_ssize_t first_invalid(const uint8_t *boards, Py_ssize_t count) noexcept nogil:
    cdef uint64_t[2] halves
    cdef uint32_t total
    cdef Py_ssize_t i, cell
    for i in range(count):
        # Sixteen tiles up to 8192 are always valid, and most boards have no larger one.
        memcpy(halves, boards + 16 * i, 16)
        if not (over_13(halves[0]) | over_13(halves[1])):
            continue
        total = 0
        for cell in range(16):
            total += (1U << min(boards[16 * i + cell], <int>TOP_EXPONENT + 1)) & ~1U
        if total >= SUM_LIMIT:
            return i
    return -1


cdef inline uint64_t over_13(uint64_t cells) noexcept nogil:
    return (cells | (cells + 0x7272727272727272ULL)) & 0x8080808080808080ULL


cdef uint8_t *address(object array) except? NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_SIMPLE)
    cdef uint8_t *first = <uint8_t *>view.buf
    PyBuffer_Release(&view)
    return first
