"""Turns a search's risk into the chance of making a tile.

A risk looks about 200 moves ahead, so a chance is the product of two parts, both measured on games
of `Solver(depth=2)`: getting out of the present position, and getting through what lies ahead.
"""

from functools import lru_cache
from math import exp, log

from ..core.board import Board
from ..core.direction import Direction
from .chance_table import CURVES, HAZARDS, SHIFTS, STRAYS

STEP = 64  # The way to a goal is cut into steps, in each of which the tiles' sum grows by this.
KNOTS = range(-7, 4)  # The log-odds of risk at which each curve is given.
USUAL_DEPTH = 3  # The curves are for risks from this deep a search.
_FADE = 0.995 ** (STEP / 2.2)  # How much less a risk sees of each later step. A move adds 2.2.
_LARGE = 9  # The exponent of 512.
_NEIGHBOURS = [
    [b for b in range(16) if abs(a // 4 - b // 4) + abs(a % 4 - b % 4) == 1] for a in range(16)
]


class Outlook:
    """How far a board is from a goal, which is all that a risk lacks to be a chance."""

    def __init__(self, board: Board, goal: int) -> None:
        self._board, total, cells = board, tile_sum(board), board.exponents
        self._free = cells.count(0)
        self.ceiling = _ahead(total // STEP, goal // STEP)
        """The chance if there were no risk now."""
        large_tiles = sum(exponent >= _LARGE for exponent in cells)
        self.kind = min(large_tiles // 2, 3), int(goal - total < 2 * STEP), int(self._free <= 2)
        """What makes the same risk more or less fatal: large tiles, a goal at hand, no room."""

    def chances(self, risks: dict[Direction, float], depth: int) -> dict[Direction, float]:
        """The chance of the goal after each move. A riskier one never gets a better chance."""
        crowd, at_hand, cramped = self.kind
        # A deeper search finds more ways out, and so less risk, in the very same position.
        shift = SHIFTS[min(depth, len(SHIFTS)) - 1][crowd]
        chances, least = dict.fromkeys(risks, 0.0), 1.0
        for move in sorted(risks, key=risks.__getitem__):
            survives, later = self.split(move, risks[move])
            if later < 1:
                usual = _along(CURVES[crowd][at_hand][cramped], log_odds(later))
                fatal = exp(usual + shift + STRAYS[crowd][strays(self._board.slide(move)[0])])
                chances[move] = least = min(least, self.ceiling * survives / (1 + fatal))
        return chances

    def split(self, move: Direction, risk: float) -> tuple[float, float]:
        """The exact chance that the next tile leaves a move, and the risk if it does."""
        survives = 1.0
        if self._free <= 1:
            spawns = self._board.slide(move)[0].spawns()
            survives -= sum(odds for board, odds in spawns if board.over)
        return survives, 1 - (1 - risk) / survives if risk < 1 and survives > 0.01 else 1


def crowding(step: int) -> tuple[int, int]:
    """How many tiles a tidy board holds as it enters `step`: from 512 up, and from 64 to 256."""
    large, small = divmod(max(step - 1, 0), 512 // STEP)
    return large.bit_count(), small.bit_count()


def strays(board: Board) -> int:
    """How many large tiles are out of place, counted up to 2.

    The largest belongs in a corner, and each other beside one at least as large. The solver seldom
    puts a stray back, and pays for it later than a risk can see.
    """
    cells = board.exponents
    largest = max(cells)
    count = int(largest >= _LARGE and largest not in (cells[0], cells[3], cells[12], cells[15]))
    for cell, beside in zip(cells, _NEIGHBOURS, strict=True):
        count += _LARGE <= cell < largest and all(cells[other] < cell for other in beside)
    return min(count, 2)


def tile_sum(board: Board) -> int:
    """The sum of the tiles, which tells how far a game has come."""
    return sum(map(sum, board.rows))


def log_odds(risk: float) -> float:
    """Of a risk below 1."""
    return log(max(risk, 1e-9) / (1 - risk))


@lru_cache(maxsize=4096)
def _ahead(first: int, last: int) -> float:
    """The chance of passing the steps to `last`, counting only the danger that a risk misses."""
    steps = map(crowding, range(first + 1, last + 1))
    hazards = (HAZARDS[large][small] for large, small in steps)
    return exp(-sum(hazard * (1 - _FADE**away) for away, hazard in enumerate(hazards)))


def _along(curve: tuple[float, ...], x: float) -> float:
    """Straight between the knots, and rising as `x` does beyond them."""
    inside = min(max(x, KNOTS[0]), KNOTS[-1])
    place = (inside - KNOTS[0]) / (KNOTS[1] - KNOTS[0])
    knot = min(int(place), len(KNOTS) - 2)
    return curve[knot] + (curve[knot + 1] - curve[knot]) * (place - knot) + x - inside
