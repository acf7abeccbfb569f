"""A model of a fallible player, and its chance of making a tile. player.pxd describes it."""

from array import array

cimport cython
from libc.math cimport expf, log1pf
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ..core.board cimport unwrap
from ..core.packed cimport (
    Packed, count_cells, empty_cells, exponent_at, same, slide, tile_at, transpose, unpack
)

cdef enum:
    FIRST_RANKED = 9  # The exponent of 512.
    KNOTS = 12
    TERMS = 5
    LONG_CHAIN = 5

WEIGHT_COUNT, KNOT_COUNT, TERM_COUNT = WEIGHTS, KNOTS, TERMS

# A curve turns a board's terms into the log-odds of a goal. It has a factor for each term at each
# of these sums of the tiles, which are shares of the goal, and runs straight between them.
cdef float[KNOTS] KNOT_SUMS = [0, 0.3, 0.5, 0.65, 0.8, 0.9, 0.97, 1.03, 1.1, 1.25, 1.6, 2.2]

# By a byte of the board, which is two cells: a bit for each exponent, and the sum of the tiles.
cdef uint32_t[256] PAIR_EXPONENTS = [1 << (pair & 15) | 1 << (pair >> 4) for pair in range(256)]
cdef uint32_t[256] PAIR_SUMS = [
    (1 << (pair & 15) & ~1) + (1 << (pair >> 4) & ~1) for pair in range(256)
]


@cython.final
cdef class Player:
    """`noise` is the temperature of its softmax. Moves and goals are numbers and exponents."""

    def __init__(self, float[::1] weights, float noise):
        if weights.shape[0] != WEIGHTS:
            raise ValueError(f"a player has {WEIGHT_COUNT} weights, not {weights.shape[0]}")
        self.weights, self.noise = weights, noise

    @staticmethod
    def of_planes(const unsigned char[::1] low, const signed char[::1] high, unit, noise):
        """From the low and the high bytes of weights that are whole numbers of `unit`."""
        cdef Player player = Player(array("f", bytes(4 * min(len(low), len(high)))), noise)
        cdef float step = unit
        cdef int i
        for i in range(WEIGHTS):
            player.weights[i] = step * (256 * high[i] + <signed char>low[i])
        return player

    def log_odds(self, board):
        """Those of the player's prospects after each legal move."""
        cdef Option[4] options
        cdef int i, count = self.options(unwrap(board), options)
        return {options[i].direction: options[i].log_odds for i in range(count)}

    def terms(self, board, int direction, int goal):
        """What a curve is fitted to: a legal move's place among the knots, and its terms."""
        cdef Option[4] options
        cdef float[TERMS] terms
        cdef int i
        for i in range(self.options(unwrap(board), options)):
            if options[i].direction == direction:
                return [fill_terms(&options[i], goal, terms), *[terms[i] for i in range(TERMS)]]
        raise ValueError(f"move {direction} is not legal")

    def chances(self, board, int goal, const float[::1] curve, double effort):
        """Each legal move's chance of the goal.

        It follows each line of play until its probability falls below 1 / `effort`.
        """
        if curve.shape[0] != KNOTS * TERMS:
            raise ValueError(f"a curve has {KNOT_COUNT * TERM_COUNT} factors")
        cdef Option[4] options
        cdef double[4] chances
        cdef int i, count = self.options(unwrap(board), options)
        with nogil:
            for i in range(count):
                chances[i] = self.search(&options[i], goal, &curve[0], effort)
        return {options[i].direction: chances[i] for i in range(count)}

    cdef int options(self, Packed board, Option *options) noexcept nogil:
        cdef uint32_t[LOOKUPS] indices
        cdef int direction, i, count = 0
        cdef float best = -1e30, total = 0
        for direction in range(4):
            options[count].direction, options[count].after = direction, board
            slide(&options[count].after, direction)
            if not same(options[count].after, board):
                locate(&options[count], indices)
                options[count].log_odds = self.weigh(indices)
                best = max(best, options[count].log_odds)
                count += 1
        for i in range(count):
            options[i].share = expf(max((options[i].log_odds - best) / self.noise, -30))
            total += options[i].share
        for i in range(count):
            options[i].share /= total
        return count

    cdef float weigh(self, const uint32_t *indices) noexcept nogil:
        cdef float part, total = self.weights[indices[8 * TUPLES]]
        cdef int i, j
        for j in range(TUPLES):  # In parts, so that the additions need not wait for each other.
            part = 0
            for i in range(8):
                part += self.weights[indices[i * TUPLES + j]]
            total += part
        return total

    cdef double search(
        self, const Option *option, int goal, const float *curve, double effort
    ) noexcept nogil:
        if option.top >= goal:
            return 1
        if effort < 1:
            return chance(option, goal, curve)
        cdef Option[4] replies
        cdef Packed board = option.after
        cdef uint64_t cell, cells = empty_cells(board)
        cdef double odds, share, value, total = 0, each = 1.0 / count_cells(cells)
        cdef int tile, i
        while cells:
            cell = cells & ~(cells - 1)
            cells ^= cell
            for tile in range(1, 3):
                board.rows = option.after.rows | cell * tile
                odds, value = each * (0.9 if tile == 1 else 0.1), 0
                for i in range(self.options(board, replies)):
                    if replies[i].top >= goal:  # A player who is after it does not miss it.
                        value = 1
                        break
                    share = replies[i].share
                    value += share * self.search(&replies[i], goal, curve, effort * odds * share)
                total += odds * value
        return min(total, 1)


cdef double chance(const Option *option, int goal, const float *curve) noexcept nogil:
    cdef float[TERMS] terms
    cdef float place = fill_terms(option, goal, terms), log_odds = 0
    cdef int i, knot = min(<int>place, KNOTS - 2)
    curve += knot * TERMS
    for i in range(TERMS):
        log_odds += terms[i] * (curve[i] + (curve[TERMS + i] - curve[i]) * (place - knot))
    return 1 / (1 + expf(-log_odds))


cdef float fill_terms(const Option *option, int goal, float *terms) noexcept nogil:
    # Returns the board's place among the knots.
    cdef uint8_t[16] cells
    cdef int cell, links = 0, knot = 1
    cdef float way = min(<float>option.total / (1 << goal), KNOT_SUMS[KNOTS - 1])
    if option.top == goal - 1:
        unpack(option.after, cells)
        for cell in range(16):
            if cells[cell] == option.top:
                links = max(links, chain(cells, cell, 1))
    terms[0] = 1
    terms[1] = -log1pf(expf(-option.log_odds))  # log(prospects)
    terms[2] = option.log_odds - terms[1]  # -log(1 - prospects)
    terms[3] = <float>min(links, LONG_CHAIN) / LONG_CHAIN
    terms[4] = <float>1 / (64 - links) if links > 32 else 0
    while KNOT_SUMS[knot] < way:
        knot += 1
    return knot - (KNOT_SUMS[knot] - way) / (KNOT_SUMS[knot] - KNOT_SUMS[knot - 1])


cdef int chain(const uint8_t *cells, int cell, int links) noexcept nogil:
    # The most tiles in a line of neighbours that halve, where `cell` is number `links`. A line that
    # ends in a pair is ready to merge, and counts as 64 less the number of merges.
    cdef int[4] beside = [
        cell - 4, cell + 4, cell - 1 if cell & 3 else -1, cell + 1 if ~cell & 3 else -1
    ]
    cdef int other, most = links
    for other in beside:
        if 0 <= other < 16 and cells[other]:
            if cells[other] == cells[cell]:
                return 64 - links
            if cells[other] == cells[cell] - 1:
                most = max(most, chain(cells, other, links + 1))
    return most


cdef void locate(Option *option, uint32_t *indices) noexcept nogil:
    cdef uint64_t rows = option.after.rows
    cdef uint32_t present = 0, total = 0
    cdef int i, exponent, large = 0
    cdef uint8_t[18] ranks
    if option.after.fifth:
        for i in range(16):
            present |= 1U << exponent_at(option.after, i)
            total += tile_at(option.after, i)
    else:
        for i in range(8):
            present |= PAIR_EXPONENTS[rows >> 8 * i & 255]
            total += PAIR_SUMS[rows >> 8 * i & 255]
    option.total, option.top = total, 0
    while present >> option.top > 1:
        option.top += 1
    for exponent in range(FIRST_RANKED, option.top + 1):
        ranks[exponent] = min(FIRST_RANKED + large, 15)
        large += present >> exponent & 1
    if large and option.top != ranks[option.top]:
        for i in range(16):
            exponent = exponent_at(option.after, i)
            if exponent >= FIRST_RANKED:
                rows = rows & ~(15ULL << 4 * i) | <uint64_t>ranks[exponent] << 4 * i

    indices[8 * TUPLES] = TUPLES * 65536 + min(large, 7) * 64 + (total & 511) // 8
    for i in range(8):
        indices[0] = rows & 0xFFFF
        indices[1] = 0x10000 | rows >> 16 & 0xFFFF
        indices[2] = 0x20000 | rows & 0xFF | rows >> 8 & 0xFF00
        indices[3] = 0x30000 | rows >> 4 & 0xFF | rows >> 12 & 0xFF00
        indices[4] = 0x40000 | rows >> 20 & 0xFF | rows >> 28 & 0xFF00
        indices += TUPLES
        rows = transpose(rows) if i & 1 else upside_down(rows)


cdef inline uint64_t upside_down(uint64_t rows) noexcept nogil:
    rows = rows << 32 | rows >> 32
    return (rows & 0x0000FFFF0000FFFFULL) << 16 | rows >> 16 & 0x0000FFFF0000FFFFULL
