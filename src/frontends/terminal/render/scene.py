"""A screen that shows a board: the scores, a card, a message and the keys around it."""

from collections.abc import Sequence

from ...actions import Action
from ...blocks import Block, Boards, Chart, Table, Text
from ...i18n import _
from ...i18n.text_width import width, wrap
from ...scenes import Card, Scene
from ...typesetting import typeset
from .animation import Motion
from .canvas import Canvas, Rect
from .digits import NARROW, big_number
from .footer import Message, draw_keys, draw_message, keys_of
from .layout import Layout, layout_of
from .painter import lines_of, paint, paint_lines
from .palette import BOLD, DIM, Style, in_bold
from .tiles import draw_arrow, draw_board, mark_cells, mark_new_tile

_FIGURES_ROWS = 5
_WIDE_CARD_ROWS = 14  # As tall as the board at 80x24.


def draw_scene(
    canvas: Canvas, scene: Scene, motion: Motion, actions: Sequence[Action], message: Message
) -> None:
    """Draw `scene` with its tiles in `motion`, and the keys of `actions` and `message` under it."""
    layout = layout_of(canvas, wide=scene.below is not None)
    assert layout is not None  # The loop draws no screen in a window that is too small.
    draw_board(canvas, layout, motion.sprites(scene.board))
    mark_cells(canvas, layout, scene.marked, scene.board)
    if scene.new_tile is not None:
        mark_new_tile(canvas, layout, scene.new_tile, scene.board)
    if scene.arrow is not None:
        draw_arrow(canvas, layout, scene.arrow)
    card, style = scene.card, None
    narrow_panel = None if layout.header else layout.panel
    if layout.header:
        _draw_header(canvas, layout.header, scene)
        if card and not _draw_wide_card(canvas, layout, card, scene.below or ()):
            style = None if message.text else _style_of(canvas, card, BOLD)
            message = message if message.text else Message(_brief(canvas, layout, card))
    more_actions = []
    if not message.text or layout.keys_row != layout.message_row:
        more_actions = draw_keys(canvas, layout.keys_row, actions)
    if narrow_panel:
        _draw_panel(canvas, narrow_panel, scene, more_actions)
    draw_message(canvas, layout.message_row, message, style or Style())


def first_fit(texts: Sequence[str], columns: int) -> str:
    """The first of `texts` that is no wider than `columns`, or else the last."""
    return next((text for text in texts if width(text) <= columns), texts[-1])


def _brief(canvas: Canvas, layout: Layout, card: Card) -> str:
    rows = max(1, layout.message_row + 1 - layout.board.bottom)
    texts = card.brief or [card.title]
    return next((text for text in texts if len(wrap(text, canvas.width)) <= rows), texts[-1])


def _style_of(canvas: Canvas, card: Card, plain: Style) -> Style:
    return {"plain": plain, "gold": canvas.palette.gold, "alert": canvas.palette.tile(4)}[card.look]


def _draw_header(canvas: Canvas, row: Rect, scene: Scene) -> None:
    gain = f"+{scene.points}" if scene.points else ""
    score, second, third, *_ = (*(f"{label} {value}" for label, value in scene.figures), "", "", "")
    for others in (f"{second}  {third}".rstrip(), second, third, ""):
        # Room for a gain is always kept, so that the row does not change its layout at each move.
        needed = width(score) + max(len(gain), 3) + 2 + width(others)
        if needed <= canvas.width:
            break
    columns = min(canvas.width, max(row.width, needed))
    row = Rect(row.top, (canvas.width - columns) // 2, 1, columns)
    canvas.write_at_end(row.top, row, others)
    canvas.write(row.top, row, gain, indent=canvas.write(row.top, row, score, BOLD) + 1)


def _draw_wide_card(canvas: Canvas, layout: Layout, card: Card, below: Sequence[Block]) -> bool:
    """Draw the card and what goes below it, unless there is no room for more than its title."""
    if not layout.panel:
        return False
    blocks = _blocks_of(canvas, card)
    if not layout.below:
        blocks += below
    elif below:
        box = layout.below
        if not isinstance(below[0], Chart):  # Only a chart grows to fill it.
            box = box._replace(height=min(box.height, len(lines_of(below, box.width - 4)) + 2))
        canvas.box(box, canvas.palette.box)
        paint(canvas, box.inset(1, 2), below, canvas.palette.box)
    inside = layout.panel.inset(1, 2)
    if len(lines_of([Text(card.title), *blocks[:1]], inside.width)) > inside.height + 1:
        return False
    box = layout.panel
    if not any(isinstance(block, Boards | Chart) for block in blocks):  # Only those grow.
        needed = _rows_for(card, blocks, inside.width)
        box = box._replace(height=min(box.height, max(needed, _WIDE_CARD_ROWS)))
    _draw_card(canvas, box, card, blocks)
    return True


def _blocks_of(canvas: Canvas, card: Card) -> list[Block]:
    offers = [(_(action.label), Text(keys_of(canvas, action), "strong")) for action in card.offers]
    rows = [(label[:1].upper() + label[1:], keys) for label, keys in offers]
    return [*card.blocks, *([Table(rows, "*>")] if rows else [])]


def _rows_for(card: Card, blocks: Sequence[Block], columns: int) -> int:
    return len(wrap(card.title, columns)) + len(lines_of(blocks, columns)) + 2


def _draw_card(canvas: Canvas, box: Rect, card: Card, blocks: Sequence[Block]) -> None:
    style, area = _style_of(canvas, card, canvas.palette.box)._replace(bold=False), box.inset(1, 2)
    canvas.box(box, style)
    title = typeset(Text(card.title, "strong"), area.width)
    paint_lines(canvas, area, title, style)
    paint(canvas, area.below(len(title)), blocks, style)


def _draw_panel(canvas: Canvas, panel: Rect, scene: Scene, more_actions: Sequence[Action]) -> None:
    """The narrow column beside the board. The card comes first, then the scores, then the name."""
    card, blocks, rows = scene.card, [], 0
    if card:
        blocks = _blocks_of(canvas, card)
        rows = _rows_for(card, blocks, panel.inset(1, 2).width)
    spare = panel.height - _FIGURES_ROWS - rows
    if canvas.unicode and spare >= 4:
        canvas.paint(panel.top + 3, panel.left + 2, "slide", BOLD)
        for y, text in enumerate(big_number(2048, NARROW), panel.top + 1):
            canvas.paint(y, panel.left + 8, text, BOLD)
        panel = panel.below(4)
    elif spare >= 2:
        canvas.paint(panel.top + 1, panel.left + 2, "slide2048", BOLD)
        panel = panel.below(2)
    if spare >= 0:
        _draw_figures(canvas, panel._replace(height=_FIGURES_ROWS), scene)
        panel = panel.below(_FIGURES_ROWS)
    if card:
        _draw_card(canvas, panel._replace(height=min(rows, panel.height)), card, blocks)
    if not (card and card.offers):
        room = panel.below(rows).inset(0, 2)
        _list_keys(canvas, room, more_actions[: max(0, room.height - 1)])


def _draw_figures(canvas: Canvas, box: Rect, scene: Scene) -> None:
    style, area = canvas.palette.box, box.inset(1, 2)
    canvas.box(box, style)
    for y, (label, value) in enumerate(scene.figures, area.top):
        shown = first_fit([value, value.replace(",", "")], area.width - width(label) - 1)
        canvas.pair(y, area, label, shown, style, in_bold(style))
    (label, score), gain = scene.figures[0], f"+{scene.points}"
    indent = area.width - width(score) - 1 - len(gain)
    if scene.points and indent > width(label):
        canvas.write(area.top, area, gain, canvas.palette.good, indent)


def _list_keys(canvas: Canvas, area: Rect, actions: Sequence[Action]) -> None:
    rows = [(keys_of(canvas, action), _(action.label)) for action in actions]
    margin = max((width(keys) for keys, _label in rows), default=0) + 2
    for y, (keys, label) in enumerate(rows, area.bottom - 1 - len(rows)):
        canvas.write(y, area, keys, BOLD)
        indent = max(width(keys) + 1, min(margin, area.width - width(label)))
        canvas.write(y, area, label, DIM, indent)
