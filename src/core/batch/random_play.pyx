"""The random policy: each legal move is as likely as the others, and the seed decides."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from ..board cimport unwrap_start
from ..kernel.cpu cimport chosen_kernel
from ..game cimport Game
from ..kernel.kernel cimport Kernel, Outcomes
from ..packed cimport legal_bits, unpack
from ..stream cimport DEALT, draw, policy_draw, scale


def play_random(const uint64_t[::1] seeds not None, board, int32_t[:, ::1] outcomes not None):
    """Play a game for each seed. The rows of `outcomes` get scores, top tiles and move counts."""
    cdef const Kernel *kernel = chosen_kernel()
    cdef uint8_t[16] cells
    cdef const uint8_t *start = NULL
    if outcomes.shape[0] != 3 or outcomes.shape[1] != len(seeds) or not len(seeds):
        raise ValueError("outcomes must have three rows and a column for each seed")
    if board is not None:
        unpack(unwrap_start(board), cells)
        start = cells
    with nogil:
        kernel.play_random(
            &seeds[0],
            len(seeds),
            start,
            Outcomes(&outcomes[0, 0], &outcomes[1, 0], &outcomes[2, 0]),
        )


def random_move(Game game not None):
    """Return the move that `play_random` plays at this point of the game, which is not over."""
    cdef int legal
    cdef uint32_t x
    with cython.critical_section(game):
        legal = legal_bits(game.board_at(game.cursor))
        x = policy_draw(draw(game.key, game.cursor + DEALT))
    moves = [direction for direction in range(4) if legal >> direction & 1]
    if not moves:
        raise ValueError("the game is over")
    return moves[scale(x, len(moves)) >> 28]
