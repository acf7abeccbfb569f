# The vector kernel. kernel.pxd is its contract, and each kernel_*.pyx builds it.

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

# Named in full, since Cython does not rebuild for a change behind `from . cimport name`.
cimport slide2048.core.kernel.lanewise as lanewise
cimport slide2048.core.packed as packed
cimport slide2048.core.stream as stream

from .kernel cimport BLOCK, Kernel, Lanes, Outcomes
from .vectors cimport (
    WIDTH, add32, bump, bytes_in, bytes_out, keep, lane_bits, load, mask, merge_points, nonzero,
    splat, splat32, store, vec, words_out,
)

cdef extern from "intrinsics.h" nogil:
    int lowest_bit(uint64_t bits)

cdef enum:
    RUN = 512  # Lanes stepped before their ended games are seen to, while they are in the cache.
    BURST = 8  # Random moves played between looks for ended games.

ctypedef fused unsigned_t:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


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


cdef void start(Lanes *lanes, Py_ssize_t lane, uint64_t seed, const uint8_t *board) noexcept nogil:
    cdef uint64_t key = stream.key_of(seed)
    cdef uint32_t legal
    if board == NULL:
        legal = deal(key, lanes.boards + 16 * lane)
    else:
        memcpy(lanes.boards + 16 * lane, board, 16)
        legal = packed.legal_bits(packed.pack(board))
    legal = legal * 0x204081U & 0x1010101U  # Spreads four bits over four bytes.
    memcpy(lanes.legal + 4 * lane, &legal, 4)
    lanes.seeds[lane] = seed
    lanes.counters[lane] = stream.counter_of(key, stream.DEALT)
    lanes.salts[lane] = key >> 32
    lanes.scores[lane] = 0


cdef inline void advance(vec *counters, mask moved) noexcept nogil:
    cdef vec[4] strides
    cdef int k
    for k in range(4):
        strides[k] = keep(moved, splat(stream.STRIDE >> 8 * k & 255))
    lanewise.join_bytes(strides)
    for k in range(4):
        counters[k] = add32(counters[k], strides[k])


cdef inline void step_lanes(Lanes lanes, Py_ssize_t lane, const uint8_t *actions) noexcept nogil:
    cdef vec[16] cells
    cdef vec[8] merged
    cdef vec[4] points, counters, salts, draws, legal
    cdef Py_ssize_t at
    cdef int k
    lanewise.load_boards(lanes.boards + 16 * lane, cells)
    cdef mask moved = lanewise.slide(cells, bytes_in(load(actions + lane)), merged)

    merge_points(merged, points)
    for k in range(4):
        at = lane + k * (WIDTH // 4)
        points[k] = words_out(points[k])
        store(lanes.rewards + at, points[k])
        store(lanes.scores + at, add32(load(lanes.scores + at), points[k]))

    lanewise.load_words(lanes.counters + lane, counters)
    lanewise.load_words(lanes.salts + lane, salts)
    for k in range(4):
        draws[k] = lanewise.draw(counters[k], salts[k])
    advance(counters, moved)
    lanewise.store_words(lanes.counters + lane, counters)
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


cdef void step(Lanes *lanes, const uint8_t *actions) noexcept nogil:
    cdef uint16_t[<int>RUN + 1] ended
    cdef Py_ssize_t run, first, count, lane, i
    for run in range((lanes.count + RUN - 1) // RUN):
        first = run * RUN
        count = min(lanes.count - first, <Py_ssize_t>RUN)
        for i in range((count + WIDTH - 1) // WIDTH):
            step_lanes(lanes[0], first + i * WIDTH, actions)
        for i in range(list_flagged(lanes.done + first, count, ended)):
            lane = first + ended[i]
            if lane >= lanes.count:
                break
            memcpy(lanes.final_boards + 16 * lane, lanes.boards + 16 * lane, 16)
            lanes.final_scores[lane] = lanes.scores[lane]
            if lanes.auto_reset:
                start(lanes, lane, stream.next_seed(lanes.seeds[lane]), NULL)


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


cdef void afterstates(
    const uint8_t *boards, Py_ssize_t count, uint8_t *after, int32_t *points, uint8_t *legal
) noexcept nogil:
    cdef uint8_t[16 * <int>BLOCK] given, slid
    cdef int32_t[<int>BLOCK] scored
    cdef uint8_t[<int>BLOCK] changed
    cdef vec[16] cells
    cdef vec[8] merged
    cdef vec[4] words
    cdef mask moved
    cdef Py_ssize_t first = 0, size, direction, i, at
    memset(given, 0, sizeof(given))
    while first < count:
        size = min(count - first, <Py_ssize_t>WIDTH)
        memcpy(given, boards + 16 * first, 16 * size)
        for direction in range(4):
            lanewise.load_boards(given, cells)
            moved = lanewise.slide(cells, splat(direction), merged)
            store(changed, bytes_out(keep(moved, splat(1))))
            merge_points(merged, words)
            lanewise.store_words(scored, words)
            lanewise.store_boards(slid, cells)
            for i in range(size):
                at = 4 * (first + i) + direction
                memcpy(after + 16 * at, slid + 16 * i, 16)
                points[at], legal[at] = scored[i], changed[i]
        first += size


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


cdef void one_hot(const uint8_t *boards, Py_ssize_t count, uint8_t *planes) noexcept nogil:
    cdef uint8_t[16] board
    cdef Py_ssize_t i, cell
    cdef uint8_t exponent
    for i in range(count):
        memcpy(board, boards + 16 * i, 16)
        for exponent in range(packed.TOP_EXPONENT + 1):
            for cell in range(16):
                planes[cell] = board[cell] == exponent
            planes += 16


fill_opening_moves()
cdef Kernel KERNEL
KERNEL.read_actions = read_actions
KERNEL.start = start
KERNEL.step = step
KERNEL.play_random = play_random
KERNEL.afterstates = afterstates
KERNEL.spawns = spawns
KERNEL.one_hot = one_hot
kernel = PyCapsule_New(&KERNEL, "slide2048.kernel", NULL)
