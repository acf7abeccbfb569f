"""The terminal through curses: entering full-screen mode, showing frames, and restoring it."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from ... import settings
from ...i18n import _, bidi_text
from ..render.bidi_frame import reverse_for_terminal
from ..render.canvas import Canvas, Run
from ..render.palette import DEFAULT, Style, palette_for, rgb
from . import UnusableTerminal

try:
    import curses
except ImportError:
    raise UnusableTerminal(_("this Python has no curses")) from None

from ....save.clock import MoveClock
from . import compat
from .keyboard import Keyboard

# Report presses, drags and releases, in the SGR format, which has no limit on the column.
# `Decoder` reads them, because the mouse support of curses differs too much between builds.
_MOUSE_ON = b"\x1b[?1000h\x1b[?1002h\x1b[?1006h"
_MOUSE_OFF = b"\x1b[?1006l\x1b[?1002l\x1b[?1000l"
_TERMINAL_EVENTS = frozenset(("ctrl-z", "suspend", "continue", "resize", "ctrl-l"))


@contextmanager
def open_display() -> Iterator[Display]:
    """Put the terminal in full-screen mode for a `with` block, or raise UnusableTerminal."""
    if not (compat.is_terminal(sys.stdin) and compat.is_terminal(sys.stdout)):
        raise UnusableTerminal(_("input and output are not both a terminal"))
    term, note = ("", None) if compat.PDCURSES else _find_terminfo()
    sys.stdout.flush()
    # The keyboard defers signals, so it is opened first and closed last.
    with closing(Keyboard()) as keyboard:
        window = _start_curses(term)
        try:
            display = Display(window, keyboard, note)
            display.set_modes()
            yield display
        finally:
            _restore_terminal()


def _find_terminfo() -> tuple[str, str | None]:
    """The terminfo entry to use, and a note if it is not the one that TERM names."""
    term = os.environ.get("TERM", "")
    if not term:
        raise UnusableTerminal(_("TERM is not set"))
    for name in (term, "xterm-256color", "xterm", "vt100"):
        try:
            curses.setupterm(name, sys.stdout.fileno())
        except (curses.error, ValueError):
            continue
        if not curses.tigetstr("cup"):
            raise UnusableTerminal(
                _("terminal type {term} cannot move its cursor").format(term=repr(term))
            )
        unknown = _("Unknown terminal type {term}: using {instead}.")
        note = None if name == term else unknown.format(term=repr(term), instead=name)
        if compat.has_repeat_bug() and curses.tigetnum("colors") >= 256:
            return "xterm-256color", note  # On such a system, this entry has no `rep`.
        return name, note
    raise UnusableTerminal(_("terminal type {term} has no terminfo entry").format(term=repr(term)))


def _start_curses(term: str) -> curses.window:
    found = os.environ.get("TERM")
    try:
        if found:
            os.environ["TERM"] = term or found  # The only way to tell initscr.
        return curses.initscr()
    except curses.error as error:
        raise UnusableTerminal(_("curses did not start: {reason}").format(reason=error)) from None
    finally:
        if found:
            os.environ["TERM"] = found


def _send_mode(sequence: bytes) -> None:
    """Send a sequence that curses does not know, if the terminal supports a mouse."""
    if not compat.PDCURSES and curses.tigetstr("kmous"):
        with suppress(OSError):
            os.write(sys.stdout.fileno(), sequence)


def _restore_terminal() -> None:
    if not curses.isendwin():
        _send_mode(_MOUSE_OFF + bidi_text.RESUME_REORDERING.encode())
        with suppress(curses.error):  # The terminal may be gone.
            curses.endwin()


if sys.platform != "win32":
    import termios

    def _disable_control_keys() -> None:
        """Receive Ctrl-S and Ctrl-Z as ordinary keys. `endwin` restores them."""
        with suppress(termios.error, OSError):
            modes = termios.tcgetattr(sys.stdin)
            modes[0] &= ~termios.IXON  # Ctrl-S, easily hit for S, would freeze the screen.
            modes[6][termios.VSUSP] = bytes([os.fpathconf(sys.stdin.fileno(), "PC_VDISABLE")])
            termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)

    def _suspend(*, whole_job: bool) -> None:
        """Stop until `fg`.

        We send SIGTSTP ourselves. If the terminal sent it, a parent such as make would stop first,
        and the shell's prompt would appear before we had restored the screen.
        """
        if signal.getsignal(signal.SIGTSTP) != signal.SIG_IGN:
            _restore_terminal()
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.kill(0 if whole_job else os.getpid(), signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)


class Display:
    """A terminal in full-screen mode."""

    def __init__(self, window: curses.window, keyboard: Keyboard, note: str | None) -> None:
        self.note = note
        """A warning for the player, if TERM was replaced by another type."""
        self._window = window
        self._keyboard = keyboard
        self._pairs = {(DEFAULT, DEFAULT): 0}
        self._attributes: dict[Style, int] = {}
        self._has_default_colours = True
        self._bidi = ""
        self._palette = palette_for(self._start_colour())
        compat.set_modes(window)
        self._unicode = self._draws_unicode()

    def set_modes(self) -> None:
        """Put the terminal in the modes that the game needs, and have it all redrawn."""
        curses.noecho()
        curses.cbreak()
        self._window.keypad(compat.PDCURSES)  # Without it, a terminal's arrows all begin Esc [.
        self._window.leaveok(True)
        self._window.idcok(False)  # Sliding a row by inserting characters makes it shudder.
        with suppress(curses.error):
            curses.curs_set(0)
        if sys.platform != "win32":
            _disable_control_keys()
        _send_mode(_MOUSE_ON)
        self._bidi = ""
        self._resize()

    def canvas(self) -> Canvas:
        """A blank frame the size of the window."""
        return Canvas(*self._window.getmaxyx(), self._palette, unicode=self._unicode)

    def show(self, canvas: Canvas) -> None:
        """Make the terminal look like `canvas`. Curses sends only the cells that changed."""
        window, attributes = self._window, self._attributes
        runs = self._runs_for_bidi(canvas)
        window.erase()
        for y, x, text, style in runs:
            if style not in attributes:
                attributes[style] = self._attribute(style)
            try:  # noqa: SIM105 - hundreds of times a frame
                window.addstr(y, x, text, attributes[style])
            except (curses.error, UnicodeError):
                pass  # The last cell of the window is drawn, but the cursor cannot pass it.
        with suppress(curses.error):
            window.refresh()

    def keys(self, timeout: float | None, clock: MoveClock) -> list[str]:
        """Wait for keys, for at most `timeout` seconds, and handle resizing and suspending.

        Time for which the program is stopped is not counted on `clock`.
        """
        keys = self._keyboard.read(self._window, timeout)
        events = _TERMINAL_EVENTS.intersection(keys)
        if sys.platform != "win32" and events & {"ctrl-z", "suspend"}:
            clock.pause()
            _suspend(whole_job="ctrl-z" in events)
            self._keyboard.raise_if_signalled()  # `kill %1` sends SIGTERM, then SIGCONT.
            self._keyboard.discard_sigcont()
        elif "continue" in events:
            clock.reset()  # Stopped by SIGSTOP, for an unknown time.
        if events & {"ctrl-z", "suspend", "continue"}:
            with suppress(curses.error):
                self._window.refresh()  # This is how curses comes back from endwin.
                self.set_modes()
        elif events:
            self._resize()
        return [key for key in keys if key not in events]

    def _runs_for_bidi(self, canvas: Canvas) -> list[Run]:
        """What to send so that right-to-left text comes out as `canvas` has it."""
        bidi = settings.bidi()
        if bidi != self._bidi:
            self._bidi = bidi
            mode = bidi_text.RESUME_REORDERING if bidi == "terminal" else bidi_text.STOP_REORDERING
            _send_mode(mode.encode())
            self._window.clearok(True)  # A terminal applies the mode only to rows written later.
        if bidi == "kitty":
            return [(y, x, bidi_text.for_kitty(text), style) for y, x, text, style in canvas.runs]
        return (
            reverse_for_terminal(canvas.runs, canvas.width) if bidi == "terminal" else canvas.runs
        )

    def _resize(self) -> None:
        with suppress(OSError, curses.error):
            columns, rows = os.get_terminal_size(sys.stdout.fileno())
            compat.resize(rows, columns)
        self._window.clearok(True)

    def _start_colour(self) -> int:
        if os.environ.get("NO_COLOR") or not curses.has_colors():
            return 0
        curses.start_color()
        try:
            curses.use_default_colors()
        except curses.error:
            self._has_default_colours = False
        return curses.COLORS if curses.COLOR_PAIRS >= 64 else 0

    def _draws_unicode(self) -> bool:
        if compat.has_repeat_bug():
            return False
        encodings = (sys.stdout.encoding, self._window.encoding)
        if any(name.lower().replace("-", "") != "utf8" for name in encodings):
            return False
        if os.environ.get("TERM", "").startswith(("linux", "vt", "cons")):
            return False  # Their fonts lack the block and line characters.
        # A curses without wide characters moves the cursor by this character's three bytes.
        try:
            self._window.addstr(0, 0, "▆")
        except (curses.error, UnicodeError):
            return False
        return self._window.getyx() == (0, 1)

    def _attribute(self, style: Style) -> int:
        style = compat.supported_style(style, self._palette.colours)
        colours = (style.fg, style.bg)
        if colours not in self._pairs and len(self._pairs) < min(curses.COLOR_PAIRS, 256):
            fg, bg = self._colour(style.fg, curses.COLOR_WHITE), self._colour(style.bg, 0)
            curses.init_pair(len(self._pairs), fg, bg)
            self._pairs[colours] = len(self._pairs)
        pair = self._pairs.get(colours, 0)
        return (
            (curses.color_pair(pair) if pair else 0)
            | curses.A_BOLD * style.bold
            | curses.A_DIM * style.dim
            | curses.A_REVERSE * style.reverse
            | curses.A_UNDERLINE * style.underline
        )

    def _colour(self, colour: int, fallback: int) -> int:
        if colour == DEFAULT:
            return DEFAULT if self._has_default_colours else fallback
        if curses.COLORS >= 1 << 24:  # As for TERM=xterm-direct.
            return rgb(colour)
        return compat.colour_number(colour)
