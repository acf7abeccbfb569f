"""What the coach asks of the built-in solver."""

from functools import cache, lru_cache

from ..core.board import Board
from ..core.direction import Direction
from ..solver.engine import Engine

# Before a long chain of merges, half the board holds different tiles from 64 up. In a formation
# that is not its own, the solver misjudges such a board until its search sees the chain through.
_LOCKED_FROM, _LOCKED_CELLS, _LOCKED_DEPTH = 6, 8, 5

_engine = cache(Engine)


@lru_cache(16)
def solver_risks(board: Board, depth: int) -> dict[Direction, float]:
    """Each legal move's risk at this depth, or a greater one if the board calls for it."""
    locked = {exponent for exponent in board.exponents if exponent >= _LOCKED_FROM}
    return _engine(_LOCKED_DEPTH if len(locked) >= _LOCKED_CELLS else depth).risks(board)
