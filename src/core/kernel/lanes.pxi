# Part of kernel.pxi: starting and stepping the games of a Batch.

cdef enum:
    RUN = 2048  # Lanes stepped before their ended games are seen to, while they are in the cache.


cdef inline bint to_bytes(
    const unsigned_t *source, Py_ssize_t count, uint8_t *target
) noexcept nogil:
    # A negative number has high bits too, so one test serves signed and unsigned.
    cdef unsigned_t seen = 0
    cdef Py_ssize_t i
    for i in range(count):
        seen |= source[i]
        target[i] = <uint8_t>source[i]
    return seen < 4


cdef bint read_actions(
    const void *source, Py_ssize_t size, Py_ssize_t count, uint8_t *actions
) noexcept nogil:
    if size == 1:
        return to_bytes(<const uint8_t *>source, count, actions)
    if size == 2:
        return to_bytes(<const uint16_t *>source, count, actions)
    if size == 4:
        return to_bytes(<const uint32_t *>source, count, actions)
    return to_bytes(<const uint64_t *>source, count, actions)


cdef inline int deal(uint64_t key, uint8_t *board) noexcept nogil:
    # packed.deal, written straight into bytes. Returns the legal moves as bits.
    cdef uint32_t a = stream.scale(stream.draw(key, 0), 16)
    cdef uint32_t b = stream.scale(stream.draw(key, 1), 15)
    cdef int first = a >> 28, second = (b >> 28) + (b >> 28 >= a >> 28)
    cdef int first_tile = 1 + stream.is_four(a), second_tile = 1 + stream.is_four(b)
    memset(board, 0, 16)
    board[first], board[second] = first_tile, second_tile
    return OPENING_MOVES[first_tile == second_tile][first][second]


# The legal moves of a board of two tiles, by whether they are equal and by their cells.
cdef uint8_t[2][16][16] OPENING_MOVES


cdef void fill_opening_moves() noexcept nogil:
    cdef int alike, first, second
    for alike in range(2):
        for first in range(16):
            for second in range(16):
                OPENING_MOVES[alike][first][second] = packed.legal_bits(
                    packed.Packed(1ULL << 4 * first | (2ULL - alike) << 4 * second, 0)
                )


cdef inline uint64_t begin(const Lanes *lanes, Py_ssize_t lane, uint64_t seed) noexcept nogil:
    # Sets all of a new game but its board and legal moves, and returns its key.
    cdef uint64_t key = stream.key_of(seed)
    lanes.seeds[lane] = seed
    lanes.origins[lane] = stream.counter_of(key, stream.DEALT)
    lanes.salts[lane] = key >> 32
    lanes.scores[lane] = lanes.moves[lane] = lanes.stalls[lane] = 0
    return key


cdef inline void begin_dealt(const Lanes *lanes, Py_ssize_t lane, uint64_t seed) noexcept nogil:
    cdef uint32_t legal = deal(begin(lanes, lane, seed), lanes.boards + 16 * lane)
    legal = legal * 0x204081U & 0x1010101U  # Spreads four bits over four bytes.
    memcpy(lanes.legal + 4 * lane, &legal, 4)


cdef void find_legal(const uint8_t *boards, uint8_t *legal) noexcept nogil:
    cdef vec[16] cells
    cdef vec[4] moves
    lanewise.load_boards(boards, cells)
    lanewise.legal_moves(cells, moves)
    lanewise.join_bytes(moves)
    lanewise.store_words(legal, moves)


cdef void start(
    Lanes lanes, const Py_ssize_t *chosen, Py_ssize_t count, const uint64_t *seeds,
    const uint8_t *boards,
) noexcept nogil:
    cdef uint8_t[4 * <int>BLOCK] legal
    cdef Py_ssize_t i, lane
    cdef uint64_t seed
    for i in range(count):
        lane = chosen[i] if chosen else i
        seed = seeds[i] if seeds else stream.next_seed(lanes.seeds[lane])
        if boards == NULL:
            begin_dealt(&lanes, lane, seed)
            continue
        if i % WIDTH == 0:
            find_legal(boards + 16 * i, legal)
        begin(&lanes, lane, seed)
        memcpy(lanes.boards + 16 * lane, boards + 16 * i, 16)
        memcpy(lanes.legal + 4 * lane, legal + 4 * (i % WIDTH), 4)


cdef inline void next_draws(const Lanes *lanes, Py_ssize_t lane, vec *draws) noexcept nogil:
    # The draws of the spawns that will follow the next moves.
    cdef vec counter
    cdef Py_ssize_t at
    cdef int k
    for k in range(4):
        at = lane + k * (WIDTH // 4)
        counter = mul32(load(lanes.moves + at), splat32(stream.STRIDE))
        counter = add32(counter, load(lanes.origins + at))
        draws[k] = words_in(lanewise.draw(counter, load(lanes.salts + at)))


cdef inline void step_lanes(
    Lanes lanes, Py_ssize_t lane, const uint8_t *before, const uint8_t *actions
) noexcept nogil:
    cdef vec[16] cells
    cdef vec[8] merged
    cdef vec[4] points, steps, draws, legal
    cdef Py_ssize_t at
    cdef int k
    lanewise.load_boards(before + 16 * lane, cells)
    next_draws(&lanes, lane, draws)  # Early, so that its slow multiplies overlap the slide.
    cdef mask moved = lanewise.slide(cells, bytes_in(load(actions + lane)), merged)

    cdef vec flags = bytes_out(keep(moved, splat(1)))
    cdef vec stalls = add(least(load(lanes.stalls + lane), splat(254)), splat(1))
    store(lanes.stalls + lane, keep(equal(flags, splat(0)), stalls))
    merge_points(merged, points)
    lanewise.widen(words_in(flags), steps)  # This leaves them in memory order.
    for k in range(4):
        at = lane + k * (WIDTH // 4)
        points[k] = words_out(points[k])
        store(lanes.rewards + at, points[k])
        store(lanes.scores + at, add32(load(lanes.scores + at), points[k]))
        store(lanes.moves + at, add32(load(lanes.moves + at), steps[k]))
    lanewise.spawn(cells, draws, moved)

    lanewise.legal_moves(cells, legal)
    store(lanes.done + lane, bytes_out(keep(lanewise.stuck(legal), splat(1))))
    lanewise.join_bytes(legal)
    lanewise.store_words(lanes.legal + 4 * lane, legal)
    lanewise.store_boards(lanes.boards + 16 * lane, cells)


cdef inline Py_ssize_t list_flagged(
    const uint8_t *flags, Py_ssize_t count, uint16_t *found
) noexcept nogil:
    # Lists the nonzero bytes in whole BLOCKs, and returns how many there are.
    cdef Py_ssize_t i, block, part, total = 0
    cdef uint64_t bits
    for i in range((count + BLOCK - 1) // BLOCK):
        block, bits = i * BLOCK, 0
        for part in range(<Py_ssize_t>BLOCK // WIDTH):
            bits |= lane_bits(nonzero(load(flags + block + part * WIDTH))) << part * WIDTH
        # Most blocks have none or one, at random. Taking the first two without a branch spares
        # a misprediction.
        for _ in range(2):
            found[total] = block + lowest_bit(bits | 1ULL << 63)
            total += bits != 0
            bits &= bits - 1
        while bits:
            found[total] = block + lowest_bit(bits)
            total += 1
            bits &= bits - 1
    return total


cdef void step(Lanes lanes, const uint8_t *before, const uint8_t *actions) noexcept nogil:
    cdef uint16_t[<int>RUN + 1] ended
    cdef Py_ssize_t run, first, count, lane, i
    for run in range((lanes.count + RUN - 1) // RUN):
        first = run * RUN
        count = min(lanes.count - first, <Py_ssize_t>RUN)
        for i in range((count + WIDTH - 1) // WIDTH):
            step_lanes(lanes, first + i * WIDTH, before, actions)
        for i in range(list_flagged(lanes.done + first, count, ended)):
            lane = first + ended[i]
            if lane >= lanes.count:
                break
            memcpy(lanes.final_boards + 16 * lane, lanes.boards + 16 * lane, 16)
            lanes.final_scores[lane] = lanes.scores[lane]
            lanes.final_moves[lane] = lanes.moves[lane]
            lanes.final_seeds[lane] = lanes.seeds[lane]
            if lanes.auto_reset:
                begin_dealt(&lanes, lane, stream.next_seed(lanes.seeds[lane]))


cdef void random_actions(Lanes lanes, uint8_t *actions) noexcept nogil:
    cdef vec[4] legal, draws
    cdef Py_ssize_t i, lane
    for i in range((lanes.count + WIDTH - 1) // WIDTH):
        lane = i * WIDTH
        lanewise.load_words(lanes.legal + 4 * lane, legal)
        lanewise.split_words(legal)
        next_draws(&lanes, lane, draws)
        store(actions + lane, bytes_out(lanewise.random_directions(legal, draws)))
