"""The shape of an n-tuple network, and where a board's weights lie in it."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport uint8_t, uint32_t

from ...core.board import Board
from ...errors import InputError

cdef int MAX_CELLS = 6
cdef int SYMBOLS = 15  # A seventh large tile is so rare that it shares the sixth one's weights.
cdef str HEX = "0123456789abcdef"


@cython.final
cdef class Tuples:
    """A pattern such as "012345 4567": each word is a tuple of cells, in hexadecimal."""

    def __cinit__(self, str pattern not None):
        self.tables = dict.fromkeys(read_pattern(pattern))
        self.lookups = 8 * len(self.tables)
        self.distant = 8 * sum([len(cells) > 4 for cells in self.tables])
        self.parts = <uint32_t *>PyMem_Calloc(8 * 256 * self.lookups, sizeof(uint32_t))
        if self.parts == NULL:
            raise MemoryError
        fill_ranks(self)
        images = cell_images()
        for number, cells in enumerate(self.tables):
            for turn, image in enumerate(images):
                add_parts(self, 8 * number + turn, [image[cell] for cell in cells])
            self.tables[cells] = slice(self.size, self.size + (<object>SYMBOLS) ** len(cells))
            self.size = self.tables[cells].stop

    def __dealloc__(self):
        PyMem_Free(self.parts)

    def __str__(self):
        return " ".join(["".join([HEX[cell] for cell in cells]) for cells in self.tables])


cdef void fill_ranks(Tuples tuples) noexcept:
    cdef uint8_t[16] seen
    cdef int large, exponent, rank, byte
    for large in range(256):
        tuples.large[large] = (1 << (large & 15) | 1 << (large >> 4)) >> FIRST_RANKED
        rank = FIRST_RANKED
        for exponent in range(16):
            seen[exponent] = min(exponent, rank)
            rank += large << FIRST_RANKED >> exponent & 1
        for byte in range(256):
            tuples.ranked[large][byte] = seen[byte & 15] | seen[byte >> 4] << 4


cdef void add_parts(Tuples tuples, int lookup, list cells):
    # An index has a base-3 digit for each cell's exponent % 3, and above those a base-5 digit for
    # each exponent // 3. Similar boards then share cache lines and pages.
    cdef uint32_t *parts = tuples.parts + lookup
    cdef uint32_t fine = 1, coarse = (<object>3) ** len(cells)
    cdef int cell, byte, exponent
    for byte in range(256):
        parts[byte * tuples.lookups] = tuples.size
    for cell in cells:
        for byte in range(256):
            exponent = min(byte >> 4 * (cell % 2) & 15, SYMBOLS - 1)
            parts[(256 * (cell // 2) + byte) * tuples.lookups] += (
                exponent % 3 * fine + exponent // 3 * coarse
            )
        fine, coarse = 3 * fine, 5 * coarse


cdef list cell_images():
    # Where each cell lies in each of the eight symmetries.
    numbered = Board([[2 << 4 * y + x for x in range(4)] for y in range(4)])
    return [
        [tile.bit_length() - 2 for row in board.rows for tile in row]
        for board in numbered.symmetries()
    ]


cdef tuple read_pattern(str pattern):
    words = sorted(pattern.lower().replace(",", " ").split(), key=len, reverse=True)
    if not 1 <= len(words) <= MAX_LOOKUPS // 8:
        raise InputError(f"a pattern has 1 to {MAX_LOOKUPS // 8} tuples, not {len(words)}")
    for word in words:
        if len(word) > MAX_CELLS or len(set(word) & set(HEX)) != len(word):
            raise InputError(
                f"{word[:20]!r} is not a tuple: give up to {MAX_CELLS} different cells, each 0 to f"
            )
        if words.count(word) > 1:
            raise InputError(f"the tuple {word} is given twice")
    return tuple([tuple([HEX.index(digit) for digit in word]) for word in words])
