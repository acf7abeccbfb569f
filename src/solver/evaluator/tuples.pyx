"""The evaluator of version 1 weights files: an n-tuple network.

A tuple is a few cells, with a weight for every way to fill them, and is laid on the board in all
eight symmetries. The sum of the weights is the log-odds of the risk. Tiles from 512 up are seen by
rank: the smallest as a 512, the next as a 1024, and so on.
"""

cimport cython
from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from ...core.packed cimport zero_nibbles
from .base cimport Evaluator, count_large, exponential, risk_of, sudden_loss

from array import array

from ...core.board import Board

cdef extern from "intrinsics.h" nogil:
    int lowest_bit(uint64_t bits)

cdef enum:
    MAX_TUPLES = 16
    MAX_CELLS = 6
    FIRST_RANKED = 9  # The exponent of 512.
    SYMBOLS = 15  # A seventh large tile shares the sixth one's weights.

# By the number of large tiles, the risk of a tidy board on which the last has just been made.
cdef float[8] FRESH_RISK = [0, 0, 0, 0, 0, 0.025, 0.2, 0.5]


def weight_count(str pattern not None):
    """How many weights a pattern such as "012345 4567" has. Each word is a tuple of cells."""
    words = pattern.split()
    if not 1 <= len(words) <= MAX_TUPLES:
        raise ValueError(f"a pattern has 1 to {MAX_TUPLES} tuples, not {len(words)}")
    for word in words:
        if len(word) > MAX_CELLS or len(set(word) & set("0123456789abcdef")) != len(word):
            raise ValueError(f"{word[:20]!r} is not a tuple")
    return sum([(<object>SYMBOLS) ** len(word) for word in words])


@cython.final
cdef class Tuples(Evaluator):
    """16-bit weights, each step worth `unit`.

    `marks` has a bit for each weight, lowest first, set if it is not zero. `values` has those
    weights plus 128: all the low bytes, then all the high bytes.
    """

    cdef int16_t[::1] weights
    cdef float unit
    cdef size_t lookups  # Weights read for one board: eight for each tuple.
    cdef uint32_t[16][16][8 * <int>MAX_TUPLES] parts  # What a cell's symbol adds to each index.

    def __cinit__(self, str pattern, double unit, bytes marks not None, bytes values not None):
        if len(marks) != (weight_count(pattern) + 7) // 8:
            raise ValueError("there must be one mark for each weight")
        self.unit, self.weights = unit, array("h", [0]) * (8 * len(marks))
        if not scatter(marks, len(marks), values, len(values) // 2, &self.weights[0]):
            raise ValueError("there must be one value for each marked weight")
        start = 0
        for word in pattern.split():
            for image in cell_images():
                self.add_lookup([image[int(digit, 16)] for digit in word], start)
            start += weight_count(word)

    cdef add_lookup(self, list cells, uint32_t start):
        # An index has a base-3 digit for each cell's symbol % 3, and above those a base-5 digit
        # for each symbol // 3.
        cdef uint32_t fine = 1, coarse = (<object>3) ** len(cells)
        cdef int cell, symbol
        for symbol in range(SYMBOLS):
            self.parts[0][symbol][self.lookups] = start
        for cell in cells:
            for symbol in range(SYMBOLS):
                self.parts[cell][symbol][self.lookups] += symbol % 3 * fine + symbol // 3 * coarse
            fine, coarse = 3 * fine, 5 * coarse
        self.lookups += 1

    cdef void judge(self, const uint64_t *boards, int count, float *risks) noexcept nogil:
        cdef uint32_t[8 * <int>MAX_TUPLES] indices
        cdef uint8_t[16] symbols
        cdef const uint32_t *part
        cdef size_t i, cell, lookups = self.lookups
        cdef int board, total
        for board in range(count):
            find_symbols(boards[board], symbols)
            memcpy(indices, self.parts[0][symbols[0]], 4 * lookups)
            for cell in range(1, 16):
                part = self.parts[cell][symbols[cell]]
                for i in range(lookups):
                    indices[i] += part[i]
            total = 0
            for i in range(lookups):
                total += self.weights[indices[i]]
            risks[board] = max(risk_of(total * self.unit), sudden_loss(boards[board]))

    cdef float hidden_risk(self, uint64_t root) noexcept nogil:
        # Ranks hide whether the smallest large tile is a 512. If it is not, the next 512 will
        # have nothing to merge with, and will take up one more cell.
        cdef float ahead = FRESH_RISK[min(count_large(root) + 1, 7)]
        cdef int cell, exponent, lacking = 512
        if not ahead or not self.hides_risk(root):
            return 0
        for cell in range(16):
            exponent = root >> 4 * cell & 15
            if 0 < exponent < 9:
                lacking -= 1 << exponent
        # A move adds 2.2 on average.
        return ahead * exponential((self.discount - 1) * max(lacking, 0) / <float>2.2)

    cdef bint hides_risk(self, uint64_t rows) noexcept nogil:
        return not zero_nibbles(rows ^ 0x9999999999999999ULL)


cdef inline void find_symbols(uint64_t rows, uint8_t *symbols) noexcept nogil:
    cdef uint8_t[16] seen
    cdef int i, present = 0, rank = FIRST_RANKED
    for i in range(16):
        present |= 1 << (rows >> 4 * i & 15)
    for i in range(16):
        seen[i] = min(i, rank, SYMBOLS - 1)
        if i >= FIRST_RANKED:
            rank += present >> i & 1
    for i in range(16):
        symbols[i] = seen[rows >> 4 * i & 15]


cdef list cell_images():
    # Where each cell lies in each of the eight symmetries.
    numbered = Board([[2 << 4 * y + x for x in range(4)] for y in range(4)])
    return [
        [tile.bit_length() - 2 for row in board.rows for tile in row]
        for board in numbered.symmetries()
    ]


cdef bint scatter(
    const char *marks, Py_ssize_t size, const uint8_t *values, Py_ssize_t count, int16_t *weights
) noexcept nogil:
    cdef Py_ssize_t first, used = 0
    cdef uint64_t bits
    for first in range(0, size, 8):
        bits = 0
        if first + 8 <= size:
            memcpy(&bits, marks + first, 8)
        else:
            memcpy(&bits, marks + first, size - first)
        while bits:
            if used == count:
                return False
            weights[8 * first + lowest_bit(bits)] = (values[used] | values[count + used] << 8) - 128
            used += 1
            bits &= bits - 1
    return used == count
