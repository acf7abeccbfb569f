"""Many whole games: their seeds, random play, and their moves kept and played again.

A *line* is a game's moves at two bits each, the first in the lowest bits, in whole bytes.
"""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

cimport slide2048.core.stream as stream

from ..._util.arguments cimport as_seed, whole_number
from ..board cimport unwrap_start
from ..kernel.cpu cimport chosen_kernel
from ..kernel.kernel cimport Kernel, Outcomes
from ..packed cimport Packed, deal, legal_bits, slide, spawn, unpack
from .arrays cimport address

import numpy as np

from ..._util.arguments import MAX_SEED


def child_seeds(seed, Py_ssize_t count):
    """Return the seeds of the first `count` games of a batch or simulation."""
    cdef uint64_t parent = as_seed(seed)
    seeds = np.empty(count, np.uint64)
    cdef uint64_t *children = <uint64_t *>address(seeds)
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


def play_random(seeds, board):
    """Play a random game for each seed. Return rows of scores, top tiles and moves."""
    cdef const Kernel *kernel = chosen_kernel()
    # Dask unpacks an array wherever it lay in the message, which may not be aligned.
    seeds = np.require(seeds, np.uint64, "CA")
    cdef Py_ssize_t count = seeds.size
    outcomes = np.empty((3, count), np.int32)
    cdef const uint64_t *given = <uint64_t *>address(seeds)
    cdef int32_t *rows = <int32_t *>address(outcomes)
    cdef uint8_t[16] cells
    cdef const uint8_t *start = NULL
    if board is not None:
        unpack(unwrap_start(board), cells)
        start = cells
    with nogil:
        kernel.play_random(given, count, start, Outcomes(rows, rows + count, rows + 2 * count))
    return outcomes


def line_of(history):
    """Return the line of a sequence of directions."""
    cdef bytes moves = bytes(history)
    line = bytearray((len(moves) + 3) // 4)
    cdef uint8_t *target = line
    cdef Py_ssize_t i
    for i in range(len(moves)):
        target[i // 4] |= (<uint8_t>moves[i] & 3) << 2 * (i % 4)
    return bytes(line)


def lines_from_columns(columns, lengths):
    """Return games' lines end to end, given their move counts and byte i of each in column i."""
    sizes = (np.array(lengths, np.uint32) + 3) // 4
    columns = np.array(columns, np.uint8).reshape(int(sizes.max()), len(sizes))
    lines = np.empty(sizes.sum(dtype=np.int64), np.uint8)
    cdef const uint32_t *counts = <uint32_t *>address(sizes)
    cdef const uint8_t *source = address(columns)
    cdef uint8_t *target = address(lines)
    cdef Py_ssize_t game, i, games = len(sizes)
    for game in range(games):
        for i in range(counts[game]):
            target[i] = source[i * games + game]
        target += counts[game]
    return lines.tobytes()


def replay(seeds, board, lengths, bytes lines):
    """Return the board before each move of some games, the move and its points, game after game.

    `lengths` are their move counts. `lines` has their lines end to end, or is None for random play.
    """
    seeds, lengths = as_seeds(seeds), np.array(lengths, np.uint32)
    if seeds.shape != lengths.shape or (
        lines is not None and len(lines) != ((lengths.astype(np.int64) + 3) // 4).sum()
    ):
        raise ValueError("the seeds, lengths and lines are not those of the same games")
    total = lengths.sum(dtype=np.int64)
    boards = np.empty((total, 4, 4), np.uint8)
    actions, rewards = np.empty(total, np.int8), np.empty(total, np.int32)
    cdef const uint64_t *given = <uint64_t *>address(seeds)
    cdef const uint32_t *counts = <uint32_t *>address(lengths)
    cdef uint8_t *cells = address(boards)
    cdef uint8_t *directions = address(actions)
    cdef int32_t *points = <int32_t *>address(rewards)
    cdef const uint8_t *line = NULL
    if lines is not None:
        line = lines
    cdef bint dealt = board is None
    cdef Packed now, start = Packed(0, 0) if dealt else unwrap_start(board)
    cdef Py_ssize_t game, games = len(seeds), at = 0
    cdef uint64_t key
    cdef uint32_t move, x
    with nogil:
        for game in range(games):
            key = stream.key_of(given[game])
            now = deal(key) if dealt else start
            for move in range(counts[game]):
                x = stream.draw(key, move + stream.DEALT)
                directions[at] = line[move // 4] >> 2 * (move % 4) & 3 if line else pick(now, x)
                unpack(now, cells + 16 * at)
                points[at] = slide(&now, directions[at])
                now = spawn(now, x)
                at += 1
            if line:
                line += (counts[game] + 3) // 4
    return boards, actions, rewards


cdef int pick(Packed board, uint32_t x) noexcept nogil:
    # The random policy's move, given the draw that will follow it.
    cdef int[4] moves = [0, 0, 0, 0]
    cdef int direction, count = 0, legal = legal_bits(board)
    for direction in range(4):
        moves[count] = direction
        count += legal >> direction & 1
    return moves[stream.scale(stream.policy_draw(x), count) >> 28]
