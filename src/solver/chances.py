"""Turns a search's risk into the chance of making a tile.

A risk looks about 200 moves ahead, so a chance is the product of two parts, both measured on games
of `Solver(depth=2)`: getting out of the present position, and getting through what lies ahead.
"""

from functools import lru_cache
from math import exp, log

from ..core.board import Board
from .chance_table import CURVES, HAZARDS

STEP = 64  # The way to a goal is cut into steps, in each of which the tiles' sum grows by this.
KNOTS = (-8, -6, -4, -2, 0, 2, 4)  # The log-odds of risk at which each curve is given.
_FADE = 0.995 ** (STEP / 2.2)  # How much less a risk sees of each later step. A move adds 2.2.


def chance(after: Board, risk: float, goal: int) -> float:
    """The chance of a `goal` tile, after a move that slid the tiles to `after` with this risk."""
    if after.max_tile >= goal:
        return 1.0
    if risk >= 1:
        return 0.0
    total = tile_sum(after)
    return ahead(total, goal) / (1 + exp(_along(CURVES[stage(total, goal)], log_odds(risk))))


def ahead(total: int, goal: int) -> float:
    """The chance of `goal` from a board with no risk, whose tiles sum to `total`."""
    return _ahead(total // STEP, goal // STEP)


def stage(total: int, goal: int) -> int:
    """Which of the curves fits: a risk means more or less with the goal near or the board full."""
    if goal - total < 2 * STEP:
        return 0
    large_tiles = (total // 512).bit_count()
    return 1 if large_tiles < 2 else 2 if large_tiles < 4 else 3


def crowding(step: int) -> int:
    """How many tiles of 64 or more a tidy board holds as it enters `step`."""
    return max(step - 1, 0).bit_count()


def tile_sum(board: Board) -> int:
    """The sum of the tiles, which tells how far a game has come."""
    return sum(map(sum, board.rows))


def log_odds(risk: float) -> float:
    """Of a risk below 1."""
    return log(max(risk, 1e-9) / (1 - risk))


@lru_cache(maxsize=4096)
def _ahead(first: int, last: int) -> float:
    steps = enumerate(range(first + 1, last + 1))
    return exp(-sum(HAZARDS[crowding(step)] * (1 - _FADE**away) for away, step in steps))


def _along(curve: tuple[float, ...], x: float) -> float:
    """Straight between the knots, and rising as `x` does beyond them."""
    inside = min(max(x, KNOTS[0]), KNOTS[-1])
    place = (inside - KNOTS[0]) / (KNOTS[1] - KNOTS[0])
    knot = min(int(place), len(KNOTS) - 2)
    return curve[knot] + (curve[knot + 1] - curve[knot]) * (place - knot) + x - inside
