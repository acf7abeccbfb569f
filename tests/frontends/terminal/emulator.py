"""A program on a real pseudo-terminal, and the screen that a player would see. POSIX only."""

import fcntl
import os
import re
import select
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress
from typing import ClassVar

import pyte

GAME = (sys.executable, "-m", "slide2048")
PATIENCE = 30
_NOT_INHERITED = ("NO_COLOR", "LINES", "COLUMNS", "PYTHONIOENCODING", "PYTHONUTF8", "LC_CTYPE")
UTF8 = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


class _Screen(pyte.Screen):
    """With the parts of xterm that curses uses and pyte lacks."""

    _last = " "

    def draw(self, data):
        self._last = data[-1:]
        super().draw(data)

    def repeat(self, count=1):
        self.draw(self._last * max(count, 1))

    def scroll_up(self, count=1):
        self._scroll(count, self.margins.bottom if self.margins else self.lines - 1, self.index)

    def scroll_down(self, count=1):
        self._scroll(count, self.margins.top if self.margins else 0, self.reverse_index)

    def _scroll(self, count, edge, step):
        y, self.cursor.y = self.cursor.y, edge
        for _ in range(max(count, 1)):
            step()
        self.cursor.y = y


class _Stream(pyte.ByteStream):
    csi: ClassVar = {**pyte.ByteStream.csi, "b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"repeat", "scroll_up", "scroll_down"}


def _own_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP):
        signal.signal(number, signal.SIG_DFL)  # A test run in the background ignores some.


class Terminal:
    """Runs `command` in a window of `size` columns and rows, with `env` added."""

    def __init__(self, command, size=(80, 24), **env):
        self.screen = _Screen(*size)
        self.output = b""
        self._stream = _Stream(self.screen)
        self._master, self._slave = os.openpty()
        termios.tcsetwinsize(self._master, size[::-1])
        self.modes_at_start = self.modes
        inherited = {k: v for k, v in os.environ.items() if k not in _NOT_INHERITED}
        self.process = subprocess.Popen(
            command,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env={**inherited, "TERM": "xterm-256color", "LC_ALL": UTF8, **env},
            start_new_session=True,
            preexec_fn=_own_the_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.hang_up()
        self.process.kill()
        self.process.wait()

    @property
    def text(self):
        """The screen, a line for each row."""
        return "\n".join(self.row(y) for y in range(self.screen.lines))

    def row(self, y):
        line = self.screen.buffer[y]
        return "".join(line[x].data for x in range(self.screen.columns))

    @property
    def modes(self):
        return termios.tcgetattr(self._master)

    def private_modes_on(self):
        """The DEC modes, such as mouse reports, that the program has set and not reset."""
        last = {}
        for numbers, how in re.findall(rb"\x1b\[\?([0-9;]+)([hl])", self.output):
            last.update(dict.fromkeys(map(int, numbers.split(b";")), how))
        return {number for number, how in last.items() if how == b"h"}

    def send(self, keys):
        os.write(self._master, keys if isinstance(keys, bytes) else keys.encode())

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self._master, (rows, columns))

    def hang_up(self):
        """Close the window."""
        for descriptor in (self._master, self._slave):
            if descriptor >= 0:
                os.close(descriptor)
        self._master = self._slave = -1

    def receive(self, timeout):
        """The program's next output, not yet shown; empty if none comes in time."""
        if self._master >= 0 and select.select([self._master], [], [], timeout)[0]:
            with suppress(OSError):
                return os.read(self._master, 1 << 16)
        return b""

    def show(self, data):
        self.output += data
        self._stream.feed(data)

    def read(self, timeout):
        """Show the program's next output, and say whether there was any."""
        data = self.receive(timeout)
        self.show(data)
        return bool(data)

    def until(self, condition, what=""):
        """Wait for `condition()` to hold."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"never saw {what or condition}:\n{self.text}"
            self.read(0.02)

    def see(self, *patterns):
        """Wait for the screen to match every regular expression."""
        self.until(lambda: all(re.search(p, self.text) for p in patterns), patterns)

    def see_no(self, pattern):
        self.until(lambda: not re.search(pattern, self.text), f"the end of {pattern}")

    def status(self):
        """Wait for the program to end, and return its exit status."""
        self.until(lambda: self.process.poll() is not None, "an exit")
        while self.read(0):
            pass
        return self.process.returncode
