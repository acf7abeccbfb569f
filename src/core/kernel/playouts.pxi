# Part of kernel.pxi: whole games of the random policy.

cdef enum:
    BURST = 8  # Random moves played between looks for ended games.

# Random play counts no points as it goes. A tile 2^e made of 2s alone has earned (e - 1) * 2^e,
# and each spawned 4 takes 4 off that; the tiles' sum and the move count tell how many there were.
ctypedef struct Tally:
    int32_t total, earned

cdef Tally[256] TALLIES  # Of one cell. A byte that is no exponent has too large a tile.


cdef void fill_tallies() noexcept nogil:
    cdef int32_t byte, exponent
    for byte in range(1, 256):
        exponent = min(byte, <int>packed.TOP_EXPONENT + 1)
        TALLIES[byte] = Tally(1 << exponent, (exponent - 1) << exponent)


cdef inline Tally tally(const uint8_t *board) noexcept nogil:
    # Both fields are summed in one word. Neither carries.
    cdef uint64_t one, both = 0
    cdef Tally sums
    cdef int cell
    for cell in range(16):
        memcpy(&one, &TALLIES[board[cell]], 8)
        both += one
    memcpy(&sums, &both, 8)
    return sums


ctypedef struct Table:
    # WIDTH random games in progress. A lane with no game has an empty board.
    uint8_t[16 * <int>BLOCK] boards
    uint32_t[<int>BLOCK] counters, salts
    uint8_t[<int>BLOCK] allowed, moved, done  # In one burst.
    int32_t[<int>BLOCK] moves
    Py_ssize_t[<int>BLOCK] games
    Tally[<int>BLOCK] starts


cdef inline void play_burst(Table *table, bint limited, int last_exponent) noexcept nogil:
    # If `limited`, a game stands still after its allowed moves, or with a tile of that exponent.
    cdef vec[16] cells, before
    cdef vec[8] merged
    cdef vec[4] counters, salts, draws, legal
    cdef vec moves = splat(0), allowed = bytes_in(load(table.allowed)), halted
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
        if limited:
            halted = keep(equal(moves, allowed), splat(128))
            for k in range(16):
                before[k] = cells[k]
                halted = bit_or(halted, add(cells[k], splat(128 - last_exponent)))
            for k in range(4):
                legal[k] = clear(nonzero(bit_and(halted, splat(128))), legal[k])
        moved = nonzero(bit_or(bit_or(legal[0], legal[1]), bit_or(legal[2], legal[3])))
        lanewise.slide(cells, lanewise.random_directions(legal, draws), merged)
        if limited:
            for k in range(16):
                cells[k] = pick(moved, cells[k], before[k])
        lanewise.spawn(cells, draws, moved)
        moves = bump(moved, moves)
    store(table.moved, bytes_out(moves))
    store(table.done, bytes_out(keep(lanewise.stuck(legal), splat(1))))
    lanewise.store_words(table.counters, counters)
    lanewise.store_boards(table.boards, cells)


cdef inline void seat(Table *table, int lane, const Games *games, Py_ssize_t game) noexcept nogil:
    cdef uint64_t key = stream.key_of(games.seeds[game])
    if games.boards == NULL:
        deal(key, table.boards + 16 * lane)
    else:
        memcpy(table.boards + 16 * lane, games.boards + games.stride * game, 16)
    table.counters[lane] = stream.counter_of(key, stream.DEALT)
    table.salts[lane] = key >> 32
    table.moves[lane] = 0
    table.games[lane] = game
    table.starts[lane] = tally(table.boards + 16 * lane)


cdef inline void settle(Table *table, int lane, Outcomes outcomes) noexcept nogil:
    cdef Tally first = table.starts[lane], last = tally(table.boards + 16 * lane)
    cdef int32_t fours = (last.total - first.total) // 2 - table.moves[lane]
    cdef Py_ssize_t game = table.games[lane], cell
    cdef uint8_t top = 0
    for cell in range(16):
        top = max(top, table.boards[16 * lane + cell])
    outcomes.scores[game] = last.earned - first.earned - 4 * fours
    outcomes.max_tiles[game] = TALLIES[top].total
    outcomes.moves[game] = table.moves[lane]
    table.games[lane] = -1


cdef void play_random(Games games, Outcomes outcomes) noexcept nogil:
    cdef Table table
    cdef uint16_t[<int>BLOCK + 1] ended
    cdef Py_ssize_t begun = 0, finished = 0, i
    cdef int lane, last_exponent = 0
    while 1LL << last_exponent < games.until:
        last_exponent += 1
    memset(&table, 0, sizeof(table))
    for lane in range(WIDTH):
        table.games[lane] = -1
        table.done[lane] = True
    while True:
        for i in range(list_flagged(table.done, WIDTH, ended)):
            lane = ended[i]
            if table.games[lane] >= 0:
                settle(&table, lane, outcomes)
                finished += 1
            if begun < games.count:
                seat(&table, lane, &games, begun)
                begun += 1
        if finished == games.count:
            return
        if games.until == games.max_moves == NO_LIMIT:
            play_burst(&table, False, 0)
        else:
            for lane in range(WIDTH):
                table.allowed[lane] = min(games.max_moves - table.moves[lane], <int>BURST)
            play_burst(&table, True, last_exponent)
        for lane in range(WIDTH):
            table.moves[lane] += table.moved[lane]
