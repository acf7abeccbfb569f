"""One game: a start, a seed, a line of moves and a cursor in it."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from .._util.arguments cimport as_direction, as_seed, whole_number
from .board cimport unwrap_start, wrap
from .packed cimport WIN_EXPONENT, Packed, deal, is_over, same, slide, spawn, top_exponent
from .stream cimport DEALT, draw, key_of

from .direction import Direction

cdef extern from "intrinsics.h":
    int lowest_bit(uint64_t bits)

WIN = 1 << WIN_EXPONENT
cdef tuple DIRECTIONS = tuple(Direction)
cdef object MAX_SCORE = <object>1 << 53


@cython.final
cdef class Game:
    """Game(seed=None, *, board=None, score=0)\n--\n\nA game of 2048, with unlimited undo.

    The same start, seed (0 to 2**64 - 1) and moves always give the same game; with no seed, a
    random one is taken. `board` and `score` start it from a position of your own.
    """

    def __cinit__(self, seed=None, *, board=None, score=0):
        self.start_seed = as_seed(seed)
        self.key = key_of(self.start_seed)
        self.start_score = whole_number("score", score, 0, MAX_SCORE)
        self.custom = board is not None
        cdef Packed start = unwrap_start(board) if self.custom else deal(self.key)
        self.reserve(256)
        self.plies[0] = Ply(start.rows, 0, start.fifth, 0, False)
        self.spawns = self.times = b""

    @staticmethod
    def from_boards(boards, *, seed=None, score=0):
        """Return the game that went through `boards`, with its moves and spawns worked out.

        Each is a Board or its rows, and a repeat is skipped. If one does not follow from the one
        before, InputError says why. Beyond these moves, `seed` deals the tiles; by default it
        comes from the game itself. `score` is the score on the first board.
        """
        from .recorded import from_boards

        return from_boards(boards, seed, score)

    def __dealloc__(self):
        PyMem_Free(self.plies)

    cdef int reserve(self, Py_ssize_t capacity) except -1:
        cdef Ply *plies = <Ply *>PyMem_Realloc(self.plies, capacity * sizeof(Ply))
        if plies == NULL:
            raise MemoryError
        self.plies = plies
        self.capacity = capacity
        return 0

    cdef void follow(self, bytes spawns) noexcept:
        self.spawns, self.steps, self.recorded = spawns, spawns, len(spawns)

    cdef bint advance(self, int direction) noexcept nogil:
        cdef Packed before = self.board_at(self.cursor), board = before
        cdef uint32_t points = self.plies[self.cursor].points + slide(&board, direction)
        if same(board, before):
            return False
        cdef Py_ssize_t at = self.cursor
        cdef bint strayed = True
        if self.recorded | self.timed:  # One test is all that a bot's game pays for either.
            self.timed = min(self.timed, at)
            if at < self.recorded and not self.plies[at].strayed:
                strayed = self.steps[at] >> STEP_DIRECTION_SHIFT != direction
        if strayed:
            board = spawn(board, draw(self.key, at + DEALT))
        else:
            board = place(board, self.steps[at])
        self.cursor = self.last = at + 1
        self.plies[at + 1] = Ply(board.rows, points, board.fifth, direction, strayed)
        return True

    cdef int play(self, int direction) except -1:
        if self.cursor + 1 == self.capacity:
            self.reserve(2 * self.capacity)
        return self.advance(direction)

    def move(self, direction, /):
        """Play a move and its spawn. Return False, with nothing changed, if it is not legal."""
        cdef int checked = as_direction(direction)
        with cython.critical_section(self):
            return <bint>self.play(checked)

    @cython.critical_section
    def undo(self):
        """Take back a move, and return whether there was one. Playing it again spawns the same."""
        if self.cursor == 0:
            return False
        self.cursor -= 1
        return True

    @cython.critical_section
    def redo(self):
        """Play the last undone move again, and return whether there was one."""
        if self.cursor == self.last:
            return False
        self.cursor += 1
        return True

    def seek(self, moves, /):
        """Undo or redo until `moves` moves are played. `seek(0)` goes back to the start."""
        with cython.critical_section(self):
            self.cursor = whole_number("the number of moves played", moves, 0, self.last)

    def copy(self, *, seed=None):
        """Return an independent game with the same past, redo line and coming spawns.

        With a `seed`, only the past is the same: that seed deals the spawns to come.
        """
        cdef Game twin = Game(self.start_seed if seed is None else seed, score=self.start_score)
        with cython.critical_section(self):
            if twin.capacity < self.capacity:
                twin.reserve(self.capacity)
            memcpy(twin.plies, self.plies, (self.last + 1) * sizeof(Ply))
            twin.cursor, twin.last, twin.custom = self.cursor, self.last, self.custom
            twin.times, twin.timed = self.times, self.timed
            twin.follow(self.spawns)
        if seed is not None:
            record_past(twin)
        return twin

    @property
    def board(self):
        """The position now."""
        with cython.critical_section(self):
            return wrap(self.board_at(self.cursor))

    @property
    def score(self):
        """The starting score plus the value of every tile that a merge has made."""
        with cython.critical_section(self):
            return self.start_score + self.plies[self.cursor].points

    @property
    def moves(self):
        """How many legal moves have been played."""
        with cython.critical_section(self):
            return self.cursor

    @property
    def seed(self):
        """The seed that decides the spawns."""
        return self.start_seed

    @property
    def won(self):
        """Whether the board holds a 2048 or more."""
        with cython.critical_section(self):
            return top_exponent(self.board_at(self.cursor)) >= WIN_EXPONENT

    @property
    def over(self):
        """Whether no move is left."""
        with cython.critical_section(self):
            return is_over(self.board_at(self.cursor))

    @property
    def history(self):
        """The directions played, first to last."""
        with cython.critical_section(self):
            return tuple([DIRECTIONS[self.plies[i + 1].direction] for i in range(self.cursor)])

    def __copy__(self):
        return self.copy()

    def __deepcopy__(self, memo):
        return self.copy()

    def __reduce__(self):
        from .record import record, restore

        return restore, (record(self),)

    def __repr__(self):
        return f"<Game seed={self.seed} moves={self.moves} score={self.score}>"

    def __str__(self):
        return str(self.board)

    def _repr_html_(self):
        from ..notation import html

        state = ", game over" if self.over else ""
        return html.board(self.board.rows, f"Score {self.score:,}, move {self.moves:,}{state}")


cdef int record_past(Game game) except -1:
    """Make it a recorded game that ends at its cursor, so that its past owes the seed nothing."""
    cdef bytearray steps = bytearray(game.cursor)
    cdef Packed slid
    cdef Py_ssize_t at
    cdef uint8_t direction
    cdef int bit
    for at in range(game.cursor):
        slid, direction = game.board_at(at), game.plies[at + 1].direction
        slide(&slid, direction)
        # A new 2 sets the lowest bit of its cell, and a 4 the next.
        bit = lowest_bit(game.plies[at + 1].rows ^ slid.rows)
        steps[at] = direction << STEP_DIRECTION_SHIFT | bit % 4 * STEP_FOUR | bit // 4
        game.plies[at + 1].strayed = False
    game.follow(bytes(steps))
    game.custom, game.last, game.timed = True, game.cursor, min(game.timed, game.cursor)
    return 0
