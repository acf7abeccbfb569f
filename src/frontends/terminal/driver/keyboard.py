"""Waiting, without using the CPU, for keys and signals."""

from __future__ import annotations

import codecs
import curses
import os
import select
import signal
import sys
import time
from contextlib import ExitStack, suppress

from ...._util.interrupts import ENDING, signals_noted
from .compat import read_console
from .keys import Decoder, wait_for_more

_SIGNAL_EVENTS = {"SIGWINCH": "resize", "SIGTSTP": "suspend", "SIGCONT": "continue"}


class Keyboard:
    """The player's keys, and the signals that concern the terminal, as one stream of names.

    Until it is closed, a signal is only recorded, and takes effect in `read`. So none interrupts
    the saving of a move or the restoring of the terminal.
    """

    def __init__(self) -> None:
        self._cleanup = ExitStack()
        self._signals = self._cleanup.enter_context(signals_noted([*ENDING, *_SIGNAL_EVENTS]))
        self._decoder = Decoder()
        if sys.platform == "win32":
            return
        # If the locale says ASCII, the keyboard most likely sends UTF-8.
        encoding = codecs.lookup(os.device_encoding(sys.stdin.fileno()) or "ascii").name
        self._decoder = Decoder("utf-8" if encoding == "ascii" else encoding)
        # A signal writes to this pipe, which ends the wait even if it came just before it.
        self._wakeup_pipe, wake = os.pipe()
        self._cleanup.callback(os.close, self._wakeup_pipe)
        self._cleanup.callback(os.close, wake)
        os.set_blocking(wake, False)
        earlier = signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        self._cleanup.callback(signal.set_wakeup_fd, earlier)

    def close(self) -> None:
        """Restore the signal handlers."""
        self._cleanup.close()

    def raise_if_signalled(self) -> None:
        """Raise KeyboardInterrupt or SystemExit if a fatal signal has come."""
        for number in self._signals:
            if number == signal.SIGINT:
                raise KeyboardInterrupt
            if signal.Signals(number).name in ENDING:
                raise SystemExit(128 + number)

    def discard_sigcont(self) -> None:
        """Forget the SIGCONT that ended our own suspension, which is already handled."""
        self._signals[:] = [n for n in self._signals if signal.Signals(n).name != "SIGCONT"]

    def read(self, window: curses.window, timeout: float | None) -> list[str]:
        """Every key now waiting, or else the first to come within `timeout` seconds.

        A fatal signal raises in the next call, so the keys that came before it are still played.
        """
        self.raise_if_signalled()
        if sys.platform == "win32":
            keys = self._read_console(window, timeout)
        else:
            data, began = self._read_bytes(timeout), time.monotonic()
            while (wait := began + wait_for_more(data) - time.monotonic()) > 0:
                data += self._read_bytes(wait)
            keys = self._decoder.feed(data)
        for number in self._signals.copy():
            if key := _SIGNAL_EVENTS.get(signal.Signals(number).name):
                self._signals.remove(number)
                keys.append(key)
        return keys

    def _read_console(self, window: curses.window, timeout: float | None) -> list[str]:
        # On Windows a signal does not end a wait, so each wait is short.
        wait = 0.2 if timeout is None else min(timeout, 0.2)
        while True:
            keys = read_console(window, self._decoder, wait)
            if keys or self._signals or timeout is not None:
                return keys

    if sys.platform != "win32":

        def _read_bytes(self, timeout: float | None) -> bytes:
            terminal = sys.stdin.fileno()
            ready = select.select([terminal, self._wakeup_pipe], [], [], timeout)[0]
            if self._wakeup_pipe in ready:
                os.read(self._wakeup_pipe, 256)
            if terminal in ready:
                with suppress(OSError):
                    if data := os.read(terminal, 4096):
                        return data
                self._signals.append(signal.SIGHUP)  # The terminal closed, maybe with no signal.
            return b""
