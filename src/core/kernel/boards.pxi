# Part of kernel.pxi: the functions on arrays of boards.


cdef inline bint is_valid(const uint8_t *board) noexcept nogil:
    return tally(board).total < packed.SUM_LIMIT


cdef Py_ssize_t first_invalid(const uint8_t *boards, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t first = 0, last, i
    cdef uint8_t top
    while first < count:
        last, top = min(first + BLOCK, count), 0
        for i in range(16 * first, 16 * last):
            top = max(top, boards[i])
        # Sixteen tiles up to 8192 are always valid, and most boards have no larger one.
        if top > 13:
            for i in range(first, last):
                if not is_valid(boards + 16 * i):
                    return i
        first = last
    return -1


cdef inline vec slide_all(
    const vec *cells, int wall, int along, int across, vec *merged, uint8_t *after
) noexcept nogil:
    # Slides every board the same way, to every fourth board of `after`. Returns 1 where it moved.
    cdef vec[16] slid
    cdef mask moved = lanewise.slide_toward(cells, wall, along, across, slid, merged)
    cdef int i
    lanewise.transpose_bytes(slid)
    for i in range(16):
        store_groups(after + 4 * i * WIDTH, 64, slid[i])
    return keep(moved, splat(1))


cdef void slide_four_ways(
    const uint8_t *boards, uint8_t *after, int32_t *points, uint8_t *legal
) noexcept nogil:
    cdef vec[16] cells
    cdef vec[8] merged
    cdef vec[4] moved, columns, rows
    cdef vec column, row
    cdef int k
    lanewise.load_boards(boards, cells)
    # Opposite moves make the same merges, so their points are counted once.
    moved[0] = slide_all(cells, 0, 4, 1, merged, after)
    moved[2] = slide_all(cells, 12, -4, 1, merged, after + 32)
    merge_points(merged, columns)
    moved[1] = slide_all(cells, 3, -1, 4, merged, after + 16)
    moved[3] = slide_all(cells, 0, 1, 4, merged, after + 48)
    merge_points(merged, rows)
    for k in range(8):
        if k % 2:
            column = zip_high32(columns[k // 2], columns[k // 2])
            row = zip_high32(rows[k // 2], rows[k // 2])
        else:
            column = zip_low32(columns[k // 2], columns[k // 2])
            row = zip_low32(rows[k // 2], rows[k // 2])
        store(points + k * (WIDTH // 2), zip_low32(column, row))
        store(points + k * (WIDTH // 2) + WIDTH // 4, zip_high32(column, row))
    lanewise.join_bytes(moved)
    lanewise.store_words(legal, moved)


cdef void afterstates(
    const uint8_t *boards, Py_ssize_t count, uint8_t *after, int32_t *points, uint8_t *legal
) noexcept nogil:
    cdef Py_ssize_t rest = count % WIDTH, whole = count - rest, i, at
    for i in range(count // WIDTH):
        at = i * WIDTH
        slide_four_ways(boards + 16 * at, after + 64 * at, points + 4 * at, legal + 4 * at)

    # The caller's arrays have no room for a whole vector after the last boards.
    cdef uint8_t[16 * <int>BLOCK] given
    cdef uint8_t[64 * <int>BLOCK] slid
    cdef int32_t[4 * <int>BLOCK] scored
    cdef uint8_t[4 * <int>BLOCK] moved
    if rest:
        memset(given, 0, sizeof(given))
        memcpy(given, boards + 16 * whole, 16 * rest)
        slide_four_ways(given, slid, scored, moved)
        memcpy(after + 64 * whole, slid, 64 * rest)
        memcpy(points + 4 * whole, scored, 16 * rest)
        memcpy(legal + 4 * whole, moved, 4 * rest)


cdef inline void spawn_vector(
    const uint8_t *boards, const vec *counters, vec salt, uint8_t *after
) noexcept nogil:
    cdef vec[16] cells
    cdef vec[4] draws
    cdef int k
    for k in range(4):
        draws[k] = lanewise.draw(counters[k], salt)
    lanewise.load_boards(boards, cells)
    lanewise.spawn(cells, draws, nonzero(splat(1)))
    lanewise.store_boards(after, cells)


cdef void spawn(
    const uint8_t *boards, Py_ssize_t count, uint64_t key, uint8_t *after
) noexcept nogil:
    cdef Py_ssize_t rest = count % WIDTH, whole = count - rest, i
    cdef uint32_t[<int>BLOCK] firsts
    cdef vec[4] counters
    cdef vec salt = splat32(key >> 32)
    cdef int k
    for i in range(WIDTH):
        firsts[i] = stream.counter_of(key, i)
    lanewise.load_words(firsts, counters)
    for i in range(count // WIDTH):
        spawn_vector(boards + 16 * WIDTH * i, counters, salt, after + 16 * WIDTH * i)
        for k in range(4):
            counters[k] = add32(counters[k], splat32(<uint32_t>WIDTH * stream.STRIDE))

    cdef uint8_t[16 * <int>BLOCK] last
    if rest:
        memset(last, 0, sizeof(last))
        memcpy(last, boards + 16 * whole, 16 * rest)
        spawn_vector(last, counters, salt, last)
        memcpy(after + 16 * whole, last, 16 * rest)


cdef void spawns(
    const uint8_t *boards, Py_ssize_t count, uint8_t *after, double *odds
) noexcept nogil:
    cdef uint8_t[16] board
    cdef Py_ssize_t i, cell, at
    cdef int empty
    cdef double two, four
    for i in range(count):
        memcpy(board, boards + 16 * i, 16)
        empty = 0
        for cell in range(16):
            empty += board[cell] == 0
        two, four = 0.9 / max(empty, 1), 0.1 / max(empty, 1)
        for cell in range(16):
            at, empty = 32 * i + 2 * cell, board[cell] == 0
            memcpy(after + 16 * at, board, 16)
            memcpy(after + 16 * at + 16, board, 16)
            after[16 * at + cell] = board[cell] + empty
            after[16 * at + 16 + cell] = board[cell] + 2 * empty
            odds[at], odds[at + 1] = two * empty, four * empty


cdef enum:
    PLANES_SIZE = 16 * (packed.TOP_EXPONENT + 1)  # The items of one board's planes.


cdef void mark_bytes(const uint8_t *boards, Py_ssize_t count, uint8_t *planes) noexcept nogil:
    # Compares a board with several exponents at once. The last vec may overlap the one before.
    cdef uint8_t[<int>PLANES_SIZE] exponents
    cdef Py_ssize_t i, part, at
    cdef vec board
    for at in range(<int>PLANES_SIZE):
        exponents[at] = at // 16
    for i in range(count):
        board = load_repeated(boards + 16 * i)
        for part in range((PLANES_SIZE + WIDTH - 1) // WIDTH):
            at = min(part * WIDTH, <Py_ssize_t>PLANES_SIZE - WIDTH)
            store(planes + at, keep(equal(board, load(exponents + at)), splat(1)))
        planes += PLANES_SIZE


cdef inline void mark_cells(
    const uint8_t *boards, Py_ssize_t count, unsigned_t *planes, const void *one
) noexcept nogil:
    cdef Py_ssize_t size = PLANES_SIZE * sizeof(unsigned_t), i, cell
    cdef unsigned_t mark = (<const unsigned_t *>one)[0]
    for i in range(count):
        for cell in range(size // WIDTH):
            store(<uint8_t *>planes + cell * WIDTH, splat(0))
        store(<uint8_t *>planes + size - WIDTH, splat(0))
        for cell in range(16):
            # Another thread may have changed the boards since they were checked.
            planes[16 * min(boards[16 * i + cell], <int>packed.TOP_EXPONENT) + cell] = mark
        planes += PLANES_SIZE


cdef void one_hot(
    const uint8_t *boards, Py_ssize_t count, void *planes, const void *one, Py_ssize_t size
) noexcept nogil:
    if size == 1:
        mark_bytes(boards, count, <uint8_t *>planes)
    elif size == 2:
        mark_cells(boards, count, <uint16_t *>planes, one)
    elif size == 4:
        mark_cells(boards, count, <uint32_t *>planes, one)
    else:
        mark_cells(boards, count, <uint64_t *>planes, one)
