"""A screen that has no board: a title bar, and blocks that scroll or a list to choose from."""

from collections.abc import Sequence

from ...actions import ENDS, PAGE, UP_DOWN, WHEEL, Effects
from ...blocks import Block
from ...i18n import N_, _
from ..render.canvas import Canvas, Rect
from ..render.footer import draw_keys, draw_message
from ..render.painter import lines_of, paint_lines
from .screen import Screen, Stack

_COLUMN, _GUTTER = 78, 4
_USUAL_ROWS = 24
_SCROLL = UP_DOWN.called(N_("scroll"))


class PageScreen(Screen):
    """Up and down move `at`: through `choices` rows of a list, or else through the page's lines."""

    def __init__(self, stack: Stack, choices: int = 0) -> None:
        super().__init__(stack)
        self.at, self.choices = 0, choices
        self._last_top = _USUAL_ROWS  # Both are corrected when the page is drawn.
        self._page = 1

    def moving(self) -> Effects:
        """The actions that go up and down."""
        if not (self.choices or self._last_top):
            return {}
        return {
            UP_DOWN if self.choices else _SCROLL: self.move,
            WHEEL: self.move,
            PAGE: lambda way: self.move(way * self._page),
            ENDS: lambda way: self.move(way * max(self.choices, self._last_top)),
        }

    def move(self, steps: int) -> None:
        """Go as many of `steps` as there is room for."""
        self.at = max(0, min(self.at + steps, self.choices - 1 if self.choices else self._last_top))

    def show_page(self, canvas: Canvas, title: str, *columns: Sequence[Block]) -> None:
        """Draw one column of blocks, or two if `has_two_columns`."""
        room = min(_COLUMN, canvas.width)
        width = len(columns) * (room + _GUTTER) - _GUTTER
        lines = [lines_of(blocks, room - 2) for blocks in columns]
        margin, longest = _margin(canvas), max(map(len, lines))
        height = min(canvas.height, max(_USUAL_ROWS, longest + 2 * margin))
        page = Rect((canvas.height - height) // 2, (canvas.width - width) // 2, height, width)
        area = page.inset(margin, 0)
        self._page, self._last_top = max(1, area.height - 1), max(0, longest - area.height)
        self.move(0)
        chosen = [y for y, line in enumerate(lines[0]) if line and line[0].tone == "chosen"]
        top = max(0, chosen[-1] + 1 - area.height) if self.choices and chosen else self.at
        for index, column in enumerate(lines):
            place = area.part(index * (room + _GUTTER) + 1, room - 2)
            paint_lines(canvas, place, column[top : top + area.height])
        bar, gold = page._replace(height=1), canvas.palette.gold
        more = _("more below") if top < self._last_top and not self.choices else ""
        canvas.fill(bar, gold)
        canvas.pair(bar.top, bar.inset(0, 1), title, more, gold, gold)
        draw_keys(canvas, page.bottom - 1, self.listed())
        draw_message(canvas, page.bottom - 2, self.shown_message())


def has_two_columns(canvas: Canvas) -> bool:
    """Whether the window is wide enough for two columns of a page."""
    return canvas.width >= 2 * _COLUMN + _GUTTER


def page_rows(canvas: Canvas) -> int:
    """The most lines that a page shows at once."""
    return canvas.height - 2 * _margin(canvas)


def _margin(canvas: Canvas) -> int:
    return 2 if canvas.height >= 16 else 1
