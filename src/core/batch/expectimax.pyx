"""Expectimax over the caller's value function.

Each level of the tree is searched a run at a time: wide enough to fill the function's batches and
to find the afterstates that paths share, and narrow enough to bound the memory.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.float cimport FLT_MAX
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from ..._util.arguments cimport whole_number
from ..kernel.cpu cimport chosen_kernel
from ..kernel.kernel cimport BLOCK, Kernel
from .arrays cimport address, as_exponents

import numpy as np

from ...errors import InputError
from .arrays import to_boards

cdef extern from "intrinsics.h" nogil:
    void prefetch(const void *address)

cdef enum:
    MAX_DEPTH = 12
    MOST_AFTERSTATES = 32768  # Distinct ones in a run. Their numbers fit 16 bits.
    MOST_POSITIONS = 65536
    MOST_SPAWNS = 32


def expectimax(boards, value, depth):
    """Rate each move by a search of `depth` moves: the points on the way, plus `value` at the end.

    `value` gets distinct afterstates, uint8 (m, 4, 4) with m up to 32,768, and returns the (m,)
    points that it expects after each. A lost position is worth 0. For boards of shape (..., 4, 4)
    the result is float32 (..., 4), with -inf for a move that is not legal.
    """
    if not callable(value):
        raise TypeError(f"value must be a function of afterstates, not {type(value).__name__}")
    cdef int levels = whole_number("depth", depth, 1, MAX_DEPTH)
    boards = as_exponents(boards)
    rated = rate_moves(boards.reshape(-1, 4, 4), value, levels)
    return rated.astype(np.float32).reshape(boards.shape[:boards.ndim - 2] + (4,))


# The distinct afterstates of a run, numbered from 1 as they are met.
ctypedef struct Distinct:
    uint64_t *boards  # Two words each. Number 0 stands for no move.
    Py_ssize_t count
    uint16_t *slots  # A hash table of their numbers, at most a quarter full.
    uint32_t mask


cdef object rate_moves(object positions, object value, int depth):
    # The value of each move from each position: float64 (n, 4).
    cdef const Kernel *kernel = chosen_kernel()
    cdef Py_ssize_t first = 0, count, room, i
    rated = np.empty((len(positions), 4))
    numbers = np.empty((min(len(positions), MOST_POSITIONS), 4), np.uint16)
    cdef const uint8_t *cells = address(positions)
    cdef double *moves = <double *>address(rated)
    cdef uint16_t *leads_to = <uint16_t *>address(numbers)
    cdef const double *worth
    cdef Distinct distinct
    while first < len(positions):
        count = min(len(positions) - first, MOST_POSITIONS)
        room = min(4 * count, <Py_ssize_t>MOST_AFTERSTATES)
        after = np.empty((room + 2, 4, 4), np.uint8)
        slots = np.zeros(4 << (<object>room - 1).bit_length(), np.uint16)
        distinct.boards, distinct.count = <uint64_t *>address(after), 0
        distinct.slots, distinct.mask = <uint16_t *>address(slots), len(slots) - 1
        with nogil:
            count = expand(
                kernel, cells + 16 * first, count, &distinct, moves + 4 * first, leads_to
            )

        values = np.empty(distinct.count + 1)
        values[0] = -INFINITY
        if distinct.count:
            after = after[1:distinct.count + 1]
            values[1:] = ask(value, after) if depth == 1 else rate_afterstates(after, value, depth)
        worth = <double *>address(values)
        with nogil:
            for i in range(4 * count):
                moves[4 * first + i] += worth[leads_to[i]]
        first += count
        PyErr_CheckSignals()
    return rated


cdef Py_ssize_t expand(
    const Kernel *kernel, const uint8_t *positions, Py_ssize_t count, Distinct *distinct,
    double *points, uint16_t *leads_to,
) noexcept nogil:
    # Gives each move its points and its afterstate's number, or 0 if it is not legal. Stops before
    # `distinct` could overflow, and returns how many positions are done.
    cdef uint64_t[8 * <int>BLOCK] after
    cdef int32_t[4 * <int>BLOCK] scored
    cdef uint8_t[4 * <int>BLOCK] legal
    cdef uint32_t[4 * <int>BLOCK] hashes
    cdef uint16_t[4 * <int>BLOCK + 1] played
    cdef Py_ssize_t done = 0, size, found, move, i
    while done < count and distinct.count + 4 * BLOCK <= MOST_AFTERSTATES:
        size, found = min(count - done, <Py_ssize_t>BLOCK), 0
        kernel.afterstates(positions + 16 * done, size, <uint8_t *>after, scored, legal)
        for move in range(4 * size):
            points[4 * done + move], leads_to[4 * done + move] = scored[move], 0
        for move in range(4 * size):
            played[found] = move
            found += legal[move]
        for i in range(found):
            hashes[i] = hash_of(after + 2 * played[i]) & distinct.mask
            prefetch(distinct.slots + hashes[i])
        for i in range(found):
            leads_to[4 * done + played[i]] = number_of(distinct, after + 2 * played[i], hashes[i])
        done += size
    return done


cdef inline uint32_t hash_of(const uint64_t *board) noexcept nogil:
    cdef uint64_t x = board[0] * 0x9E3779B97F4A7C15ULL
    return (x + (x >> 32) + board[1]) * 0xBF58476D1CE4E5B9ULL >> 47


cdef inline uint16_t number_of(
    Distinct *distinct, const uint64_t *board, uint32_t slot
) noexcept nogil:
    # Whether a board is new cannot be predicted, so nothing branches on it: the board is written
    # after the last one in any case, and an empty slot leads there.
    cdef Py_ssize_t fresh = distinct.count + 1, number
    cdef const uint64_t *known
    memcpy(distinct.boards + 2 * fresh, board, 16)
    while True:
        number = distinct.slots[slot]
        number |= fresh & -<Py_ssize_t>(number == 0)
        known = distinct.boards + 2 * number
        if not (known[0] ^ board[0]) | (known[1] ^ board[1]):
            break
        slot = (slot + 1) & distinct.mask
    distinct.slots[slot] = number
    distinct.count += number == fresh
    return number


cdef object rate_afterstates(object after, object value, int depth):
    # The value of the best move after each one's spawn, on average: float64 (n,).
    cdef Py_ssize_t first = 0, last, filled, total = len(after), i
    values, sizes = np.empty(total), np.empty(total, np.uint8)
    positions = np.empty((min(MOST_SPAWNS * total, MOST_POSITIONS), 4, 4), np.uint8)
    cdef const uint8_t *cells = address(after)
    cdef uint8_t *spawned = address(positions)
    cdef uint8_t *gaps = address(sizes)
    cdef double *means = <double *>address(values)
    cdef const double *moves
    while first < total:
        last, filled = first, 0
        with nogil:
            while last < total and filled + MOST_SPAWNS <= MOST_POSITIONS:
                gaps[last] = list_spawns(cells + 16 * last, spawned + 16 * filled)
                filled += 2 * gaps[last]
                last += 1
        rated = rate_moves(positions[:filled], value, depth - 1)
        moves = <double *>address(rated)
        with nogil:
            for i in range(first, last):
                means[i] = mean_of_best(moves, gaps[i])
                moves += 8 * gaps[i]
        first = last
    return values


cdef inline int list_spawns(const uint8_t *board, uint8_t *positions) noexcept nogil:
    # Writes the board with a 2 and with a 4 in each empty cell, and returns how many cells that is.
    cdef uint8_t[17] empty
    cdef int cell, i, gaps = 0
    for cell in range(16):
        empty[gaps] = cell
        gaps += board[cell] == 0
    for i in range(gaps):
        memcpy(positions + 32 * i, board, 16)
        memcpy(positions + 32 * i + 16, board, 16)
        positions[32 * i + empty[i]], positions[32 * i + 16 + empty[i]] = 1, 2
    return gaps


cdef inline double mean_of_best(const double *moves, int gaps) noexcept nogil:
    cdef double total = 0
    cdef int i
    for i in range(gaps):
        total += 0.9 * best(moves + 8 * i) + 0.1 * best(moves + 8 * i + 4)
    return total / gaps


cdef inline double best(const double *moves) noexcept nogil:
    cdef double most = max(max(moves[0], moves[1]), max(moves[2], moves[3]))
    return 0 if most == -INFINITY else most


cdef object ask(object value, object after):
    # The function may keep or change its argument: nothing reads that again but an error.
    answer = value(after)
    values = np.asarray(answer)
    if not np.can_cast(values.dtype, np.float64, "same_kind"):
        kind = type(answer).__name__ if values.dtype == object else values.dtype
        raise TypeError(f"value must return real numbers, not {kind}")
    if values.shape != (len(after),):
        raise InputError(
            f"value must return one number for each afterstate, shape ({len(after)},),"
            f" not {values.shape}"
        )
    values = np.require(values, np.float64, "CA")
    cdef const double *numbers = <double *>address(values)
    cdef Py_ssize_t i
    for i in range(len(after)):
        if not fabs(numbers[i]) <= FLT_MAX:
            raise InputError(
                f"value returned {numbers[i]} for {to_boards(after[i])[0]!r},"
                " but it must be a finite float32"
            )
    return values
