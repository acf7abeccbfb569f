"""Drawing the board and its tiles."""

from collections.abc import Sequence

from ....core.board import Board
from ....core.direction import Direction
from .animation import Sprite
from .canvas import Canvas, Rect
from .digits import NARROW, Font, big_number, font_for
from .layout import Layout
from .palette import DEFAULT, DIM, Style

_MARK = Style(bold=True, reverse=True)


def draw_board(canvas: Canvas, layout: Layout, sprites: Sequence[Sprite]) -> None:
    """Draw the board's background, and then its tiles."""
    palette = canvas.palette
    if _is_padded(canvas, layout.cell(0)):
        canvas.fill_padded(layout.board, palette.board, DEFAULT, thin=True)
    elif palette.colours:
        canvas.fill(layout.board, Style(palette.board, palette.board))
    draw_tiles(canvas, layout, sprites)


def draw_tiles(canvas: Canvas, layout: Layout, sprites: Sequence[Sprite]) -> None:
    """Draw the empty cells, and then the tiles on them."""
    palette = canvas.palette
    for index in range(16):
        cell = layout.cell(index)
        if palette.empty == palette.board:
            dot = palette.box if palette.colours else DIM
            canvas.paint(cell.top + cell.height // 2, cell.left + (cell.width - 1) // 2, "·", dot)
        else:
            _paint(canvas, cell, palette.empty)
    grid, largest = layout.grid, max((sprite.value for sprite in sprites), default=0)
    # Without colour a frame takes the margin, and its line leaves half a column to spare.
    font = font_for(largest, grid.tile_height if canvas.unicode else 1, grid.tile_width)
    for sprite in sprites:
        start, end = layout.cell(sprite.start), layout.cell(sprite.end)
        top = start.top + round((end.top - start.top) * sprite.progress)
        left = start.left + round((end.left - start.left) * sprite.progress)
        _draw_tile(canvas, start._replace(top=top, left=left), sprite, font)


def mark_new_tile(canvas: Canvas, layout: Layout, cell: int, board: Board) -> None:
    """Put a dot on the tile that has just appeared, for when animation is off."""
    rect = layout.cell(cell)
    style = canvas.palette.tile(2 ** board.exponents[cell])
    canvas.paint(rect.top + min(1, rect.height // 2), rect.right - 2, "•", style)


def mark_cells(canvas: Canvas, layout: Layout, cells: Sequence[int], board: Board) -> None:
    """Put brackets around each of `cells`: within it, unless some number needs all its width."""
    widest = len(str(board.max_tile))
    for cell in map(layout.cell, cells):
        rect = cell if widest + 2 <= cell.width and cell.height <= 3 else cell.inset(0, -1)
        for x, bracket in ((rect.left, "["), (rect.right - 1, "]")):
            canvas.paint(rect.top + rect.height // 2, x, bracket, _MARK)


def draw_arrow(canvas: Canvas, layout: Layout, direction: Direction) -> None:
    """Put arrows on the side of the board that `direction` leads to, if it has a border."""
    board, style = layout.board, canvas.palette.gold
    if not layout.grid.border_rows:
        return
    if direction in (Direction.UP, Direction.DOWN):
        y, arrow = (board.top, "▲") if direction == Direction.UP else (board.bottom - 1, "▼")
        canvas.centre(y, board, f"  {arrow} {arrow} {arrow} {arrow}  ", style)
        return
    # The border is one column wide, so the arrows extend between two rows of tiles.
    top = layout.cell(4).bottom - (layout.grid.gap_rows == 0)
    arrows = 2 if layout.grid.tile_height > 3 else 1
    tab = (" ◄" if direction == Direction.LEFT else " ►") * arrows + " "
    x = board.left if direction == Direction.LEFT else board.right - len(tab)
    for y in range(top, layout.cell(8).top + (layout.grid.gap_rows == 0)):
        canvas.paint(y, x, tab, style)


def _is_padded(canvas: Canvas, rect: Rect) -> bool:
    return bool(canvas.palette.colours) and canvas.unicode and rect.height >= 3


def _paint(canvas: Canvas, rect: Rect, colour: int) -> None:
    if _is_padded(canvas, rect):
        canvas.fill_padded(rect, colour, canvas.palette.board)
    else:
        canvas.fill(rect, Style(colour, colour))


def _draw_tile(canvas: Canvas, cell: Rect, sprite: Sprite, font: Font) -> None:
    palette = canvas.palette
    style = palette.tile(sprite.value)
    rect = cell
    if sprite.size > 0:
        rect = cell.inset(0, -1)
    elif sprite.size < 0:
        shrink = -sprite.size * max(1, cell.height // 4)
        rect = cell.inset(min(shrink // 2, cell.height // 2), min(shrink, cell.width // 2 - 1))
    if not palette.colours:
        if sprite.size > 0:
            style = style._replace(reverse=not style.reverse)
        if rect.height >= 3 and canvas.unicode and style.reverse and not style.bold:
            canvas.fill_padded(rect, DEFAULT, DEFAULT)
        elif rect.height >= 3 and rect.width >= len(str(sprite.value)) + 2:
            canvas.frame(rect, style._replace(bold=False), heavy=style.bold)
        else:
            style = style._replace(underline=style.bold)
            canvas.fill(rect, style)
    elif sprite.size > 0 or rect.height < cell.height:
        canvas.fill(rect, style)
    else:
        _paint(canvas, rect, style.bg)
    rows = big_number(sprite.value, font)
    if len(rows) > rect.height or len(rows[0]) > rect.width:
        return  # A new tile is still too small for its number.
    shift = font is NARROW  # Its 1 is off centre to the left, so round to the right.
    for y, row in enumerate(rows, cell.top + (cell.height - len(rows)) // 2):
        canvas.paint(y, cell.left + (cell.width - len(row) + shift) // 2, row, style)
