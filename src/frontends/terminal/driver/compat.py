"""How PDCurses, on Windows, and the old ncurses of macOS differ from a recent ncurses."""

from __future__ import annotations

import curses
import sys
import time
from contextlib import suppress
from typing import TextIO

from ..render.palette import DEFAULT, Style
from .keys import Decoder

if sys.platform == "win32":
    import ctypes
    import msvcrt

    _KERNEL = ctypes.windll.kernel32

    def _handle(stream: TextIO) -> ctypes.c_void_p:
        return ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))


PDCURSES = sys.platform == "win32"
"""PDCurses calls the Windows console's API, and has no terminfo or escape sequences."""

# PDCurses gives keys as codes. Those from 449 are its number pad's, which is also how the ordinary
# arrows arrive in VS Code.
_NUMBER_PAD = 449
_KEYS = {
    code: name
    for name, codes in {
        "up": (259, 450),
        "down": (258, 456),
        "left": (260, 452),
        "right": (261, 454),
        "home": (262, 449),
        "end": (358, 455),
        "page-up": (339, 451),
        "page-down": (338, 457),
        "enter": (343, 459),
        "backspace": (263,),
        "delete": (330, 462),
        "+": (465,),
        "-": (464,),
        "?": (265,),
    }.items()
    for code in codes
}
# Its mouse events. A second quick press in one place comes as a double click.
_RELEASE, _PRESS, _WHEEL = 0x1, 0x2 | 0x8, 0x2000000
_WHEEL_TURNS = {0x10000: "wheel-up", 0x200000: "wheel-down"}


def is_terminal(stream: TextIO | None) -> bool:
    """Whether curses can use `stream`. Windows calls NUL a terminal too, and PDCurses agrees."""
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        return bool(_KERNEL.GetConsoleMode(_handle(stream), ctypes.byref(ctypes.c_ulong())))
    return True


def has_repeat_bug() -> bool:
    """Whether this ncurses corrupts a row of one repeated non-ASCII character.

    Before 6.1, it uses the terminal's `rep` capability on just one byte of the character.
    """
    version = getattr(curses, "ncurses_version", (6, 1))
    return not PDCURSES and version < (6, 1) and bool(curses.tigetstr("rep"))


def set_modes(window: curses.window) -> None:
    """Set the modes that only one kind of curses needs."""
    if PDCURSES:
        window.encoding = "utf-8"  # It draws any character, whatever the code page.
        curses.mousemask(_PRESS | _RELEASE | _WHEEL | sum(_WHEEL_TURNS))
        curses.mouseinterval(0)
    else:
        curses.typeahead(-1)  # Or a frame is abandoned half drawn when a key is waiting.


def resize(rows: int, columns: int) -> None:
    """Tell curses that the window now has this size."""
    if PDCURSES:
        curses.resize_term(0, 0)  # This means the console's size. Any other would resize it.
    elif rows and columns:
        curses.resize_term(rows, columns)


def supported_style(style: Style, colours: int) -> Style:
    """The nearest thing to `style` that this curses draws properly, with that many `colours`."""
    # PDCurses has no dim text, and nor has the terminfo that came with macOS. Use grey instead.
    dimmed = style.dim and style.fg == DEFAULT
    if dimmed and colours >= 16 and not curses.termattrs() & curses.A_DIM:
        style = style._replace(fg=244 if colours >= 256 else 8, dim=False)
    # PDCurses brightens bold text by setting bit 3 of its colour, which turns white 231 dark grey.
    return style._replace(bold=False) if PDCURSES and style.fg >= 16 else style


def colour_number(colour: int) -> int:
    """This curses' number for an xterm colour. PDCurses may number red 4, and blue 1."""
    channels = (curses.COLOR_RED, curses.COLOR_GREEN, curses.COLOR_BLUE, 8)
    if colour >= 16:
        return colour
    return sum(channel for bit, channel in enumerate(channels) if colour >> bit & 1)


def read_console(window: curses.window, decoder: Decoder, timeout: float) -> list[str]:
    """The keys that PDCurses has decoded, waiting at most `timeout` seconds for the first."""
    window.nodelay(True)  # Its own wait sleeps 50 ms at a time, which is three frames.
    deadline = time.perf_counter() + timeout
    while not (keys := _waiting_keys(window, decoder)):
        if (left := deadline - time.perf_counter()) <= 0:
            break
        # On Windows a wait for input has a resolution of 16 ms. A sleep is more precise.
        if left < 0.03:
            time.sleep(min(left, 0.004))
        else:
            _wait_for_input(left - 0.02)
    return keys


def _waiting_keys(window: curses.window, decoder: Decoder) -> list[str]:
    keys: list[str] = []
    while True:
        try:
            key = window.get_wch()
        except curses.error:
            return keys
        if isinstance(key, str) and not (ord(key) >= _NUMBER_PAD and ord(key) in _KEYS):
            keys += decoder.typed(key)
        elif key == curses.KEY_RESIZE:
            keys.append("resize")
        elif key == curses.KEY_MOUSE:
            with suppress(curses.error):
                keys += _mouse(decoder)
        # A code of the number pad may arrive as a character instead of an int.
        elif name := _KEYS.get(ord(key) if isinstance(key, str) else key):
            keys.append(name)


def _mouse(decoder: Decoder) -> list[str]:
    _, x, y, _, events = curses.getmouse()
    if events in _WHEEL_TURNS or x < 0:  # Some builds give the wheel x = -1.
        return _WHEEL_TURNS.get(events, "").split()
    if events & _PRESS:
        decoder.drag_start = x, y
        return []
    # Each step of a drag is reported too, with no event bit set.
    return decoder.dragged(x, y, released=bool(events & _RELEASE))


def _wait_for_input(seconds: float) -> None:
    if sys.platform == "win32":
        _KERNEL.WaitForSingleObject(_handle(sys.stdin), round(1000 * seconds))
