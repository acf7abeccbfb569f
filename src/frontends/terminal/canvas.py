"""One frame, as runs of styled text. Screens draw here and never see curses."""

from __future__ import annotations

from typing import NamedTuple

from .palette import DEFAULT, PLAIN, Palette, Style

# Each stand-in is one column wide, so a layout holds in both alphabets.
_ASCII = str.maketrans(
    "─│╭╮╰╯━┃┏┓┗┛←↑→↓◄▲►▼·•…█▁▂▃▄▅▆▇",
    "-|++++=#####<^>v<^>v.*.#__..::#",
)


class Rect(NamedTuple):
    """A block of the screen, in rows and columns."""

    top: int
    left: int
    height: int
    width: int

    @property
    def bottom(self) -> int:
        """The first row below."""
        return self.top + self.height

    @property
    def right(self) -> int:
        """The first column to the right."""
        return self.left + self.width

    def inset(self, rows: int, columns: int) -> Rect:
        """The block less a margin all round; a negative margin grows it."""
        return Rect(
            self.top + rows, self.left + columns, self.height - 2 * rows, self.width - 2 * columns
        )


class Canvas:
    """Collects what to draw, back to front, clipped to the window."""

    def __init__(self, height: int, width: int, palette: Palette, *, unicode: bool) -> None:
        self.height = height
        self.width = width
        self.palette = palette
        self.unicode = unicode
        self.runs: list[tuple[int, int, str, Style]] = []
        """Row, column, text and style. A later run covers an earlier one."""

    def put(self, y: int, x: int, text: str, style: Style = PLAIN) -> int:
        """Draw `text`, and return the column after it. Control characters show as "?"."""
        shown = text[max(0, -x) : max(0, self.width - x)]
        if shown and 0 <= y < self.height:
            if not shown.isprintable():
                shown = "".join(c if c.isprintable() else "?" for c in shown)
            if not self.unicode:
                shown = shown.translate(_ASCII).encode("ascii", "replace").decode()
            self.runs.append((y, max(0, x), shown, style))
        return x + len(text)

    def centre(self, y: int, within: Rect, text: str, style: Style = PLAIN) -> None:
        """Draw `text` on row `y`, centred between the sides of `within`."""
        self.put(y, within.left + (within.width - len(text)) // 2, text, style)

    def fill(self, rect: Rect, style: Style) -> None:
        """Paint a block in the background of `style`."""
        for y in range(rect.top, rect.bottom):
            self.put(y, rect.left, " " * rect.width, style)

    def slab(self, rect: Rect, colour: int, behind: int, *, thin: bool = False) -> None:
        """Paint a block that stops a quarter of a row short of its top and bottom.

        Two of them stacked leave half a row between, which looks as wide as one column does.
        With `thin`, the block stops three quarters short instead.
        """
        top, bottom = ("▂", "▆") if thin else ("▆", "▂")
        self.put(rect.top, rect.left, top * rect.width, Style(colour, behind))
        self.fill(rect.inset(1, 0), Style(reverse=True) if colour == DEFAULT else Style(bg=colour))
        # There is no glyph for the upper part of a cell, so this one is drawn in negative.
        lower_edge = Style(colour, behind, reverse=True)
        self.put(rect.bottom - 1, rect.left, bottom * rect.width, lower_edge)

    def frame(self, rect: Rect, style: Style, *, heavy: bool = False) -> None:
        """Draw a line round the inside of a block, and blank the rest of it."""
        level, upright, corners = ("━", "┃", "┏┓┗┛") if heavy else ("─", "│", "╭╮╰╯")
        inner = rect.width - 2
        self.put(rect.top, rect.left, corners[0] + level * inner + corners[1], style)
        for y in range(rect.top + 1, rect.bottom - 1):
            self.put(y, rect.left, upright + " " * inner + upright, style)
        self.put(rect.bottom - 1, rect.left, corners[2] + level * inner + corners[3], style)

    def box(self, rect: Rect, style: Style) -> None:
        """Draw a backing for text in `style`, in the best way this terminal has."""
        if not self.palette.colours:
            self.frame(rect, style)
        elif self.unicode:
            self.slab(rect, style.bg, DEFAULT, thin=True)
        else:
            self.fill(rect.inset(1, 0), style)
