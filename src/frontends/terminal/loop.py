"""The event loop."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ..i18n import _
from .render.layout import layout_of
from .render.palette import BOLD
from .render.scene import first_fit

if TYPE_CHECKING:
    from .driver.display import Display
    from .screens.screen import Stack


def run(display: Display, stack: Stack) -> None:
    """Show the top of `stack` until it is empty."""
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
        for key in display.keys(timeout, stack.session.clock):
            if key == "ctrl-c":
                raise KeyboardInterrupt
            # Nobody means to play on a board that they cannot see. It may be back by now, though.
            if stack.screens and (key == "q" or layout_of(display.canvas())):
                stack.press(key, time.monotonic())
