"""A bar for each move's chance, in the block under the board."""

from collections.abc import Sequence
from typing import NamedTuple

from ...i18n import right_to_left
from ...i18n.text_width import width, wrap
from .canvas import Canvas, Rect

_FIGURE = len(" 99.7% ")


class Bar(NamedTuple):
    """A move's name, its chance as a share and in figures, and its grade."""

    move: str
    share: float
    figure: str
    grade: str


def draw_bars(canvas: Canvas, block: Rect, bars: Sequence[Bar]) -> None:
    """Draw `bars` under the heading of `block`, or only their figures if it has too few rows."""
    area, style = _under_heading(block), canvas.palette.box
    if area.height < len(bars):
        return draw_note(canvas, block, "  ".join(f"{bar.move} {bar.figure}" for bar in bars))
    start = max(width(bar.move) for bar in bars) + _FIGURE
    grades = max(width(bar.grade) for bar in bars) + 2
    if start + 2 * grades > area.width:
        grades = 0
    room = area.width - start - grades
    for y, bar in enumerate(bars, area.top):
        canvas.pair(y, area.part(0, start - 1), bar.move, bar.figure, style, style)
        filled = ("━" * round(room * bar.share)).ljust(room, "·")
        track = filled[::-1] if right_to_left() else filled
        canvas.paint(y, area.part(start, room).left, track, canvas.palette.good)
        if grades:
            canvas.write(y, area, bar.grade, style, start + room + 2)


def draw_note(canvas: Canvas, block: Rect, text: str) -> None:
    """Write `text` under the heading of `block`, in place of bars."""
    area = _under_heading(block)
    lines = wrap(text, area.width)
    for y, line in enumerate(lines[: area.height], area.top):
        canvas.write(y, area, line, canvas.palette.box)
    canvas.lost += lines[area.height :]


def _under_heading(block: Rect) -> Rect:
    area = block.inset(1, 2)
    return area._replace(top=area.top + 1, height=area.height - 1)
