"""Checks a model player's chances against the solver, which makes other errors than it does.

Alone, a model player overrates a dash for the goal that wrecks the board, and it mends a broken
corner more easily than people do. The figures here are from play-outs by bots of many styles.
"""

from functools import lru_cache
from math import exp, log

from ..core.board import Board
from ..core.direction import Direction
from ..solver.engine import careful_risks
from .rating import risk_of_ending

_DEPTH = 2
# What the solver's log-odds count for, beside the model player's: in picking the move, and as the
# most that another move can be said to lose.
_VOTE, _VETO = 0.25, 0.6
# The veto comes in between these levels. Weaker players really lose what the solver would win back.
_WEAK, _ABLE = 4_000, 10_000
_CORNER_COST = 0.25  # In log-odds.
_CORNERS = {0: (1, 4), 3: (2, 7), 12: (8, 13), 15: (11, 14)}  # And the cells beside each.
_KEPT_FROM = 7  # The exponent of 128.


def confirmed(
    board: Board, goal: int, level: int, chances: dict[Direction, float]
) -> dict[Direction, float]:
    """The `chances` at a level, as far as the solver bears them out. The move to play is first."""
    safety = _safety(board)
    made = [move for move in chances if board.slide(move)[0].max_tile >= goal]
    # The next tile's danger is known exactly, so the log-odds are of what comes after it.
    lives = {move: 1 - risk_of_ending(board, move) for move in chances}
    odds = {
        move: _log_odds(chance, lives[move]) - _CORNER_COST * _gives_up_corner(board, move)
        for move, chance in chances.items()
    }
    safest = max(safety.values())

    def merit(move: Direction) -> float:
        return lives[move] * _chance(odds[move] + _VOTE * (safety[move] - safest))

    best = max(made or chances, key=merit)
    veto = min(max(log(level / _WEAK) / log(_ABLE / _WEAK), 0), 1)
    found = dict.fromkeys(sorted(made, key=merit, reverse=True), 1.0)
    for move in sorted(chances.keys() - made, key=lambda move: (-merit(move), move)):
        said = max(odds[best] - odds[move], 0)
        borne_out = min(said, _VETO * max(safety[best] - safety[move], 0))
        doubted = 0 if made else veto * (said - borne_out)
        found[move] = lives[move] * _chance(odds[best] - said + doubted)
    return {move: min(chance, found[best]) for move, chance in found.items()}


@lru_cache(16)
def _safety(board: Board) -> dict[Direction, float]:
    """The solver's log-odds against its risk, for each move."""
    return {move: _log_odds(1 - risk) for move, risk in careful_risks(board, _DEPTH).items()}


def _gives_up_corner(board: Board, move: Direction) -> bool:
    """Whether it moves a largest tile that has the next largest beside it, and so is kept there."""
    cells = board.exponents
    *_, second, top = sorted(cells)
    return top >= _KEPT_FROM and any(
        cells[corner] == top > board.slide(move)[0].exponents[corner]
        and second in (cells[beside[0]], cells[beside[1]])
        and second < top
        for corner, beside in _CORNERS.items()
    )


def _log_odds(chance: float, out_of: float = 1) -> float:
    share = min(max(chance / out_of, 1e-9), 1 - 1e-4) if out_of > 0 else 1e-9
    return log(share / (1 - share))


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
