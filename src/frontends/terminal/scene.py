"""Drawing what surrounds the board: the scores, a card, a message and the line of keys."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .animation import Sprite
from .canvas import Canvas, Rect
from .digits import big_number
from .drawing import draw_board
from .layout import PANEL_WIDTH, Layout, layout_of
from .palette import BOLD, DIM, PLAIN, Style, embolden

CARD_WIDTH = PANEL_WIDTH - 4
"""Columns for the text of a card."""

Pairs = Sequence[tuple[str, str]]


class Card(NamedTuple):
    """What a screen has to say. It stands beside the board, so that it never hides a tile."""

    title: str
    rows: Pairs
    """Text for the left and the right of each row."""
    brief: Sequence[str]
    """The gist in one line, for a window with no room beside the board: longest first."""
    style: Style | None = None


class Scene(NamedTuple):
    """Everything on a screen that shows a board."""

    sprites: Sequence[Sprite]
    figures: Pairs
    """Three labels with their values, the score first."""
    points: int
    """What the last move scored."""
    keys: Pairs
    """Keys and what they do, for the bottom line. The last is kept when others do not fit."""
    card: Card | None = None
    more_keys: Pairs = ()
    """Listed beside the board, if there is room."""
    message: str = ""
    warning: bool = False


def draw_scene(canvas: Canvas, scene: Scene) -> Layout:
    """Draw `scene`, and return where its parts went."""
    layout = layout_of(canvas)
    assert layout is not None  # The loop draws no screen in a window that is too small.
    draw_board(canvas, layout, scene.sprites)
    message, style = scene.message, canvas.palette.bad if scene.warning else PLAIN
    if layout.panel:
        _draw_panel(canvas, layout.panel, scene)
    else:
        _draw_header(canvas, layout.board, scene)
        if scene.card and not message:
            message = first_fit(scene.card.brief, canvas.width)
            style = scene.card.style or BOLD
    if not message or layout.keys_row != layout.message_row:
        draw_keys(canvas, layout.keys_row, scene.keys)
    lines = wrap(message, canvas.width)
    for y, line in enumerate(lines, max(0, layout.message_row - len(lines) + 1)):
        width = canvas.width if len(lines) > 1 else min(canvas.width, len(line) + 2)
        canvas.centre(y, Rect(y, 0, 1, canvas.width), line.center(width), style)
    return layout


def draw_keys(canvas: Canvas, y: int, keys: Pairs) -> None:
    """Draw as many of `keys` as fit, centred on row `y`."""
    shown = list(keys)

    def width(gap: int) -> int:
        return sum(len(key) + 1 + len(action) + gap for key, action in shown) - gap

    while len(shown) > 1 and width(2) > canvas.width:
        del shown[-2]
    gap = 3 if width(3) <= canvas.width else 2
    x = (canvas.width - width(gap)) // 2
    for key, action in shown:
        x = canvas.put(y, x, key if canvas.unicode else key.replace("←↑↓→", "WASD"), BOLD)
        x = canvas.put(y, x + 1, action) + gap


def progress_bar(share: float) -> str:
    """A row of a card, filled to `share` of its width."""
    return ("━" * int(CARD_WIDTH * share)).ljust(CARD_WIDTH, "·")


def first_fit(texts: Sequence[str], width: int) -> str:
    """The first of `texts` that is no wider than `width`, or else the last."""
    return next((text for text in texts if len(text) <= width), texts[-1])


def wrap(text: str, width: int) -> list[str]:
    """`text` as lines no wider than `width`."""
    if len(text) <= width:
        return [text] if text else []
    import textwrap  # Rarely needed, and slow to import.

    return textwrap.wrap(text, width)


def _draw_header(canvas: Canvas, board: Rect, scene: Scene) -> None:
    gain = f" +{scene.points}" if scene.points else ""
    score, second, third = (f"{label} {value}" for label, value in scene.figures)
    choices = [(score, right) for right in (f"{second}  {third}", second, third, "")]
    for left, right in choices:
        # Room for a gain is always kept, so that the row does not change its form at each move.
        needed = len(left) + max(len(gain), 4) + 1 + len(right)
        if needed <= canvas.width:
            break
    width = min(canvas.width, max(board.width, needed))
    x, y = (canvas.width - width) // 2, board.top - 1
    canvas.put(y, x + width - len(right), right)
    canvas.put(y, canvas.put(y, x, left, BOLD), gain)


def _draw_panel(canvas: Canvas, panel: Rect, scene: Scene) -> None:
    palette, card = canvas.palette, scene.card
    y = panel.top
    needed = 5 + (len(card.rows) + 3 if card else 0)
    if canvas.unicode and needed + 4 <= panel.height:
        canvas.put(y + 3, panel.left + 2, "slide", BOLD)
        for row, text in enumerate(big_number(2048, 5, 14), y + 1):
            canvas.put(row, panel.left + 8, text, BOLD)
        y += 4
    elif needed + 2 <= panel.height:
        canvas.put(y + 1, panel.left + 2, "slide2048", BOLD)
        y += 2

    box = Rect(y, panel.left, 5, panel.width)
    canvas.box(box, palette.box)
    _draw_rows(canvas, box.inset(1, 2), scene.figures, palette.box, bold_values=True)
    if scene.points:
        gain = f"+{scene.points}"
        x = box.right - 3 - len(scene.figures[0][1]) - len(gain)
        if x > box.left + 2 + len(scene.figures[0][0]):
            canvas.put(y + 1, x, gain, palette.good)
    y = box.bottom

    if card:
        style = card.style or palette.box
        box = Rect(y, panel.left, min(len(card.rows) + 3, panel.bottom - y), panel.width)
        canvas.box(box, style._replace(bold=False))
        canvas.put(y + 1, box.left + 2, card.title, embolden(style))
        rows = Rect(y + 2, box.left + 2, box.height - 3, box.width - 4)
        _draw_rows(canvas, rows, card.rows, style._replace(bold=False))
        y = box.bottom

    listed = scene.more_keys[: max(0, panel.bottom - 1 - y)]
    for row, (key, action) in enumerate(listed, panel.bottom - 1 - len(listed)):
        canvas.put(row, panel.left + 2, key, BOLD)
        canvas.put(row, panel.left + 3 + max(len(key) for key, _ in listed) + 1, action, DIM)


def _draw_rows(
    canvas: Canvas, area: Rect, rows: Pairs, style: Style, *, bold_values: bool = False
) -> None:
    for y, (left, right) in enumerate(rows[: area.height], area.top):
        canvas.put(y, area.left, left[: area.width], style)
        value_style = embolden(style) if bold_values else style
        canvas.put(y, area.right - len(right), right, value_style)
