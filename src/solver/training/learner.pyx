"""Temporal-coherence learning of afterstate risks, by greedy self-play."""

cimport cython
from libc.math cimport fabsf
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from ...core.packed cimport FIFTH_BIT_POINTS, Packed, deal, spawn, top_exponent
from ...core.stream cimport DEALT, child_seed, draw
from ..evaluator.base cimport DISCOUNT, count_large, slide_all
from ..evaluator.tuples cimport MAX_LOOKUPS, Tuples, prefetch, risk_of

import numpy as np

cdef enum:
    PLAYERS = 4  # Games played in turn, so that one's cache misses overlap another's work.
    STRETCH = 32  # Moves learned from at a time, while their weights are still in the cache.
    LONGEST = 65536  # More moves than any game without a 65536.
    SHORTEST_LIFE = 10
    REWIND = 1000  # The most moves taken back after a loss.
    CRISIS = 5  # This many tiles from 512 up leave little room.
    CORNERED = 8  # The largest tile belongs in a corner from 256 up.
    AFTERMATH = 50  # Moves after a crisis that still belong to it.

cdef float LAMBDA = 0.5
cdef float DAMPING = 0.003  # Bounds the step in log-odds where a risk is near 0 or 1.
cdef float NOTICEABLE = 0.05  # An error, times a weight's learning rate.
cdef float MOST_HELD = 4  # The most error that a thread holds back for one weight.
# No weight moves further at once. One wild step can make every board look lost, and the errors
# that follow then swing the weights ever wider.
cdef float LONGEST_STEP = 0.25
# Added to the risk of each move that leaves the largest tile outside the corners. The real harm
# comes thousands of moves later, beyond the discount's reach; without this the network settles on
# formations that fail when the board gets tight.
cdef float STRAY_RISK = 0.0005
cdef float TINY = 1e-9  # Gives a weight that was never seen the full rate.

ctypedef struct Player:
    uint64_t key
    uint64_t[<int>LONGEST] line  # The board before each move.
    int first, now  # Where in the line this life began, and where it is.
    bint whole  # Whether it began with a deal, and has never gone back.
    double score
    # The crisis being drilled: where it began, where it was last seen, and the repeats to come.
    int crisis, crowded, repeats
    # The moves on offer.
    uint64_t[4] after
    uint32_t[4] points
    uint32_t[4][<int>MAX_LOOKUPS] offered
    # The weights of the afterstates not yet learned from.
    int pending
    bint[<int>STRETCH] astray
    uint32_t[<int>STRETCH][<int>MAX_LOOKUPS] visited


@cython.final
cdef class Learner:
    """One thread's games. Learners share their arrays without a lock: a lost update is harmless.

    `errors` has, for each weight, the sum of its errors and the sum of their sizes. Their ratio
    is its learning rate, which falls as the errors begin to cancel.
    """

    cdef Tuples tuples
    cdef float[::1] weights
    cdef float[:, ::1] errors
    cdef float rate
    cdef int drills
    cdef float[:, ::1] held  # Like `errors`, from weight `first_small` on, but not yet applied.
    cdef size_t first_small
    cdef uint64_t seed, lives
    cdef Py_ssize_t games
    cdef double points
    cdef Player[<int>PLAYERS] players

    def __cinit__(
        self,
        Tuples tuples not None,
        float[::1] weights not None,
        float[:, ::1] errors not None,
        uint64_t seed,
        float rate,
        int drills,
    ):
        if not len(weights) == errors.shape[0] == tuples.size or errors.shape[1] != 2:
            raise ValueError("the arrays do not fit the pattern")
        self.tuples, self.weights, self.errors = tuples, weights, errors
        self.seed, self.rate, self.drills = seed, rate / tuples.lookups, drills
        self.first_small = ([table.start for table in tuples.tables.values()] + [tuples.size])[
            tuples.distant // 8
        ]
        self.held = np.zeros((tuples.size - self.first_small, 2), np.float32)
        for i in range(PLAYERS):
            self.begin(&self.players[i], 0)

    def play(self, Py_ssize_t moves):
        """Learn from about this many moves. Return how many whole games ended, and their points."""
        cdef int i
        self.games, self.points = 0, 0
        with nogil:
            for _ in range(moves // PLAYERS):
                for i in range(PLAYERS):
                    self.look(&self.players[i])
                for i in range(PLAYERS):
                    self.move(&self.players[i])
        return self.games, self.points

    def trial(self, int games):
        """Return the mean score of some games, the same ones each time, without learning."""
        cdef Player *player = &self.players[0]
        cdef double points = 0
        cdef int game, best
        cdef float least
        with nogil:
            for game in range(games):
                player.key = child_seed(0, game)
                player.now, player.line[0] = 0, deal(player.key).rows
                while True:
                    self.look(player)
                    best = self.choose(player, &least)
                    if best < 0 or outgrows(player, best):
                        break
                    points += player.points[best]
                    advance(player, best)
        player.pending = 0
        self.begin(player, 0)
        return points / games

    cdef void begin(self, Player *player, int first) noexcept nogil:
        self.lives += 1
        player.key = child_seed(self.seed, self.lives)
        player.first = player.now = first
        player.whole = first == 0
        if first == 0:
            player.score = player.repeats = 0
            player.crowded = -AFTERMATH - 1
            player.line[0] = deal(player.key).rows

    cdef void die(self, Player *player) noexcept nogil:
        # Going back a little, again and again, spends the training where games are lost.
        cdef int life = player.now - player.first
        if player.whole:
            self.games += 1
            self.points += player.score
        if player.repeats:
            self.repeat(player)
        elif life > SHORTEST_LIFE:
            self.begin(player, player.now - min(life // 2, <int>REWIND))
        else:
            self.begin(player, 0)

    cdef void repeat(self, Player *player) noexcept nogil:
        player.repeats -= 1
        player.crowded = player.crisis
        self.begin(player, player.crisis)

    cdef inline bint drill_ends(self, Player *player) noexcept nogil:
        # Keeps track of crises, and returns whether the player has just come through one that it
        # should play again. A whole game is left alone, as its score shows how training is going.
        if count_large(player.line[player.now]) < CRISIS:
            return player.repeats and player.now > player.crowded + AFTERMATH
        if player.now > player.crowded + AFTERMATH and not player.repeats and not player.whole:
            player.crisis, player.repeats = player.now, self.drills
        player.crowded = player.now
        return False

    cdef inline void look(self, Player *player) noexcept nogil:
        cdef uint64_t rows = player.line[player.now]
        cdef const float *weights = &self.weights[0]
        cdef int d, i
        slide_all(rows, player.after, player.points)
        for d in range(4):
            if player.after[d] != rows:
                self.tuples.locate(player.after[d], player.offered[d])
                for i in range(self.tuples.distant):
                    prefetch(weights + player.offered[d][i])

    cdef inline int choose(self, Player *player, float *least) noexcept nogil:
        # The safest of the moves on offer, or -1 if there is none.
        cdef int d, best = -1
        cdef float total
        for d in range(4):
            if player.after[d] != player.line[player.now]:
                total = self.total(player.offered[d])
                if best < 0 or total < least[0]:
                    best, least[0] = d, total
        return best

    cdef inline void move(self, Player *player) noexcept nogil:
        cdef float least = 0
        cdef int i, best = self.choose(player, &least)
        if best < 0:
            self.learn(player, 1)
            self.die(player)
            return
        if outgrows(player, best):
            self.learn(player, 0)
            self.begin(player, 0)
            return
        if self.drill_ends(player):
            self.learn(player, DISCOUNT * risk_of(least))
            self.repeat(player)
            return
        if player.pending == STRETCH:
            self.learn(player, DISCOUNT * risk_of(least))

        memcpy(player.visited[player.pending], player.offered[best], 4 * self.tuples.lookups)
        for i in range(self.tuples.distant):
            prefetch(&self.errors[player.offered[best][i], 0])
        player.astray[player.pending] = is_astray(player.after[best])
        player.pending += 1
        player.score += player.points[best]
        advance(player, best)

    cdef inline float total(self, const uint32_t *indices) noexcept nogil:
        cdef const float *weights = &self.weights[0]
        cdef float[4] sums = [0, 0, 0, 0]
        cdef int i, j
        for i in range(0, self.tuples.lookups, 4):
            for j in range(4):
                sums[j] += weights[indices[i + j]]
        return (sums[0] + sums[1]) + (sums[2] + sums[3])

    cdef void learn(self, Player *player, float target) noexcept nogil:
        # Moves the pending afterstates toward their lambda-returns, last first.
        cdef const uint32_t *indices
        cdef float risk
        while player.pending:
            player.pending -= 1
            indices = player.visited[player.pending]
            risk = risk_of(self.total(indices))
            if player.astray[player.pending]:
                target += STRAY_RISK * (1 - target)
            # A Newton step, in log-odds.
            self.update(indices, (target - risk) / (risk * (1 - risk) + DAMPING))
            target = DISCOUNT * (risk + LAMBDA * (target - risk))

    cdef inline void update(self, const uint32_t *indices, float error) noexcept nogil:
        cdef float *held
        cdef float *seen
        cdef int i
        cdef float size = fabsf(error)
        for i in range(self.tuples.distant):
            self.apply(indices[i], error, size)
        # Small tables are so busy that threads writing to them mostly wait for each other's
        # caches. So their errors are held back until they would move a weight noticeably.
        # Another thread may raise that weight's rate meanwhile, so they must not pile up far.
        for i in range(self.tuples.distant, self.tuples.lookups):
            held, seen = &self.held[indices[i] - self.first_small, 0], &self.errors[indices[i], 0]
            held[0] += error
            held[1] += size
            if held[1] >= MOST_HELD or held[1] * fabsf(seen[0]) >= NOTICEABLE * seen[1]:
                self.apply(indices[i], held[0], held[1])
                held[0] = held[1] = 0

    cdef inline void apply(self, size_t index, float error, float size) noexcept nogil:
        cdef float *seen = &self.errors[index, 0]
        # The ratio can pass 1 only while another thread has written one sum and not the other.
        cdef float coherence = min((fabsf(seen[0]) + TINY) / (seen[1] + TINY), <float>1)
        self.weights[index] += min(max(self.rate * coherence * error, -LONGEST_STEP), LONGEST_STEP)
        seen[0] += error
        seen[1] += size


cdef inline void advance(Player *player, int direction) noexcept nogil:
    player.line[player.now + 1] = spawn(
        Packed(player.after[direction], 0), draw(player.key, player.now + DEALT)
    ).rows
    player.now += 1


cdef inline bint outgrows(const Player *player, int direction) noexcept nogil:
    # Whether the move leads beyond what these boards and lines can hold.
    return player.points[direction] >= FIFTH_BIT_POINTS or player.now + 1 == LONGEST


cdef inline bint is_astray(uint64_t rows) noexcept nogil:
    cdef int top = top_exponent(Packed(rows, 0))
    cdef int cornered = max(rows & 15, rows >> 12 & 15, rows >> 48 & 15, rows >> 60)
    return top >= CORNERED and top != cornered
