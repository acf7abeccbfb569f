# slide2048.h for bots in Cython; the header says what each name does. Put slide2048.get_include()
# on Cython's include path and on the C compiler's, then `from slide2048 cimport ...`.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "slide2048.h" nogil:
    enum:
        SLIDE2048_API_VERSION
        SLIDE2048_UP
        SLIDE2048_RIGHT
        SLIDE2048_DOWN
        SLIDE2048_LEFT

    ctypedef struct slide2048_board:
        uint64_t rows
        uint16_t fifth

    ctypedef struct slide2048_table:
        pass

    int slide2048_exponent(slide2048_board board, int cell)
    slide2048_board slide2048_pack(const uint8_t *exponents)
    void slide2048_unpack(slide2048_board board, uint8_t *exponents)
    bint slide2048_same(slide2048_board a, slide2048_board b)
    slide2048_board slide2048_place(slide2048_board board, int cell, int exponent)
    int slide2048_count_empty(slide2048_board board)

    void slide2048_fill_table(slide2048_table *table)
    uint32_t slide2048_slide(const slide2048_table *table, slide2048_board *board, int direction)
    int slide2048_legal_moves(const slide2048_table *table, slide2048_board board)

    slide2048_board slide2048_start(uint64_t seed)
    slide2048_board slide2048_spawn(slide2048_board board, uint64_t seed, uint32_t moves)
