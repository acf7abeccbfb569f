"""The habits that end games early, as one move shows them."""

from collections import Counter
from enum import StrEnum
from operator import itemgetter

from ..core.board import Board
from ..core.direction import Direction

# Tiles are exponents here.
_BIG = 5  # Tiles below 32 are soon made again, so where they stand shows no habit.
_WALL = 3  # "Much larger": a tile must double three times to merge with such a neighbour.
_NEARLY_FULL = 3  # Free cells.
_CORNERS = (0, 3, 12, 15)
_NEIGHBOURS = tuple(
    itemgetter(*(b for b in range(16) if abs(a // 4 - b // 4) + abs(a % 4 - b % 4) == 1))
    for a in range(16)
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
    if harms := harms_done(board, played, best):
        return harms[0]
    if is_crowded(board):
        return Habit.HURRY if quick else Habit.CROWDED_BOARD
    return None


def harms_done(board: Board, played: Direction, best: Direction) -> list[Habit]:
    """Each of the first three habits that the tiles show after `played`, and not after `best`."""
    (after, points), (other, other_points) = board.slide(played), board.slide(best)
    before, worse, better = board.exponents, after.exponents, other.exponents
    harms, top = [], max(before)
    if top >= _BIG and _in_corner(before) == top and _in_corner(worse) < top <= _in_corner(better):
        harms.append(Habit.LEFT_CORNER)
    if points > other_points and (cut_off := _cut_off(worse)):
        made = Counter(worse) - Counter(before)  # A new tile had no place in the order to lose.
        if cut_off - made - (_cut_off(before) | _cut_off(better)):
            harms.append(Habit.GREEDY_MERGE)
    if (walled := _walled_in(worse)) and walled > max(_walled_in(before), _walled_in(better)):
        harms.append(Habit.WALLED_IN)
    return harms


def is_crowded(board: Board) -> bool:
    """Whether the board is nearly full."""
    return board.exponents.count(0) <= _NEARLY_FULL


def _in_corner(cells: bytes) -> int:
    """The largest tile in any corner."""
    return max(cells[corner] for corner in _CORNERS)


def _cut_off(cells: bytes) -> Counter[int]:
    """The big tiles, short of the largest, that touch no equal or larger one to grow into."""
    top = max(cells)
    return Counter(
        tile
        for tile, beside in zip(cells, _NEIGHBOURS, strict=True)
        if _BIG <= tile < top and max(beside(cells)) < tile
    )


def _walled_in(cells: bytes) -> int:
    """How many small tiles have only big and much larger ones beside them."""
    return sum(
        0 < tile < _BIG and min(beside(cells)) >= max(_BIG, tile + _WALL)
        for tile, beside in zip(cells, _NEIGHBOURS, strict=True)
    )
