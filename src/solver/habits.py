"""The four habits that end games early, told from a board and two moves alone."""

from enum import StrEnum

from ..core.board import Board
from ..core.direction import Direction

_BIG = 32  # Smaller tiles are soon made again, so where they stand shows no habit.
_WALL = 8  # "Much larger": a tile must double three times to merge with such a neighbour.
_NEARLY_FULL = 3  # Free cells.
_CORNERS = (0, 3, 12, 15)
_NEIGHBOURS = tuple(
    tuple(b for b in range(16) if abs(a // 4 - b // 4) + abs(a % 4 - b % 4) == 1) for a in range(16)
)


class Habit(StrEnum):
    """A way to lose early. Each is equal to its name in JSON."""

    LEFT_CORNER = "left_corner"
    """The largest tile was pulled from its corner."""
    GREEDY_MERGE = "greedy_merge"
    """A merge broke the order of the big tiles."""
    WALLED_IN = "walled_in"
    """A small tile was shut in by much larger ones."""
    CROWDED_BOARD = "crowded_board"
    """A mistake with three cells free, or fewer."""


def habit_shown(board: Board, played: Direction, best: Direction) -> Habit | None:
    """The habit that `played` plainly shows and `best` avoids: the first that fits, or None."""
    if played == best:
        return None
    (after, points), (better, better_points) = board.slide(played), board.slide(best)
    before, worse, kept = _cells(board), _cells(after), _cells(better)
    if _cornered(before) and _cornered(kept) and not _cornered(worse):
        return Habit.LEFT_CORNER
    if points > better_points and _disorder(worse) > max(_disorder(before), _disorder(kept)):
        return Habit.GREEDY_MERGE
    if _walled_in(worse) > max(_walled_in(before), _walled_in(kept)):
        return Habit.WALLED_IN
    if before.count(0) <= _NEARLY_FULL:
        return Habit.CROWDED_BOARD
    return None


def _cells(board: Board) -> list[int]:
    return [tile for row in board.rows for tile in row]


def _cornered(cells: list[int]) -> bool:
    return max(cells[corner] for corner in _CORNERS) == max(cells) >= _BIG


def _disorder(cells: list[int]) -> int:
    return sum(
        tile >= _BIG and tile < max(cells) and all(cells[n] < tile for n in _NEIGHBOURS[cell])
        for cell, tile in enumerate(cells)
    )


def _walled_in(cells: list[int]) -> int:
    return sum(
        0 < tile < _BIG and all(cells[n] >= _WALL * tile for n in _NEIGHBOURS[cell])
        for cell, tile in enumerate(cells)
    )
