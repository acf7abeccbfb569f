# What a kernel offers. kernel.pxi is its one source, built once for each instruction set.
#
# Here a board is 16 bytes, the exponents row by row, so every tile up to 131072 takes the same
# path. Boards must be valid.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

cdef enum:
    BLOCK = 64  # The widest kernel's lanes.

# Games side by side. Every array has room for `count` rounded up to a whole BLOCK.
ctypedef struct Lanes:
    Py_ssize_t count
    bint auto_reset
    uint8_t *boards
    uint8_t *legal  # Four bytes a lane, by direction.
    uint8_t *done
    int32_t *rewards
    int32_t *scores
    uint64_t *seeds
    uint32_t *counters  # counter_of(key, n) for the next draw n.
    uint32_t *salts  # The key's high half.
    uint8_t *final_boards
    int32_t *final_scores

# Where finished games go, one entry each.
ctypedef struct Outcomes:
    int32_t *scores
    int32_t *max_tiles
    int32_t *moves

ctypedef struct Kernel:
    # Copies integers of 1, 2, 4 or 8 bytes to bytes, and returns whether all are 0 to 3.
    bint (*read_actions)(
        const void *source, Py_ssize_t size, Py_ssize_t count, uint8_t *actions
    ) noexcept nogil
    # Starts a game in one lane, from `board`, or from a deal if that is NULL.
    void (*start)(Lanes *lanes, Py_ssize_t lane, uint64_t seed, const uint8_t *board) noexcept nogil
    # Plays one action in every lane. `actions` is padded like the lanes.
    void (*step)(Lanes *lanes, const uint8_t *actions) noexcept nogil
    # Plays a game of the random policy for each seed, from `board` as above.
    void (*play_random)(
        const uint64_t *seeds, Py_ssize_t count, const uint8_t *board, Outcomes outcomes
    ) noexcept nogil
    # For each board and direction: the board after the slide, its points, and if it is legal.
    void (*afterstates)(
        const uint8_t *boards, Py_ssize_t count, uint8_t *after, int32_t *points, uint8_t *legal
    ) noexcept nogil
    # For each board, cell and new tile: the board after that spawn, and its probability.
    void (*spawns)(
        const uint8_t *boards, Py_ssize_t count, uint8_t *after, double *odds
    ) noexcept nogil
    # For each board and exponent: a plane that marks the cells which hold it.
    void (*one_hot)(const uint8_t *boards, Py_ssize_t count, uint8_t *planes) noexcept nogil
