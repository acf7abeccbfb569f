"""The keys, the rules, the ladder and the four habits."""

from __future__ import annotations

from ... import rules_text
from ..canvas import Canvas
from ..loop import Screen
from ..palette import BOLD, PLAIN
from .bindings import BACK, scrolled
from .page import draw_page, page_area


class HelpScreen(Screen):
    """A page of text that scrolls."""

    def __init__(self, back: Screen) -> None:
        self._back = back
        self._top = 0
        self._page = 1
        self._last = len(rules_text.lines(20))  # Until it is drawn, more than enough.

    def press(self, key: str, now: float) -> Screen:
        """Scroll, or go back."""
        if key in (*BACK, "?", "enter"):
            return self._back
        self._top = scrolled(key, self._top, self._page, self._last)
        return self

    def draw(self, canvas: Canvas, now: float) -> None:
        """Draw as much of the text as fits."""
        area = page_area(canvas)
        lines = rules_text.lines(area.width, (rules_text.KEYS, *rules_text.RULES))
        self._page, self._last = max(1, area.height - 1), max(0, len(lines) - area.height)
        self._top = min(self._top, self._last)
        for y, line in enumerate(lines[self._top : self._top + area.height], area.top):
            x = canvas.put(y, area.left, line.label, BOLD)
            canvas.put(y, x, line.text, PLAIN)
            if line.label.strip().isdigit():
                tile = int(line.label)
                canvas.put(y, area.left + 1, f"{tile:^8}", canvas.palette.tile(tile))
        more = "more below" if self._top < self._last else ""
        draw_page(canvas, "Help", more, (("↑↓", "scroll"), ("Space", "next page"), ("Esc", "back")))
