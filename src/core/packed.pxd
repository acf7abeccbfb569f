# The packed board and the rules on it, under short names and with the package's one row table.
# slide2048.h is their source: it draws the board's bits, and says what each function does.
#
# Every function here expects a valid board: its tiles sum to less than SUM_LIMIT.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "slide2048.h" nogil:
    ctypedef struct Packed "slide2048_board":
        uint64_t rows
        uint16_t fifth

    ctypedef struct RowTable "slide2048_table":
        pass

    enum:
        FIFTH_BIT_POINTS "SLIDE2048_FIFTH_BIT_POINTS_"

    int exponent_at "slide2048_exponent"(Packed board, int cell)
    Packed pack "slide2048_pack"(const uint8_t *exponents)
    void unpack "slide2048_unpack"(Packed board, uint8_t *exponents)
    bint same "slide2048_same"(Packed a, Packed b)
    uint64_t transpose "slide2048_transpose_"(uint64_t rows)
    uint64_t zero_nibbles "slide2048_zero_nibbles_"(uint64_t word)
    uint64_t empty_cells "slide2048_empty_cells_"(Packed board)
    uint32_t count_cells "slide2048_count_cells_"(uint64_t cells)
    Packed spawn "slide2048_add_tile_"(Packed board, uint32_t draw)
    Packed deal "slide2048_deal_"(uint64_t key)
    # `targets`, unless NULL, receives for each occupied cell the cell that its tile went to.
    uint32_t slide_cells "slide2048_slide_cells_"(Packed *board, int direction, uint8_t *targets)

    void slide2048_fill_table(RowTable *table)
    uint64_t slide2048_slide_rows_(RowTable *table, uint64_t rows, bint backward, uint32_t *points)
    uint32_t slide2048_slide(RowTable *table, Packed *board, int direction)
    int slide2048_legal_moves(RowTable *table, Packed board)

cdef enum:
    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3

cdef enum:
    WIN_EXPONENT = 11
    TOP_EXPONENT = 17
    SUM_LIMIT = 1 << 18

cdef uint32_t SLID_ROWS[2][65536]  # A RowTable, which packed.pyx fills.


cdef inline uint64_t slide_rows(uint64_t rows, bint backward, uint32_t *points) noexcept nogil:
    return slide2048_slide_rows_(<RowTable *>SLID_ROWS, rows, backward, points)


cdef inline uint32_t slide(Packed *board, int direction) noexcept nogil:
    return slide2048_slide(<RowTable *>SLID_ROWS, board, direction)


cdef inline int legal_bits(Packed board) noexcept nogil:
    return slide2048_legal_moves(<RowTable *>SLID_ROWS, board)


cdef inline bint is_over(Packed board) noexcept nogil:
    if board.fifth:
        return not empty_cells(board) and not legal_bits(board)
    # Gaps and equal neighbours in one test, as a CPU cannot predict whether the board is full.
    cdef uint64_t rows = board.rows
    cdef uint64_t beside = zero_nibbles(rows ^ rows >> 4) & 0x0111011101110111ULL
    return not (zero_nibbles(rows) | beside | zero_nibbles(rows ^ rows >> 16))


cdef inline uint32_t tile_at(Packed board, int cell) noexcept nogil:
    return (1U << exponent_at(board, cell)) & ~1U


cdef inline int top_exponent(Packed board) noexcept nogil:
    cdef int cell, top = 0
    for cell in range(16):
        top = max(top, exponent_at(board, cell))
    return top
