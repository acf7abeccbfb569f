"""Learns a model player's weights from its own games. Only benchmarks/coach/learn.py uses it."""

cimport cython
from libc.math cimport expf
from libc.stdint cimport uint32_t, uint64_t

from ..core.packed cimport Packed, deal, slide, spawn
from ..core.stream cimport mix
from .player cimport LOOKUPS, Option, Player, locate

cdef enum:
    LONGEST = 1 << 15  # Moves in a game. A longer one is cut off.
    POOL = 1 << 14

cdef double DISCOUNT = 0.995
cdef double EXPLORING = 0.005  # The share of moves that are forced, to show what they cost.
cdef double TRACE = 0.6  # The lambda of TD(lambda).


cdef struct Step:
    Option played
    float expected  # The prospects before the player picked, or 0 if the game was over.
    bint explored  # Whether the move was forced on the player.


@cython.final
cdef class Learner:
    """Plays seeded games, some from the start and some from boards of earlier players' games."""

    cdef uint64_t counter
    cdef Packed[POOL] pool
    cdef int pooled
    cdef Step[LONGEST + 1] steps
    cdef int score

    def __init__(self, uint64_t seed):
        self.counter = mix(seed)

    def learn(self, Player player, long long moves, float rate):
        """Move the player's weights towards its true prospects, over that many moves."""
        cdef uint32_t[LOOKUPS] indices
        cdef int length, move, i
        cdef float target, change
        cdef Step *step
        while moves > 0:
            length = self.play(player, self.start(), EXPLORING)
            moves -= length + 1
            target = DISCOUNT * self.steps[length].expected + 1 - DISCOUNT
            for move in reversed(range(length)):
                step = &self.steps[move]
                locate(&step.played, indices)
                change = rate * (target - prospects(player.weigh(indices)))
                for i in range(LOOKUPS):
                    player.weights[indices[i]] += change
                # Which move was picked is luck, so only the surprise after it is passed back.
                target = 0 if step.explored else target - prospects(step.played.log_odds)
                target = DISCOUNT * (step.expected + TRACE * target) + 1 - DISCOUNT

    def scores(self, Player player, int games):
        """Play whole games, and return their scores."""
        scores = []
        for _ in range(games):
            self.play(player, deal(self.draw()), 0)
            scores.append(self.score)
        return scores

    def add_starts(self, Player player, int games):
        """Keep some boards from each of that many games, for any player to start from."""
        cdef int length
        for _ in range(games):
            length = self.play(player, deal(self.draw()), 0)
            for _ in range(1 + length // 100):
                self.pool[self.pooled % POOL] = self.steps[self.draw() % length].played.after
                self.pooled += 1

    cdef Packed start(self) noexcept:
        if not self.pooled or self.draw() % 4 == 0:
            return deal(self.draw())
        cdef Packed before, board = self.pool[self.draw() % min(self.pooled, POOL)]
        board = spawn(board, self.draw())
        for _ in range(self.draw() % 4):  # People leave boards that no model player would.
            before = board
            slide(&board, self.draw() % 4)
            if board.rows != before.rows:
                board = spawn(board, self.draw())
        return board

    cdef int play(self, Player player, Packed board, double exploring) noexcept:
        # Fills in `steps` and `score`, and returns the number of moves.
        cdef Option[4] options
        cdef int move, count, i
        cdef double pick
        cdef Step *step
        self.score = 0
        for move in range(LONGEST + 1):
            step, count = &self.steps[move], player.options(board, options)
            step.expected = 0
            for i in range(count):
                step.expected += options[i].share * prospects(options[i].log_odds)
            if not count or move == LONGEST:
                break
            step.explored = self.uniform() < exploring
            pick = self.uniform()
            for i in range(count):
                pick -= 1.0 / count if step.explored else options[i].share
                if pick < 0:
                    break
            step.played = options[i]
            self.score += slide(&board, step.played.direction)
            board = spawn(board, self.draw())
        return move

    cdef inline uint64_t draw(self) noexcept:
        self.counter += 0x9E3779B97F4A7C15ULL
        return mix(self.counter)

    cdef inline double uniform(self) noexcept:
        return (self.draw() >> 11) / 9007199254740992.0


cdef inline float prospects(float log_odds) noexcept:
    return 1 / (1 + expf(-log_odds))
