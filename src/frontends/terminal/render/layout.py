"""Where things go in a window of any size."""

from functools import lru_cache
from typing import NamedTuple

from .canvas import Canvas, Rect

PANEL_WIDTH = 26
_PANEL_LEAST, _PANEL_FULL = 17, 22  # Rows.
_GUTTER = 1
# Beside a board with a chart. The least is wide enough to compare two boards.
_WIDE_PANEL_LEAST, _WIDE_PANEL_MOST, _WIDE_PANEL_ROWS = 46, 56, 14
_CHART_LEAST = 6  # Rows, with its edges, its heading and its axis.
_WIDEST_NUMBER = len("131072")


class Grid(NamedTuple):
    """The board's measures, in rows and columns."""

    tile_height: int
    tile_width: int
    gap_rows: int
    """Whole rows between tiles. Slabs and frames need none: they keep their own distance."""
    gap_columns: int
    rim_rows: int
    rim_columns: int

    @property
    def height(self) -> int:
        """Rows taken by the whole board."""
        return 4 * self.tile_height + 3 * self.gap_rows + 2 * self.rim_rows

    @property
    def width(self) -> int:
        """Columns taken by the whole board."""
        return 4 * self.tile_width + 3 * self.gap_columns + 2 * self.rim_columns


class Layout(NamedTuple):
    """The parts of a screen that shows a board."""

    grid: Grid
    board: Rect
    panel: Rect | None
    """The column beside the board. Without one, the scores go on the row above the board."""
    message_row: int
    keys_row: int
    """May be the message's row too, and then a message comes first."""
    chart: Rect | None = None
    """The block below both the board and the panel."""

    def cell(self, index: int) -> Rect:
        """Where cell 0 to 15 is."""
        grid = self.grid
        row, column = divmod(index, 4)
        return Rect(
            self.board.top + grid.rim_rows + row * (grid.tile_height + grid.gap_rows),
            self.board.left + grid.rim_columns + column * (grid.tile_width + grid.gap_columns),
            grid.tile_height,
            grid.tile_width,
        )


def layout_of(canvas: Canvas, *, chart: bool = False) -> Layout | None:
    """The layout with the largest tiles that fits `canvas`, or None if it is too small.

    With `chart`, the tiles shrink to make room for one, if any size of tile leaves room.
    """
    window = (canvas.height, canvas.width, bool(canvas.palette.colours) and not canvas.unicode)
    return (_arrange_over_chart(*window) if chart else None) or _arrange(*window)


def _grids(whole_rows: bool) -> list[Grid]:
    """Every size of board, largest first. Heights are odd so that numbers sit in the middle."""
    if whole_rows:
        roomy = [Grid(rows, 2 * rows + 2, 1, 2, 1, 2) for rows in range(15, 1, -2)]
    else:
        # Each is as wide as a font needs for four digits, centred and with a margin.
        roomy = [Grid(rows, 2 * rows + 3, 0, 1, 1, 1) for rows in range(15, 5, -2)]
        roomy += [Grid(5, 12, 0, 1, 1, 1), Grid(5, 10, 0, 1, 1, 1)]
        roomy += [Grid(3, _WIDEST_NUMBER + 2, 0, 1, 1, 1), Grid(3, _WIDEST_NUMBER, 0, 1, 1, 1)]
    return [
        *roomy,
        Grid(1, _WIDEST_NUMBER, 1, 1, 0, 1),
        Grid(1, _WIDEST_NUMBER, 0, 1, 0, 0),
    ]


@lru_cache(maxsize=4)
def _arrange(height: int, width: int, whole_rows: bool) -> Layout | None:
    for grid in _grids(whole_rows):
        beside = grid.width + _GUTTER + PANEL_WIDTH
        rows = max(grid.height, _PANEL_LEAST, min(_PANEL_FULL, height - 2))
        if beside <= width and rows + 2 <= height:
            top, left = (height - rows - 2) // 2, (width - beside) // 2
            board = Rect(top + (rows - grid.height) // 2, left, grid.height, grid.width)
            panel = Rect(top, board.right + _GUTTER, rows, PANEL_WIDTH)
            return Layout(grid, board, panel, panel.bottom, panel.bottom + 1)
        if grid.width <= width and grid.height + 2 <= height:
            below = min(2, height - grid.height - 1)
            top = (height - grid.height - 1 - below) // 2 + 1
            board = Rect(top, (width - grid.width) // 2, grid.height, grid.width)
            keys_row = board.bottom + below - 1
            # Short of a row, a message goes over the rim rather than over the keys.
            return Layout(
                grid, board, None, max(keys_row - 1, board.bottom - grid.rim_rows), keys_row
            )
    return None


@lru_cache(maxsize=4)
def _arrange_over_chart(height: int, width: int, whole_rows: bool) -> Layout | None:
    """The chart takes every row that is left, which must be a quarter of them."""
    least = max(_CHART_LEAST, height // 4)
    for grid in _grids(whole_rows):
        rows = max(grid.height, _WIDE_PANEL_ROWS)
        columns = min(width - grid.width - _GUTTER, _WIDE_PANEL_MOST)
        if columns >= _WIDE_PANEL_LEAST and rows + least + 2 <= height:
            both = grid.width + _GUTTER + columns
            board = Rect((rows - grid.height) // 2, (width - both) // 2, grid.height, grid.width)
            panel = Rect(0, board.right + _GUTTER, rows, columns)
            chart = Rect(rows, board.left, height - rows - 2, both)
            return Layout(grid, board, panel, height - 2, height - 1, chart)
    for grid in _grids(whole_rows):
        if grid.width <= width and grid.height + least + 3 <= height:
            board = Rect(1, (width - grid.width) // 2, grid.height, grid.width)
            chart = Rect(board.bottom, 0, height - board.bottom - 2, width)
            return Layout(grid, board, None, height - 2, height - 1, chart)
    return None
