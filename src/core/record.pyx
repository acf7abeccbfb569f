"""A game as plain data, and back."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t

from .board cimport wrap
from .game cimport STEP_CELL, STEP_DIRECTION_SHIFT, STEP_FOUR, Game, place
from .packed cimport SUM_LIMIT, TOP_EXPONENT, Packed, exponent_at, pack, same, slide

import struct
from collections import namedtuple

from .direction import Direction
from ..errors import InputError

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

cdef enum:
    STEP_REPEAT = 0x80  # In place of a step: the position is the same,
    STEP_BREAK = 0xFF  # or no move leads to it.
REPEAT, BREAK = STEP_REPEAT, STEP_BREAK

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


def steps_between(bytes cells not None, bytes wishes not None=b""):
    """Return a step, REPEAT or BREAK for each position in `cells` after the first.

    A position is 16 exponents. Where two directions fit, the one in `wishes` is taken.
    """
    cdef const uint8_t *exponents = cells
    cdef Py_ssize_t i
    steps = bytearray()
    for i in range(len(cells) // 16 - 1):
        steps.append(step_after(exponents + 16 * i, wishes[i] if i < len(wishes) else 0))
    return bytes(steps)


cdef int step_after(const uint8_t *exponents, int wish) noexcept:
    if not (is_valid(exponents) and is_valid(exponents + 16)):
        return STEP_BREAK
    cdef Packed before = pack(exponents), after = pack(exponents + 16), slid
    cdef int turn, direction, cell, step
    if same(before, after):
        return STEP_REPEAT
    for turn in range(4):
        direction, slid = (wish + turn) & 3, before
        slide(&slid, direction)
        if same(slid, before):
            continue
        for cell in range(16):
            step = direction << STEP_DIRECTION_SHIFT | cell
            if exponents[16 + cell] == 2:
                step |= STEP_FOUR
            if not exponent_at(slid, cell) and same(place(slid, step), after):
                return step
    return STEP_BREAK


cdef bint is_valid(const uint8_t *exponents) noexcept:
    cdef int cell, total = 0
    for cell in range(16):
        if exponents[cell] > TOP_EXPONENT:
            return False
        total += (1 << exponents[cell]) & ~1
    return total < SUM_LIMIT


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
    return struct.pack(f"<{len(words)}I", *words)


def unpack_times(bytes times not None):
    """Return a Record's times as a list of milliseconds, with None where they are unknown."""
    words = struct.unpack(f"<{len(times) // 4}I", times)
    return [None if ms == UNKNOWN else ms for ms in words]
