"""The event loop."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ..i18n import _
from .render.layout import layout_of
from .render.palette import BOLD
from .render.scene import first_fit
from .screens.screen import Screen, Stack

if TYPE_CHECKING:
    from .driver.display import Display


def run(first: Screen) -> None:
    """Show `first`, and the screens that it opens, until all are closed.

    Raises UnusableTerminal, with the terminal untouched, if it cannot. The terminal is restored
    however this ends. Ctrl-C then raises KeyboardInterrupt, and any other fatal signal or a closed
    terminal raises SystemExit with 128 plus the signal's number.
    """
    from .driver.display import open_display  # Not every Python has curses.

    with open_display() as display:
        first.stack.push(first)
        if display.note:
            first.stack.now = time.monotonic()
            first.warn(display.note)
        _loop(display, first.stack)


def _loop(display: Display, stack: Stack) -> None:
    while stack.screens:
        now = time.monotonic()
        canvas = display.canvas()
        if layout_of(canvas):
            timeout = stack.frame(canvas, now)
        else:
            timeout = None
            stack.session.clock.pause()
            text = first_fit([_("Window too small"), _("too small")], canvas.width)
            canvas.centre((canvas.height - 1) // 2, canvas.area, text, BOLD)
        display.show(canvas)
        if timeout is not None:
            timeout = max(0.0, now + timeout - time.monotonic())
        # All the keys that are waiting come before the next frame, so none lags behind drawing.
        with stack.session.batch():
            for key in display.keys(timeout, stack.session.clock):
                if key == "ctrl-c":
                    raise KeyboardInterrupt
                # Nobody means to play on a board that they cannot see. It may be back by now.
                if stack.screens and (key == "q" or layout_of(display.canvas())):
                    stack.press(key, time.monotonic())
