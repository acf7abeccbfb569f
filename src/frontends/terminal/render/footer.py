"""The bottom of every screen: the line of keys, and the message above it."""

from collections.abc import Sequence
from typing import NamedTuple

from ...actions import Action
from ...i18n import _
from ...i18n.text_width import width, wrap
from .canvas import Canvas
from .palette import BOLD, PLAIN, Style

_MAX_KEYS = 7


class Message(NamedTuple):
    """A line for the player, above the footer."""

    text: str = ""
    warning: bool = False


def keys_of(canvas: Canvas, action: Action) -> str:
    """The usual keys of an action, as `canvas` can show them."""
    return action.spellings(unicode=canvas.unicode)[0]


def draw_keys(canvas: Canvas, y: int, actions: Sequence[Action]) -> list[Action]:
    """List the first few actions, centred on row `y`, and return those that are left out.

    The last two, which are back or quit, and help, are the last to be dropped.
    """
    shown = {action: (keys_of(canvas, action), _(action.label)) for action in actions}

    def length(gap: int) -> int:
        return sum(width(keys) + 1 + width(label) + gap for keys, label in shown.values()) - gap

    while len(shown) > _MAX_KEYS or (len(shown) > 1 and length(2) > canvas.width):
        del shown[list(shown)[max(0, len(shown) - 3)]]
    gap = 3 if length(3) <= canvas.width - 2 else 2
    indent = max(0, (canvas.width - length(gap)) // 2)
    for keys, label in shown.values():
        indent = canvas.write(y, canvas.area, keys, BOLD, indent)
        indent = canvas.write(y, canvas.area, label, indent=indent + 1) + gap
    return [action for action in actions if action not in shown]


def draw_message(canvas: Canvas, y: int, message: Message, style: Style = PLAIN) -> None:
    """Centre `message` on row `y`, and on the rows above if it needs them."""
    lines = wrap(message.text, canvas.width)
    style = canvas.palette.bad if message.warning else style
    for row, line in enumerate(lines, max(0, y - len(lines) + 1)):
        room = canvas.width if len(lines) > 1 else min(canvas.width, width(line) + 2)
        canvas.paint(row, (canvas.width - room) // 2, " " * room, style)
        canvas.centre(row, canvas.area, line, style)
