"""Drawing the board and its tiles."""

from __future__ import annotations

from collections.abc import Iterable

from ...core.direction import Direction
from .animation import Sprite
from .canvas import Canvas, Rect
from .digits import big_number
from .layout import Layout
from .palette import DEFAULT, DIM, Style

_ARROWS = {Direction.UP: "↑", Direction.RIGHT: "→", Direction.DOWN: "↓", Direction.LEFT: "←"}


def name_of(direction: Direction) -> str:
    """A direction as an arrow and a word."""
    return f"{_ARROWS[direction]} {direction.name.lower()}"


def draw_board(canvas: Canvas, layout: Layout, sprites: Iterable[Sprite]) -> None:
    """Draw the empty board, and then the tiles on it."""
    palette = canvas.palette
    if _is_slab(canvas, layout.cell(0)):
        canvas.slab(layout.board, palette.board, DEFAULT, thin=True)
    elif palette.colours:
        canvas.fill(layout.board, Style(palette.board, palette.board))
    for index in range(16):
        cell = layout.cell(index)
        if palette.empty == palette.board:
            dot = palette.box if palette.colours else DIM
            canvas.centre(cell.top + cell.height // 2, cell, "·", dot)
        else:
            _paint(canvas, cell, palette.empty)
    for sprite in sprites:
        start, end = layout.cell(sprite.start), layout.cell(sprite.end)
        top = start.top + round((end.top - start.top) * sprite.along)
        left = start.left + round((end.left - start.left) * sprite.along)
        _draw_tile(canvas, start._replace(top=top, left=left), sprite)


def mark_new_tile(canvas: Canvas, layout: Layout, cell: int, value: int) -> None:
    """Put a dot on the tile that has just appeared, for when no motion shows it."""
    rect = layout.cell(cell)
    style = canvas.palette.tile(value)
    canvas.put(rect.top + min(1, rect.height // 2), rect.right - 2, "•", style)


def point(canvas: Canvas, layout: Layout, direction: Direction) -> None:
    """Put an arrow on the side of the board that `direction` leads to, if it has a rim."""
    board, style = layout.board, canvas.palette.gold
    if not layout.grid.rim_rows:
        return
    if direction in (Direction.UP, Direction.DOWN):
        up = direction == Direction.UP
        canvas.centre(
            board.top if up else board.bottom - 1, board, " ▲ ▲ " if up else " ▼ ▼ ", style
        )
        return
    left = direction == Direction.LEFT
    middle = board.top + board.height // 2
    for y in range(middle - 1, middle + 1 + board.height % 2):
        canvas.put(y, board.left if left else board.right - 1, "◄" if left else "►", style)


def _is_slab(canvas: Canvas, rect: Rect) -> bool:
    return bool(canvas.palette.colours) and canvas.unicode and rect.height >= 3


def _paint(canvas: Canvas, rect: Rect, colour: int) -> None:
    if _is_slab(canvas, rect):
        canvas.slab(rect, colour, canvas.palette.board)
    else:
        canvas.fill(rect, Style(colour, colour))


def _draw_tile(canvas: Canvas, cell: Rect, sprite: Sprite) -> None:
    palette = canvas.palette
    style = palette.tile(sprite.value)
    rect = cell
    if sprite.size > 0:
        rect = cell.inset(0, -1)
    elif sprite.size < 0:
        shrink = -sprite.size * max(1, cell.height // 4)
        rect = cell.inset(min(shrink // 2, cell.height // 2), min(shrink, cell.width // 2 - 1))
    room = rect.width if sprite.size < 0 else cell.width
    if not palette.colours:
        if sprite.size > 0:
            style = style._replace(reverse=not style.reverse)
        if rect.height >= 3 and canvas.unicode and style.reverse and not style.bold:
            canvas.slab(rect, DEFAULT, DEFAULT)
        elif rect.height >= 3 and rect.width >= len(str(sprite.value)) + 2:
            canvas.frame(rect, style._replace(bold=False), heavy=style.bold)
            room -= 2
        else:
            style = style._replace(underline=style.bold)
            canvas.fill(rect, style)
    elif sprite.size > 0 or rect.height < cell.height:
        canvas.fill(rect, style)
    else:
        _paint(canvas, rect, style.bg)
    rows = big_number(sprite.value, rect.height if canvas.unicode else 1, room)
    for y, row in enumerate(rows, cell.top + (cell.height - len(rows)) // 2):
        canvas.centre(y, cell, row, style)
