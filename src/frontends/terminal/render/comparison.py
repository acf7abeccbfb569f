"""Two small boards side by side: what the move played leaves, and what a better one does."""

from collections.abc import Sequence
from typing import NamedTuple

from ....core.board import Board
from .canvas import Canvas, Rect
from .palette import Style, embolden

_CELL = len("1024*")
HEIGHT, WIDTH = 5, 2 * 4 * _CELL + 2


class Side(NamedTuple):
    """A board under a move's name and chance, with the cells to look at."""

    move: str
    chance: str
    board: Board
    marked: Sequence[int]


def draw_comparison(canvas: Canvas, area: Rect, sides: Sequence[Side], style: Style) -> None:
    """Draw the worse side and then the better, from the top of `area`, on a backing of `style`."""
    palette = canvas.palette
    step = min(area.width - 4 * _CELL, 5 * _CELL)
    for index, (side, verdict) in enumerate(zip(sides, (palette.bad, palette.good), strict=True)):
        box = area.part(index * step, 4 * _CELL)
        canvas.pair(box.top, box, side.move, side.chance, embolden(style), embolden(verdict))
        for cell in range(16):
            y, x = box.top + 1 + cell // 4, box.left + cell % 4 * _CELL
            canvas.paint(y, x, *_cell(canvas, side, cell))


def _cell(canvas: Canvas, side: Side, cell: int) -> tuple[str, Style]:
    """Only the marked cells have a colour, so that the eye goes to them."""
    palette, tile = canvas.palette, side.board.rows[cell // 4][cell % 4]
    number = f"{tile // 1024}k" if tile > 9999 else str(tile or "·")
    if cell not in side.marked:
        return f"{number:>4} ", Style(palette.box.fg, palette.empty)
    return f"{number:>4}*", palette.tile(tile or 2) if palette.colours else palette.bad
