"""The slide-and-merge rule, cell by cell, and the row tables built from it."""

from libc.stdint cimport uint8_t, uint32_t

# By direction: the cell at the wall in the first line, the step away from the wall, and the
# step to the next line.
cdef int[4] FIRST = [0, 3, 12, 0]
cdef int[4] ALONG = [4, -1, -4, 1]
cdef int[4] ACROSS = [1, 4, 1, 4]


cdef inline uint32_t slide_line(
    const uint8_t *before, uint8_t *after, uint8_t *targets, int wall, int along
) noexcept nogil:
    # `after` starts empty.
    cdef int i, cell, free = wall
    cdef int waiting = 0  # The last tile placed, unless it has merged already.
    cdef uint32_t points = 0
    for i in range(4):
        cell = wall + i * along
        if before[cell] == 0:
            continue
        if before[cell] == waiting:
            after[free - along] = waiting + 1
            points += 2U << waiting
            waiting = 0
        else:
            after[free] = waiting = before[cell]
            free += along
        targets[cell] = free - along
    return points


cdef uint32_t slide_cells(Packed *board, int direction, uint8_t *targets) noexcept nogil:
    cdef uint8_t[16] before, after, unwanted
    cdef uint32_t points = 0
    cdef int line
    unpack(board[0], before)
    unpack(Packed(0, 0), after)
    if targets == NULL:
        targets = unwanted
    for line in range(4):
        points += slide_line(
            before, after, targets, FIRST[direction] + line * ACROSS[direction], ALONG[direction]
        )
    board[0] = pack(after)
    return points


cdef void fill_table(uint32_t *table, int direction) noexcept nogil:
    cdef uint8_t[4] before, after, targets
    cdef uint32_t row, entry
    cdef int i
    for row in range(65536):
        for i in range(4):
            before[i] = row >> 4 * i & 15
            after[i] = 0
        entry = slide_line(before, after, targets, FIRST[direction], ALONG[direction]) // 4 << 16
        for i in range(4):
            entry |= (after[i] & 15) << 4 * i
        table[row] = entry


fill_table(SLID_ROWS[0], LEFT)
fill_table(SLID_ROWS[1], RIGHT)
