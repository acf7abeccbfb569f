"""The frame of a screen that has no board: a title bar, a column of text and the keys."""

from __future__ import annotations

from ..canvas import Canvas, Rect
from ..scene import Pairs, draw_keys

_WIDEST = 74


def page_area(canvas: Canvas) -> Rect:
    """The room for the page's own content."""
    width = min(_WIDEST, canvas.width)
    margin = 2 if canvas.height >= 16 else 1
    return Rect(margin, (canvas.width - width) // 2, canvas.height - 2 * margin, width)


def draw_page(canvas: Canvas, title: str, aside: str, keys: Pairs) -> None:
    """Draw the title bar, with `aside` at its right, and the line of keys."""
    area = page_area(canvas)
    bar = f" {title}".ljust(area.width - len(aside) - 1) + f"{aside} "
    canvas.put(0, area.left, bar, canvas.palette.gold)
    draw_keys(canvas, canvas.height - 1, keys)
