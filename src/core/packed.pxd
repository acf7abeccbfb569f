# The packed board and the rules on it.
#
# A cell holds its tile's exponent: 0 for empty, 1 for a 2, up to 17 for 131072. Cells are
# numbered 0 to 15, row by row. The low four bits of each lie in four uint16 rows, which share
# one word so that a move works on all of them at once. Bit i of `fifth` is cell i's fifth bit.
#
#   bit    63        48 47        32 31        16 15         0
#   rows  | 15 14 13 12 | 11 10  9  8 |  7  6  5  4 |  3  2  1  0 |
#              row 3         row 2         row 1      row 0 (top)
#
# Every function here expects a valid board: its tiles sum to less than SUM_LIMIT. No move or
# spawn leads out of that set, so exponents stay below 18 and points fit in 18 bits.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from .stream cimport draw, is_four, scale

ctypedef struct Packed:
    uint64_t rows
    uint16_t fifth

cdef enum:
    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3

cdef enum:
    WIN_EXPONENT = 11
    TOP_EXPONENT = 17
    SUM_LIMIT = 1 << 18

# SLID_ROWS[0][row] slides a row toward its first cell, and SLID_ROWS[1][row] toward its last.
# The low half is the new row, the high half its points / 4. Where two 32768s would merge, the
# row is of no use and the points are at least FIFTH_BIT_POINTS.
cdef uint32_t SLID_ROWS[2][65536]
cdef enum:
    FIFTH_BIT_POINTS = 1 << 16

# The general move, exact for every tile. Returns its points. `targets`, unless NULL, receives
# for each occupied cell the cell that its tile went to.
cdef uint32_t slide_cells(Packed *board, int direction, uint8_t *targets) noexcept nogil


cdef inline int exponent_at(Packed board, int cell) noexcept nogil:
    return <int>(board.rows >> 4 * cell & 15) | (board.fifth >> cell & 1) << 4


cdef inline uint32_t tile_at(Packed board, int cell) noexcept nogil:
    return (1U << exponent_at(board, cell)) & ~1U


cdef inline Packed pack(const uint8_t *exponents) noexcept nogil:
    cdef Packed board = Packed(0, 0)
    cdef int cell
    for cell in range(16):
        board.rows |= <uint64_t>(exponents[cell] & 15) << 4 * cell
        board.fifth |= (exponents[cell] >> 4 & 1) << cell
    return board


cdef inline void unpack(Packed board, uint8_t *exponents) noexcept nogil:
    cdef int cell
    for cell in range(16):
        exponents[cell] = exponent_at(board, cell)


cdef inline bint same(Packed a, Packed b) noexcept nogil:
    return a.rows == b.rows and a.fifth == b.fifth


cdef inline int top_exponent(Packed board) noexcept nogil:
    cdef int cell, top = 0
    for cell in range(16):
        top = max(top, exponent_at(board, cell))
    return top


cdef inline uint64_t transpose(uint64_t rows) noexcept nogil:
    # Swaps across the diagonal within each 2x2 block, then swaps the two off-diagonal blocks.
    cdef uint64_t moved = (rows ^ (rows >> 12)) & 0x0000F0F00000F0F0ULL
    rows ^= moved | (moved << 12)
    moved = (rows ^ (rows >> 24)) & 0x00000000FF00FF00ULL
    return rows ^ (moved | (moved << 24))


cdef inline uint64_t slide_rows(uint64_t rows, bint backward, uint32_t *points) noexcept nogil:
    # Slides left, or right if `backward`. The result is exact if points < FIFTH_BIT_POINTS.
    cdef const uint32_t *table = SLID_ROWS[backward]
    cdef uint64_t a = table[<uint16_t>rows], b = table[<uint16_t>(rows >> 16)]
    cdef uint64_t c = table[<uint16_t>(rows >> 32)], d = table[rows >> 48]
    points[0] = <uint32_t>((a >> 16) + (b >> 16) + (c >> 16) + (d >> 16)) * 4
    return (a & 0xFFFF) | (b & 0xFFFF) << 16 | (c & 0xFFFF) << 32 | d << 48


cdef inline uint32_t slide(Packed *board, int direction) noexcept nogil:
    # Plays the slide and merges of a move, and returns its points. Masks stand in for branches
    # on the direction, which a CPU cannot predict.
    cdef uint64_t vertical = <uint64_t>(direction & 1) - 1
    cdef uint64_t rows = board.rows
    cdef uint32_t points
    rows ^= (rows ^ transpose(rows)) & vertical
    rows = slide_rows(rows, (direction ^ (direction >> 1)) & 1, &points)
    if board.fifth or points >= FIFTH_BIT_POINTS:
        return slide_cells(board, direction, NULL)
    board.rows = rows ^ ((rows ^ transpose(rows)) & vertical)
    return points


cdef inline int legal_bits(Packed board) noexcept nogil:
    # Bit d is set if direction d changes the board.
    cdef Packed after
    cdef int direction, bits = 0
    for direction in range(4):
        after = board
        slide(&after, direction)
        bits |= (not same(after, board)) << direction
    return bits


cdef inline uint64_t zero_nibbles(uint64_t word) noexcept nogil:
    # The lowest bit of each nibble that is zero.
    word |= word >> 1
    return ~(word | word >> 2) & 0x1111111111111111ULL


cdef inline uint64_t empty_cells(Packed board) noexcept nogil:
    # The lowest bit of each empty cell's nibble. A 65536 has a zero nibble too.
    cdef uint64_t cells = zero_nibbles(board.rows)
    cdef int cell
    if board.fifth:
        for cell in range(16):
            cells &= ~(<uint64_t>(board.fifth >> cell & 1) << 4 * cell)
    return cells


cdef inline uint32_t count_cells(uint64_t cells) noexcept nogil:
    # The last cell is added apart, because a nibble cannot hold sixteen.
    return <uint32_t>((cells * 0x1111111111111110ULL >> 60) + (cells >> 60))


cdef inline bint is_over(Packed board) noexcept nogil:
    return not empty_cells(board) and not legal_bits(board)


cdef inline Packed spawn(Packed board, uint32_t x) noexcept nogil:
    # Adds the tile that draw x stands for. The board has an empty cell.
    cdef uint64_t cells = empty_cells(board)
    cdef uint32_t choice = scale(x, count_cells(cells))
    # The product gives each nibble the number of empty cells before it.
    cdef uint64_t ranks = cells * 0x1111111111111110ULL
    cells &= zero_nibbles(ranks ^ (choice >> 28) * 0x1111111111111111ULL)
    board.rows |= cells << is_four(choice)
    return board


cdef inline Packed deal(uint64_t key) noexcept nogil:
    return spawn(spawn(Packed(0, 0), draw(key, 0)), draw(key, 1))
