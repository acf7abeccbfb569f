"""Expectimax over afterstates: the player takes the least risk, and spawns are averaged."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.time cimport perf_counter
from libc.limits cimport INT_MAX
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from ...core.board cimport unwrap
from ...core.game cimport Game
from ...core.packed cimport Packed, count_cells, pack, unpack, zero_nibbles
from ..network.network cimport Network
from ..network.tuples cimport DISCOUNT, FIRST_RANKED, MAX_LOOKUPS, prefetch, slide_all

cdef enum:
    TABLE_BITS = 18  # Searched afterstates kept.
    LEAF_BITS = 13  # Evaluated afterstates kept: few enough to stay in the cache.
    MAX_LEAVES = 16 * 4  # Under one afterstate and new tile: every cell and move.
    PATIENCE = 16  # Chance nodes between looks at the clock.

cdef double POLL_SECONDS = 0.02
cdef float NOT_LEGAL = 2  # Worse than any risk.

ctypedef struct Move:
    uint64_t after
    float risk
    int direction

ctypedef struct Entry:
    uint64_t rows
    float risk
    uint32_t tag  # The pass that it is from, plus its depth.

ctypedef struct Leaf:
    uint64_t rows
    int total
    int ticket  # Nonzero while it waits for its total: its place in the queue, from 1.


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
    cdef object stop, progress, failure
    cdef int passes
    cdef Entry[1 << TABLE_BITS] table
    cdef Leaf[1 << LEAF_BITS] leaves
    cdef uint32_t[<int>MAX_LEAVES][<int>MAX_LOOKUPS] indices

    def __cinit__(self, Network network not None, int max_depth, double seconds):
        self.network, self.max_depth, self.seconds = network, max_depth, seconds

    def risks(self, board, stop, progress):
        """Return each direction's risk, or None where it is not legal."""
        cdef Packed packed = unwrap(board)
        cdef float[4] risks
        self.begin(stop)
        self.progress = progress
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
        failure, self.failure, self.stop, self.progress = self.failure, None, None, None
        if failure is not None:
            raise failure
        return 0

    cdef void poll(self) noexcept with gil:
        try:
            PyErr_CheckSignals()
            if self.progress is not None:
                self.progress(self.passes, self.max_depth)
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

    cdef void deepen(self, Packed board, float *risks, bint rate_all) noexcept nogil:
        # Fills in the risks from the deepest pass that was completed. Without `rate_all`, only
        # the least is exact.
        cdef bint timed = self.seconds < INFINITY
        self.deadline = perf_counter() + self.seconds if timed else INFINITY
        self.out_of_time = False
        cdef Move[4] moves
        cdef float[4] found
        cdef float bound
        cdef int i, depth, count = self.list_moves(fit(board), moves)
        for i in range(4):
            risks[i] = NOT_LEGAL
        for i in range(count):
            risks[moves[i].direction] = moves[i].risk
        if count < (1 if rate_all else 2):
            return
        for depth in range(2 if timed else max(2, self.max_depth), self.max_depth + 1):
            self.new_pass(depth)
            self.passes = depth - 1
            bound = NOT_LEGAL
            for i in range(count):
                found[i] = self.chance(moves[i].after, depth - 1, 1, bound)
                # Any deeper, skipped lines would change what the table holds for the next move,
                # and the choice could differ from the best of the ratings.
                if not rate_all and depth <= 3:
                    bound = min(bound, found[i])
            if self.out_of_time or self.stopped:
                return
            for i in range(count):
                risks[moves[i].direction] = found[i]

    cdef void new_pass(self, int depth) noexcept nogil:
        # A result depends on the cut-off, so older entries are shut out: a search is repeatable.
        self.tag += 16
        if self.tag == 0:
            memset(self.table, 0, sizeof(self.table))
        # A line less likely than this is judged as it stands. A typical 2 has odds of a quarter.
        self.cutoff = <float>0.64 / (1 << 2 * depth)

    cdef inline int list_moves(self, uint64_t rows, Move *moves) noexcept nogil:
        # Lists the legal moves, safest first by the evaluator alone, and returns their number.
        cdef uint64_t[4] after
        cdef uint32_t[4] points
        cdef float risk
        cdef int d, i, count = 0
        slide_all(rows, after, points)
        for d in range(4):
            if after[d] != rows:
                prefetch(&self.table[slot(after[d], TABLE_BITS)])
                self.network.find(after[d], self.indices[d])
        for d in range(4):
            if after[d] != rows:
                risk, i = self.network.risk(self.network.total(self.indices[d])), count
                while i and moves[i - 1].risk > risk:
                    moves[i] = moves[i - 1]
                    i -= 1
                moves[i] = Move(after[d], risk, d)
                count += 1
        return count

    cdef float chance(self, uint64_t rows, int depth, float odds, float bound) noexcept nogil:
        # The risk of an afterstate, with `depth` > 0 more moves searched. Once it is known to be
        # above `bound`, any figure above `bound` will do.
        cdef Entry *entry = &self.table[slot(rows, TABLE_BITS)]
        if odds < 1 and entry.rows == rows and entry.tag == self.tag + depth:
            return entry.risk
        if self.interrupted() or self.out_of_time:
            return 1

        cdef uint64_t[16] spawned
        cdef float[16] least
        cdef uint64_t cells
        cdef int i, four, count = count_cells(zero_nibbles(rows))
        cdef float share, risk = 0
        for four in range(2):
            if risk > bound:
                return risk
            share, cells = <float>(0.1 if four else 0.9) / count, zero_nibbles(rows)
            for i in range(16):
                spawned[i] = rows | (cells & (~cells + 1)) << four
                cells &= cells - 1
            if depth == 1:
                self.last_moves(spawned, count, least)
            for i in range(count):
                if depth > 1:
                    if risk > bound:
                        return risk
                    least[i] = self.move(spawned[i], depth, odds * share)
                risk += share * min(DISCOUNT * least[i], <float>1)
        if odds < 1:
            entry[0] = Entry(rows, risk, self.tag + depth)
        return risk

    cdef inline float move(self, uint64_t rows, int depth, float odds) noexcept nogil:
        # The least risk that the player can reach, or NOT_LEGAL if the game is over.
        cdef Move[4] moves
        cdef float least = NOT_LEGAL
        cdef int i, count = self.list_moves(rows, moves)
        if count and odds < self.cutoff:
            return moves[0].risk
        for i in range(count):
            least = min(least, self.chance(moves[i].after, depth - 1, odds, least))
        return least

    cdef void last_moves(self, const uint64_t *boards, int count, float *least) noexcept nogil:
        # `move` at depth 1 for many boards. Most of the time goes in waiting for weights, so all
        # are asked for before any is read, and afterstates that recur are evaluated once.
        cdef uint64_t[4] after
        cdef uint32_t[4] points
        cdef int[16] lowest
        cdef int[<int>MAX_LEAVES] totals
        cdef uint64_t[<int>MAX_LEAVES] fresh
        cdef uint8_t[<int>MAX_LEAVES] owners, sources
        cdef Leaf *leaf
        cdef int i, d, new = 0, waiting = 0
        for i in range(count):
            lowest[i] = INT_MAX
            slide_all(boards[i], after, points)
            for d in range(4):
                if after[d] == boards[i]:
                    continue
                leaf = &self.leaves[slot(after[d], LEAF_BITS)]
                if leaf.rows != after[d]:
                    fresh[new] = after[d]
                    self.network.find(after[d], self.indices[new])
                    new += 1
                    leaf[0] = Leaf(after[d], 0, new)
                if leaf.ticket:
                    owners[waiting], sources[waiting] = i, leaf.ticket - 1
                    waiting += 1
                else:
                    lowest[i] = min(lowest[i], leaf.total)
        for i in range(new):
            totals[i] = self.network.total(self.indices[i])
            self.leaves[slot(fresh[i], LEAF_BITS)] = Leaf(fresh[i], totals[i], 0)
        for i in range(waiting):
            lowest[owners[i]] = min(lowest[owners[i]], totals[sources[i]])
        for i in range(count):
            least[i] = NOT_LEGAL if lowest[i] == INT_MAX else self.network.risk(lowest[i])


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
