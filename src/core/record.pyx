"""A game as plain data, and back."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint64_t

from .board cimport Board, unwrap, unwrap_start, wrap
from .game cimport STEP_CELL, STEP_DIRECTION_SHIFT, STEP_FOUR, Game, place
from .packed cimport Packed, exponent_at, same, slide
from .stream cimport mix

from collections import namedtuple
from struct import pack, unpack

from .direction import Direction
from .errors import InputError

Record = namedtuple(
    "Record", "seed board score line cursor spawns times", defaults=(b"", b""), module=__name__
)
Record.__doc__ = """All that defines a game.

`board` and `score` are the start; `board` is None if the seed dealt it. `line` has one byte for
each move, those that can be redone included, and `cursor` of them are played.

`spawns` has a step (see game.pxd) for each move of a game played elsewhere, and never changes.
While the line has made the same moves it gets these tiles, and after that the seed's.

`times` has each move's milliseconds in four bytes, lowest first, or all ones if they are unknown.
It may stop before the line does.
"""

cdef object UNKNOWN = 0xFFFFFFFF


def record(Game game not None):
    """Return the game's record."""
    cdef Py_ssize_t i
    cdef char *directions
    with cython.critical_section(game):
        line = PyBytes_FromStringAndSize(NULL, game.last)
        directions = PyBytes_AS_STRING(line)
        for i in range(game.last):
            directions[i] = game.plies[i + 1].direction
        start = wrap(game.board_at(0)) if game.custom else None
        times = game.times[:4 * game.timed]
        return Record(
            game.start_seed, start, game.start_score, line, game.cursor, game.spawns, times
        )


def restore(saved):
    """Rebuild a game by playing its record. Raise InputError if the record cannot be played."""
    cdef Game game = Game(saved.seed, board=saved.board, score=saved.score)
    cdef bytes line = saved.line, times = saved.times
    cdef unsigned char direction
    check_steps(game.board_at(0), saved.spawns)
    game.follow(saved.spawns)
    for direction in line:
        if direction > 3:
            raise InputError(f"move {game.cursor + 1} is not a direction")
        if not game.play(direction):
            raise bad_move(game.cursor, direction, "is not legal on its board")
    if len(times) % 4 or len(times) > 4 * game.last:
        raise InputError(f"the move times do not fit the game's {game.last} moves")
    game.times, game.timed = times, len(times) // 4
    game.seek(saved.cursor)
    return game


cdef int check_steps(Packed board, bytes spawns) except -1:
    cdef Packed before
    cdef Py_ssize_t i
    cdef int direction, cell
    for i in range(len(spawns)):
        direction, cell = spawns[i] >> STEP_DIRECTION_SHIFT, spawns[i] & STEP_CELL
        if direction > 3:
            raise InputError(f"move {i + 1} is not a direction")
        before = board
        slide(&board, direction)
        if same(board, before):
            raise bad_move(i, direction, "is not legal on its board")
        if exponent_at(board, cell):
            where = f"row {cell // 4 + 1}, column {cell % 4 + 1}"
            raise bad_move(i, direction, f"has its new tile in {where}, which is not empty")
        board = place(board, spawns[i])
    return 0


cdef object bad_move(Py_ssize_t index, int direction, str fault):
    return InputError(f"move {index + 1} ({Direction(direction).name.lower()}) {fault}")


def recorded(board, bytes spawns not None=b"", times=b"", *, seed=None, score=0):
    """Return the game that goes from `board` through the steps in `spawns`, at its end.

    With no seed it takes a hash of the play, so that the same game is the same in any format.
    """
    cdef Packed start = unwrap_start(board)
    cdef uint64_t digest = mix(mix(start.rows) + start.fifth)
    cdef uint8_t step
    line = bytearray()
    for step in spawns:
        digest = mix(digest + step + 1)
        line.append(step >> STEP_DIRECTION_SHIFT)
    seed = digest if seed is None else seed
    return restore(Record(seed, board, score, bytes(line), len(line), spawns, times))


def from_boards(boards, seed, score):
    """See Game.from_boards."""
    cdef list given = [board if isinstance(board, Board) else Board(board) for board in boards]
    cdef Packed before, after
    cdef Py_ssize_t i
    if not given:
        raise InputError("a game needs at least one board")
    spawns = bytearray()
    for i in range(1, len(given)):
        before, after = unwrap(given[i - 1]), unwrap(given[i])
        if not same(before, after):
            step = step_between(before, after)
            if step < 0:
                raise InputError(f"board {i + 1} does not follow from board {i}")
            spawns.append(step)
    return recorded(given[0], bytes(spawns), seed=seed, score=score)


cdef int step_between(Packed before, Packed after) noexcept:
    cdef Packed slid
    cdef int direction, cell, step
    for direction in range(4):
        slid = before
        slide(&slid, direction)
        for cell in range(16):
            step = direction << STEP_DIRECTION_SHIFT | cell
            step |= STEP_FOUR * (exponent_at(after, cell) == 2)
            if not (same(slid, before) or exponent_at(slid, cell)):
                if same(place(slid, step), after):
                    return step
    return -1


def note_time(Game game not None, milliseconds):
    """Note how long the move that led to the game's board took."""
    cdef bytes time = pack_times([milliseconds]) or b"\xff" * 4
    cdef Py_ssize_t at
    cdef bytes known
    with cython.critical_section(game):
        if game.cursor == 0:
            raise InputError("no move has been played")
        at = 4 * (game.cursor - 1)
        known = game.times[:4 * game.timed]
        game.times = b"".join([known[:at], b"\xff" * (at - len(known)), time, known[at + 4:]])
        game.timed = len(game.times) // 4


def move_times(Game game not None):
    """Return the milliseconds that each move of `game.history` took, or None where unknown."""
    saved = record(game)
    return tuple(unpack_times(saved.times[:4 * saved.cursor].ljust(4 * saved.cursor, b"\xff")))


def pack_times(times):
    """Return milliseconds as a Record holds them. None, or more than 49 days, is unknown."""
    cdef list words = [ms if ms is not None and 0 <= ms < UNKNOWN else UNKNOWN for ms in times]
    while words and words[len(words) - 1] == UNKNOWN:
        words.pop()
    return pack(f"<{len(words)}I", *words)


def unpack_times(bytes times not None):
    """Return a Record's times as a list of milliseconds, with None where they are unknown."""
    return [None if time == UNKNOWN else time for time in unpack(f"<{len(times) // 4}I", times)]
