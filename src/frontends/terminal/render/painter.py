"""Draws blocks on the canvas."""

from collections.abc import Sequence

from ...blocks import Block, Boards, Chart, Tone
from ...i18n.text_width import width
from ...typesetting import Line, typeset
from .animation import at_rest
from .canvas import Canvas, Rect
from .layout import Layout, largest_grid
from .palette import PLAIN, Style, in_bold
from .tiles import draw_tiles, mark_cells

_DIGITS = 4  # In a cell of the smallest boards.
_SMALLEST_BOARD = 4 * _DIGITS + 3
_BOARD_GAP = 2
_GREY = 244


def lines_of(blocks: Sequence[Block], columns: int) -> list[Line]:
    """Blocks at their minimum height, a blank line apart. Boards leave only their captions."""
    parts = filter(None, (_shortest_lines(block, columns, boards=False) for block in blocks))
    return [line for part in parts for line in ([], *part)][1:]


def paint_lines(canvas: Canvas, area: Rect, lines: Sequence[Line], style: Style = PLAIN) -> None:
    """Draw `lines` from the top of `area`, on a background of `style`."""
    for y, line in enumerate(lines, area.top):
        for indent, text, tone, from_left in line:
            if from_left:
                canvas.paint(y, area.left + indent, text, _style(canvas, tone, style))
            else:
                canvas.write(y, area, text, _style(canvas, tone, style), indent)


def paint(canvas: Canvas, area: Rect, blocks: Sequence[Block], style: Style) -> None:
    """Draw as many whole blocks as fit. Boards and charts grow into the rows that are left."""
    kept: list[tuple[Block, list[Line]]] = []
    spare = area.height
    for block in blocks:
        lines = _shortest_lines(block, area.width, boards=True)
        if len(lines) > spare:
            lines = _shortest_lines(block, area.width, boards=False)
        if len(lines) > spare:
            canvas.left_out += blocks[blocks.index(block) :]
            break
        if lines:
            kept.append((block, lines))
            spare -= len(lines)
    gap = int(spare >= len(kept) - 1)
    spare -= gap * (len(kept) - 1)
    y = area.top
    for block, lines in kept:
        room = area._replace(top=y, height=len(lines) + spare)
        if isinstance(block, Boards) and not any(lines):
            used = _paint_boards(canvas, room, block, style)
        else:
            shown = typeset(block, area.width, room.height) if isinstance(block, Chart) else lines
            paint_lines(canvas, room, shown, style)
            used = len(shown)
        y, spare = y + used + gap, room.height - used


def _shortest_lines(block: Block, columns: int, *, boards: bool) -> list[Line]:
    """The fewest lines that a block takes. With `boards`, blank lines reserve their rows."""
    if not isinstance(block, Boards):
        return typeset(block, columns)
    widest = max(_SMALLEST_BOARD, *(width(each.caption.text) for each in block.diagrams))
    if boards and len(block.diagrams) * (widest + _BOARD_GAP) - _BOARD_GAP <= columns:
        return [[]] * 5
    return [line for each in block.diagrams for line in typeset(each.caption, columns)]


def _style(canvas: Canvas, tone: Tone | int, style: Style) -> Style:
    palette = canvas.palette
    if isinstance(tone, int):
        return palette.tile(tone)
    if tone == "good" and style == palette.box:
        return palette.good
    if tone == "bad":
        return palette.bad
    if tone == "faint":  # Not every terminal can dim.
        return style._replace(fg=_GREY) if palette.colours == 256 else style._replace(dim=True)
    return in_bold(style) if tone == "strong" else style._replace(reverse=tone == "chosen")


def _paint_boards(canvas: Canvas, area: Rect, boards: Boards, style: Style) -> int:
    """Draw them as large as `area` allows, and return the rows used."""
    share = (area.width + _BOARD_GAP) // len(boards.diagrams)
    grid = largest_grid(canvas, area.height - 1, share - _BOARD_GAP)
    widest = max(width(each.caption.text) for each in boards.diagrams)
    columns = max(widest, grid.width if grid else _SMALLEST_BOARD)
    for index, (caption, board, marked) in enumerate(boards.diagrams):
        box = area.part(index * min(share, columns + 2 * _BOARD_GAP), columns)
        canvas.write(box.top, box, caption.text, in_bold(_style(canvas, caption.tone, style)))
        if grid:
            place = box.part(0, grid.width)._replace(top=box.top + 1, height=grid.height)
            draw_tiles(canvas, Layout(grid, place), at_rest(board))
            mark_cells(canvas, Layout(grid, place), marked, board)
            continue
        left = box.part(0, _SMALLEST_BOARD).left
        for cell, tile in enumerate(tile for row in board.rows for tile in row):
            y, x = box.top + 1 + cell // 4, left + cell % 4 * (_DIGITS + 1)
            canvas.paint(y, x, *_small_cell(canvas, tile, marked=cell in marked))
    return 1 + (grid.height if grid else 4)


def _small_cell(canvas: Canvas, tile: int, *, marked: bool) -> tuple[str, Style]:
    """With no room for brackets, only the marked cells have a colour."""
    palette = canvas.palette
    number = (f"{tile // 1024}k" if tile > 9999 else str(tile or "·")).rjust(_DIGITS)
    if not marked:
        return number, Style(palette.box.fg, palette.empty)
    return number, palette.tile(tile or 2) if palette.colours else palette.bad
