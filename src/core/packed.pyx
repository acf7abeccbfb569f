"""The row table that every module shares, and the rules as C functions for Numba to call."""

from libc.stdint cimport uint32_t, uint64_t, uintptr_t

from .stream cimport DEALT, draw, key_of

slide2048_fill_table(<RowTable *>SLID_ROWS)


# Compilers differ on how a struct is passed, so a board goes in as two words. A function that
# gives more than its rows puts the rest in `extra`: the fifth bits, and above them the points.
cdef uint64_t slide_words(uint64_t rows, uint64_t fifth, int way, uint64_t *extra) noexcept nogil:
    cdef Packed board = Packed(rows, fifth)
    cdef uint64_t points = slide(&board, way & 3)
    extra[0] = points << 16 | board.fifth
    return board.rows


cdef int legal_words(uint64_t rows, uint64_t fifth) noexcept nogil:
    return legal_bits(Packed(rows, fifth))


cdef uint64_t start_words(uint64_t seed) noexcept nogil:
    return deal(key_of(seed)).rows


cdef uint64_t spawn_words(
    uint64_t rows, uint64_t fifth, uint64_t seed, uint32_t moves
) noexcept nogil:
    return spawn(Packed(rows, fifth), draw(key_of(seed), moves + DEALT)).rows


ADDRESSES = {
    "slide": <uintptr_t>&slide_words,
    "legal_moves": <uintptr_t>&legal_words,
    "start": <uintptr_t>&start_words,
    "spawn": <uintptr_t>&spawn_words,
}
