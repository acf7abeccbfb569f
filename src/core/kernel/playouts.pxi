# Part of kernel.pxi: whole games of the random policy.

cdef enum:
    BURST = 8  # Random moves played between looks for ended games.

# Random play counts no points as it goes. A tile 2^e made of 2s alone has earned (e - 1) * 2^e,
# and each spawned 4 takes 4 off that; the tiles' sum and the move count tell how many there were.
ctypedef struct Tally:
    int32_t total, earned, top


cdef inline Tally tally(const uint8_t *board) noexcept nogil:
    cdef Tally sums = Tally(0, 0, 0)
    cdef int32_t cell, tile
    for cell in range(16):
        tile = (1 << board[cell]) & ~1
        sums.total += tile
        sums.earned += (board[cell] - 1) * tile
        sums.top = max(sums.top, tile)
    return sums


ctypedef struct Table:
    # WIDTH random games in progress. A lane with no game has an empty board.
    uint8_t[16 * <int>BLOCK] boards
    uint32_t[<int>BLOCK] counters, salts
    uint8_t[<int>BLOCK] moved, done
    int32_t[<int>BLOCK] moves
    Py_ssize_t[<int>BLOCK] games
    Tally[<int>BLOCK] starts


cdef inline void play_burst(Table *table) noexcept nogil:
    cdef vec[16] cells
    cdef vec[8] merged
    cdef vec[4] counters, salts, draws, legal
    cdef vec moves = splat(0)
    cdef mask moved
    cdef int k
    lanewise.load_boards(table.boards, cells)
    lanewise.load_words(table.counters, counters)
    lanewise.load_words(table.salts, salts)
    for _ in range(<int>BURST):
        for k in range(4):
            draws[k] = lanewise.draw(counters[k], salts[k])
            # A lane either moves or is over for good, so its counter need not wait.
            counters[k] = add32(counters[k], splat32(stream.STRIDE))
        lanewise.legal_moves(cells, legal)
        moved = lanewise.slide(cells, lanewise.random_directions(legal, draws), merged)
        lanewise.spawn(cells, draws, moved)
        moves = bump(moved, moves)
    store(table.moved, bytes_out(moves))
    store(table.done, bytes_out(keep(lanewise.stuck(legal), splat(1))))
    lanewise.store_words(table.counters, counters)
    lanewise.store_boards(table.boards, cells)


cdef inline void seat(Table *table, int lane, uint64_t seed, const uint8_t *board) noexcept nogil:
    cdef uint64_t key = stream.key_of(seed)
    if board == NULL:
        deal(key, table.boards + 16 * lane)
    else:
        memcpy(table.boards + 16 * lane, board, 16)
    table.counters[lane] = stream.counter_of(key, stream.DEALT)
    table.salts[lane] = key >> 32
    table.moves[lane] = 0
    table.starts[lane] = tally(table.boards + 16 * lane)


cdef inline void settle(const Table *table, int lane, Outcomes outcomes) noexcept nogil:
    cdef Tally first = table.starts[lane], last = tally(table.boards + 16 * lane)
    cdef int32_t fours = (last.total - first.total) // 2 - table.moves[lane]
    cdef Py_ssize_t game = table.games[lane]
    outcomes.scores[game] = last.earned - first.earned - 4 * fours
    outcomes.max_tiles[game] = last.top
    outcomes.moves[game] = table.moves[lane]


cdef void play_random(
    const uint64_t *seeds, Py_ssize_t count, const uint8_t *board, Outcomes outcomes
) noexcept nogil:
    cdef Table table
    cdef uint16_t[<int>BLOCK + 1] ended
    cdef Py_ssize_t begun = 0, finished = 0, i
    cdef int lane
    memset(&table, 0, sizeof(table))
    for lane in range(WIDTH):
        table.games[lane] = -1
        table.done[lane] = True
    while True:
        for i in range(list_flagged(table.done, WIDTH, ended)):
            lane = ended[i]
            if table.games[lane] >= 0:
                settle(&table, lane, outcomes)
                table.games[lane] = -1
                finished += 1
            if begun < count:
                seat(&table, lane, seeds[begun], board)
                table.games[lane] = begun
                begun += 1
        if finished == count:
            return
        play_burst(&table)
        for lane in range(WIDTH):
            table.moves[lane] += table.moved[lane]
