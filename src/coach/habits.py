"""The habits that end games early, as one move shows them."""

from collections import Counter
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
    HURRY = "hurry"
    """The same, made quickly. It takes move times to tell."""


def habit_shown(
    board: Board, played: Direction, best: Direction, *, quick: bool = False
) -> Habit | None:
    """The habit that `played` plainly shows, or None. If several fit, the first of `Habit`.

    Harm that was there already, or that `best` does too, is not put down to the move.
    """
    if played == best:
        return None
    (after, points), (other, other_points) = board.slide(played), board.slide(best)
    before, worse, better = _cells(board), _cells(after), _cells(other)
    top = board.max_tile
    if top >= _BIG and _in_corner(before) == top and _in_corner(worse) < top <= _in_corner(better):
        return Habit.LEFT_CORNER
    made = Counter(worse) - Counter(before)  # A new tile had no place in the order to lose.
    if points > other_points and _cut_off(worse) - made - (_cut_off(before) | _cut_off(better)):
        return Habit.GREEDY_MERGE
    if _walled_in(worse) > max(_walled_in(before), _walled_in(better)):
        return Habit.WALLED_IN
    if before.count(0) <= _NEARLY_FULL:
        return Habit.HURRY if quick else Habit.CROWDED_BOARD
    return None


def _cells(board: Board) -> list[int]:
    return [tile for row in board.rows for tile in row]


def _in_corner(cells: list[int]) -> int:
    """The largest tile in any corner."""
    return max(cells[corner] for corner in _CORNERS)


def _cut_off(cells: list[int]) -> Counter[int]:
    """The big tiles, short of the largest, that touch no equal or larger one to grow into."""
    top = max(cells)
    return Counter(
        tile
        for tile, beside in zip(cells, _NEIGHBOURS, strict=True)
        if _BIG <= tile < top and all(cells[cell] < tile for cell in beside)
    )


def _walled_in(cells: list[int]) -> int:
    """How many small tiles have only big and much larger ones beside them."""
    return sum(
        0 < tile < _BIG and all(cells[cell] >= max(_BIG, _WALL * tile) for cell in beside)
        for tile, beside in zip(cells, _NEIGHBOURS, strict=True)
    )
