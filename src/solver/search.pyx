"""Expectimax over afterstates: the player takes the least risk, and spawns are averaged."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.time cimport perf_counter
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from ..core.board cimport unwrap
from ..core.game cimport Game
from ..core.packed cimport Packed, count_cells, pack, unpack, zero_nibbles
from .network cimport Network
from .tuples cimport DISCOUNT, FIRST_RANKED, MAX_LOOKUPS, prefetch, slide_all

cdef enum:
    TABLE_BITS = 18  # Searched afterstates kept.
    LEAF_BITS = 13  # Evaluated afterstates kept: few enough to stay in the cache.
    MAX_LEAVES = 16 * 2 * 4  # Under one afterstate: every cell, new tile and move.
    PATIENCE = 16  # Chance nodes between looks at the clock.

DISCOUNT_PER_MOVE = DISCOUNT

cdef double POLL_SECONDS = 0.02
cdef float NOT_LEGAL = 2  # Worse than any risk.

ctypedef struct Entry:
    uint64_t rows
    float risk
    uint32_t tag  # In the table, the pass and depth. For a leaf, nonzero while it awaits its risk.


@cython.final
cdef class Search:
    """The working memory of one search at a time."""

    cdef Network network
    cdef int max_depth
    cdef double seconds, deadline, next_poll
    cdef float cutoff
    cdef uint32_t tag
    cdef int countdown
    cdef bint out_of_time, stopped
    cdef object stop, failure
    cdef Entry[1 << TABLE_BITS] table
    cdef Entry[1 << LEAF_BITS] leaves
    cdef uint32_t[<int>MAX_LEAVES][<int>MAX_LOOKUPS] indices

    def __cinit__(self, Network network not None, int max_depth, double seconds):
        self.network, self.max_depth, self.seconds = network, max_depth, seconds

    def risks(self, board):
        """Return each direction's risk, or None where it is not legal."""
        cdef Packed packed = unwrap(board)
        cdef float[4] risks
        self.begin(None)
        with nogil:
            self.deepen(packed, risks, True)
        self.finish()
        return [None if risks[d] == NOT_LEGAL else risks[d] for d in range(4)]

    def best_move(self, board):
        """Return the direction of least risk, or -1 if there is none."""
        cdef Packed packed = unwrap(board)
        cdef int best
        self.begin(None)
        with nogil:
            best = self.choose(packed)
        self.finish()
        return best

    def play(self, Game game not None, stop):
        """Play the game to its end, or until the event `stop` is set. No one else may use it."""
        cdef int best = 0
        self.begin(stop)
        while best >= 0 and not self.stopped:
            game.reserve(game.last + 4096)  # So that playing needs no memory, and so no GIL.
            with nogil:
                while game.cursor + 1 < game.capacity:
                    best = self.choose(game.board_at(game.cursor))
                    if best < 0 or self.interrupted():
                        break
                    game.advance(best)
        self.finish()

    cdef void begin(self, object stop) noexcept:
        self.stop, self.stopped, self.next_poll = stop, False, perf_counter() + POLL_SECONDS

    cdef int finish(self) except -1:
        failure, self.failure, self.stop = self.failure, None, None
        if failure is not None:
            raise failure
        return 0

    cdef void poll(self) noexcept with gil:
        try:
            PyErr_CheckSignals()
            self.stopped = self.stop is not None and self.stop.is_set()
        except BaseException as error:
            self.failure, self.stopped = error, True

    cdef inline bint interrupted(self) noexcept nogil:
        self.countdown -= 1
        if self.countdown > 0:
            return self.stopped
        self.countdown = PATIENCE
        cdef double now = perf_counter()
        self.out_of_time = now >= self.deadline
        if now >= self.next_poll and not self.stopped:
            self.next_poll = now + POLL_SECONDS
            self.poll()
        return self.stopped

    cdef int choose(self, Packed board) noexcept nogil:
        cdef float[4] risks
        cdef int d, best = 0
        self.deepen(board, risks, False)
        for d in range(1, 4):
            if risks[d] < risks[best]:
                best = d
        return -1 if risks[best] == NOT_LEGAL else best

    cdef void deepen(self, Packed board, float *risks, bint rate_forced) noexcept nogil:
        # Fills in the risks from the deepest pass that was completed.
        cdef uint64_t rows = fit(board)
        cdef uint64_t[4] after
        cdef uint32_t[4] points
        cdef float[4] found
        cdef int d, depth, legal = 0, last = self.max_depth
        cdef bint timed = self.seconds < INFINITY
        self.deadline = perf_counter() + self.seconds if timed else INFINITY
        self.out_of_time = False
        slide_all(rows, after, points)
        for d in range(4):
            risks[d] = NOT_LEGAL
            legal += rows != 0 and after[d] != rows
        if legal == 0:
            return
        if legal == 1 and not rate_forced:
            last = 1
        for depth in range(1 if timed else last, last + 1):
            self.new_pass(depth)
            for d in range(4):
                found[d] = NOT_LEGAL if after[d] == rows else self.chance(after[d], depth - 1, 1)
            if depth > 1 and (self.out_of_time or self.stopped):
                return
            for d in range(4):
                risks[d] = found[d]

    cdef void new_pass(self, int depth) noexcept nogil:
        # A result depends on the cut-off, so older entries are shut out: a search is repeatable.
        self.tag += 16
        if self.tag == 0:
            memset(self.table, 0, sizeof(self.table))
        # A line less likely than this is judged as it stands. A typical 2 has odds of a quarter.
        self.cutoff = <float>0.64 / (1 << 2 * depth)

    cdef float chance(self, uint64_t rows, int depth, float odds) noexcept nogil:
        # The risk of an afterstate, with `depth` more moves searched.
        if depth == 0 or odds < self.cutoff:
            self.network.tuples.locate(rows, self.indices[0])
            return self.network.risk(self.indices[0])
        cdef Entry *entry = &self.table[slot(rows, TABLE_BITS)]
        if odds < 1 and entry.rows == rows and entry.tag == self.tag + depth:
            return entry.risk
        if self.interrupted() or self.out_of_time:
            return 1

        cdef uint64_t[32] spawned
        cdef float[32] least
        cdef uint64_t cells = zero_nibbles(rows)
        cdef int i, count = count_cells(cells)
        cdef float two = <float>0.9 / count, four = <float>0.1 / count, risk = 0
        for i in range(count):
            spawned[2 * i] = rows | (cells & (~cells + 1))
            spawned[2 * i + 1] = rows | (cells & (~cells + 1)) << 1
            cells &= cells - 1
        if depth == 1:
            self.last_moves(spawned, 2 * count, least)
        else:
            for i in range(2 * count):
                least[i] = self.move(spawned[i], depth, odds * (four if i % 2 else two))
        for i in range(2 * count):
            risk += (four if i % 2 else two) * min(DISCOUNT * least[i], <float>1)
        if odds < 1:
            entry[0] = Entry(rows, risk, self.tag + depth)
        return risk

    cdef inline float move(self, uint64_t rows, int depth, float odds) noexcept nogil:
        cdef uint64_t[4] after
        cdef uint32_t[4] points
        cdef float least = NOT_LEGAL
        cdef int d
        slide_all(rows, after, points)
        for d in range(4):
            prefetch(&self.table[slot(after[d], TABLE_BITS)])
        for d in range(4):
            if after[d] != rows:
                least = min(least, self.chance(after[d], depth - 1, odds))
        return least

    cdef inline void last_moves(self, const uint64_t *boards, int count, float *least) noexcept nogil:
        # `move` at depth 1 for many boards. Most of the time goes in waiting for weights, so all
        # are asked for before any is read, and afterstates that recur are evaluated once.
        cdef uint64_t[4] after
        cdef uint32_t[4] points
        cdef float[<int>MAX_LEAVES + 1] risks
        cdef uint64_t[<int>MAX_LEAVES] fresh
        cdef uint8_t[<int>MAX_LEAVES] owners, sources
        cdef Entry *entry
        cdef int i, j, d, new = 0, waiting = 0
        for i in range(count):
            least[i] = NOT_LEGAL
            slide_all(boards[i], after, points)
            for d in range(4):
                if after[d] == boards[i]:
                    continue
                entry = &self.leaves[slot(after[d], LEAF_BITS)]
                if entry.rows != after[d] or after[d] == 0:
                    fresh[new] = after[d]
                    new += 1
                    entry[0] = Entry(after[d], 0, new)
                if entry.tag:
                    owners[waiting], sources[waiting] = i, entry.tag - 1
                    waiting += 1
                else:
                    least[i] = min(least[i], entry.risk)
        for i in range(new):
            self.network.tuples.locate(fresh[i], self.indices[i])
            for j in range(self.network.tuples.distant):
                prefetch(&self.network.weights[self.indices[i][j]])
        for i in range(new):
            risks[i] = self.network.risk(self.indices[i])
            self.leaves[slot(fresh[i], LEAF_BITS)] = Entry(fresh[i], risks[i], 0)
        for i in range(waiting):
            least[owners[i]] = min(least[owners[i]], risks[sources[i]])


cdef inline size_t slot(uint64_t rows, int bits) noexcept nogil:
    return (rows ^ rows >> 32) * 0x9E3779B97F4A7C15ULL >> 64 - bits


cdef uint64_t fit(Packed board) noexcept nogil:
    # Fits any board in four bits a cell, with room to merge if it can: all tiles above the
    # largest missing value are halved, as often as needed. Their order stays, so the same moves
    # are legal, and the network, which sees large tiles by rank, mostly sees the same board.
    cdef uint8_t[16] cells
    cdef uint32_t present
    cdef int i, top, gap
    unpack(board, cells)
    while True:
        present = top = 0
        for i in range(16):
            present |= 1U << cells[i]
            top = max(top, cells[i])
        gap = top
        while gap and present >> gap & 1:
            gap -= 1
        if top < 15 or (top == 15 and gap < FIRST_RANKED):
            return pack(cells).rows
        if gap == 0:
            return 0  # Sixteen different tiles: like the empty board, it has no move.
        for i in range(16):
            cells[i] -= cells[i] > gap
