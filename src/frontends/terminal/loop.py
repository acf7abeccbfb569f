"""The event loop, and what it asks of a screen."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from .canvas import Canvas
from .layout import layout_of
from .palette import BOLD

if TYPE_CHECKING:
    from .display import Display


class Screen(ABC):
    """One thing to look at and answer. Times are those of `time.monotonic`."""

    @abstractmethod
    def press(self, key: str, now: float) -> Screen | None:
        """Act on a key, and return the screen to show next, or None to quit."""

    @abstractmethod
    def draw(self, canvas: Canvas, now: float) -> None:
        """Draw on a canvas that has room for at least the smallest board."""

    def advance(self, now: float) -> float | None:
        """Do what is due, and return the seconds until more is, or None to wait for a key."""
        return None


def soonest(*waits: float | None) -> float | None:
    """The shortest of some waits, where None is for ever."""
    return min((wait for wait in waits if wait is not None), default=None)


def run(display: Display, first: Screen) -> None:
    """Show screens until one quits."""
    screen: Screen | None = first
    while screen is not None:
        now = time.monotonic()
        canvas = display.canvas()
        visible = layout_of(canvas) is not None
        if visible:
            timeout = screen.advance(now)
            screen.draw(canvas, now)
        else:
            timeout = None
            _draw_too_small(canvas)
        display.show(canvas)
        if timeout is not None:
            timeout = max(0.0, now + timeout - time.monotonic())
        # All the keys that are waiting come before the next frame, so none lags behind drawing.
        for key in display.keys(timeout):
            if key == "ctrl-c":
                raise KeyboardInterrupt
            # Nobody means to play on a board that they cannot see. It may be back by now, though.
            if screen is not None and (key == "q" or layout_of(display.canvas())):
                screen = screen.press(key, time.monotonic())


def _draw_too_small(canvas: Canvas) -> None:
    text = "Window too small" if canvas.width >= 16 else "too small"
    canvas.put((canvas.height - 1) // 2, max(0, (canvas.width - len(text)) // 2), text, BOLD)
