"""A chart of bars that fills the block it is given."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from .canvas import Canvas, Rect
from .palette import embolden

_BLOCKS = " ▁▂▃▄▅▆▇█"
_STEPS = len(_BLOCKS) - 1
SCALE = len("100% ")
"""Columns that the scale takes from the bars."""


class Chart:
    """Shares from 0 to 1, of moves or games in their order, on a backing of `palette.box`.

    A column that stands for several shows the lowest: a mean would hide a sudden fall.
    """

    def __init__(self, canvas: Canvas, area: Rect, shares: Sequence[float]) -> None:
        """`area` has the scale at its left, and the axis in its last row."""
        self._canvas, self._shares = canvas, shares
        self._plot = Rect(area.top, area.left + SCALE, area.height - 1, area.width - SCALE)
        columns = self._plot.width
        starts = [column * len(shares) // columns for column in range(columns + 1)]
        self._spans = [range(start, max(end, start + 1)) for start, end in pairwise(starts)]

    def draw(self, chosen: int | None = None, floor: float = 0.0) -> None:
        """Draw bars that rise from the share `floor`, with those for index `chosen` picked out."""
        canvas, plot, palette = self._canvas, self._plot, self._canvas.palette
        lowest = (min(self._shares[span.start : span.stop]) for span in self._spans)
        steps = _STEPS * plot.height
        levels = [max(1, round((share - floor) / (1 - floor) * steps)) for share in lowest]
        if 3 * len(self._shares) <= plot.width:  # Bars this wide need a gap to be told apart.
            for column, (span, following) in enumerate(pairwise(self._spans)):
                levels[column] *= span == following
        for row in range(plot.height):
            y, below = plot.top + row, _STEPS * (plot.height - 1 - row)
            bars = "".join(_BLOCKS[min(max(level - below, 0), _STEPS)] for level in levels)
            canvas.paint(y, plot.left, bars, palette.good._replace(bold=False))
            for column in self._columns(chosen) if chosen is not None else ():
                canvas.paint(y, plot.left + column, bars[column], palette.box)
        canvas.paint(plot.bottom, plot.left, "─" * plot.width, palette.box)
        canvas.paint(plot.bottom - 1, plot.left - SCALE, f"{floor:4.0%}", palette.box)
        canvas.paint(plot.top, plot.left - SCALE, "100%", palette.box)

    def label(self, labels: Iterable[tuple[int, str]]) -> None:
        """Write numbers at the top of the bars, each from the bar of its index, if it has room."""
        plot, free = self._plot, 0
        for index, text in labels:
            column = min(self._columns(index)[0], plot.width - len(text))
            if column >= free:
                free = column + len(text) + 1
                self._canvas.paint(plot.top, plot.left + column, text, self._canvas.palette.box)

    def mark(self, marks: Iterable[tuple[int, str]]) -> None:
        """Put characters on the axis, each under the bar of its index.

        One that would touch an earlier one is left out, or 3 and 7 would read as 37.
        """
        taken: set[int] = set()
        for index, glyph in marks:
            columns = self._columns(index)
            if (x := self._plot.left + columns[len(columns) // 2]) not in taken:
                taken |= {x - 1, x, x + 1}
                self._canvas.paint(self._plot.bottom, x, glyph, embolden(self._canvas.palette.box))

    def _columns(self, index: int) -> list[int]:
        return [column for column, span in enumerate(self._spans) if index in span]
