"""A game as plain data, and back."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize

from .arguments cimport whole_number
from .board cimport wrap
from .game cimport Game

from collections import namedtuple

from .direction import Direction
from .errors import InputError

Record = namedtuple("Record", "seed board score line cursor", module=__name__)
Record.__doc__ = """All that defines a game.

`board` and `score` are the start; `board` is None if the seed dealt it. `line` has one byte for
each move, those that can be redone included, and `cursor` of them are played.
"""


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
        return Record(game.start_seed, start, game.start_score, line, game.cursor)


def restore(saved):
    """Rebuild a game by playing its record. Raise InputError if the record cannot be played."""
    cdef Game game = Game(saved.seed, board=saved.board, score=saved.score)
    cdef bytes line = saved.line
    cdef unsigned char direction
    for direction in line:
        if direction > 3:
            raise InputError(f"move {game.cursor + 1} is not a direction")
        if not game.play(direction):
            name = Direction(direction).name.lower()
            raise InputError(f"move {game.cursor + 1} ({name}) is not legal on its board")
    game.cursor = whole_number("the number of moves played", saved.cursor, 0, game.last)
    return game
