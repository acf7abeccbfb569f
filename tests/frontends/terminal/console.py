"""The game in a real Windows console, and the screen that a player would see.

Only a process that shares a console can type into it or read it. So `Console` starts this module
in a hidden console of its own, where it starts the game, and then does as it is asked.
"""

import ctypes
import io
import json
import os
import re
import struct
import subprocess
import sys
import time
from pathlib import Path

from tests.systems import WINE

PATIENCE = 30
LEFT, UP, RIGHT, DOWN, ENTER, F1 = 0x25, 0x26, 0x27, 0x28, 0x0D, 0x70
MOVED, DOUBLE_CLICK, WHEEL = 1, 2, 4
_NOT_ON_THE_NUMBER_PAD = 0x100
# Curses sends escape sequences for colours past 16, and Wine's console takes them for text.
_IN_16_COLOURS = """
import runpy
from slide2048.frontends.terminal.render import palette
richest = palette.palette_for
palette.palette_for = lambda colours: richest(min(colours, 16))
runpy.run_module("slide2048", run_name="__main__")
"""


class Console:
    """`slide2048 ARGS`, with `env` added."""

    def __init__(self, *args, **env):
        inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "TERM")}
        self._server = subprocess.Popen(
            [sys.executable, "-m", __name__, *args],
            cwd=Path(__file__).parents[3],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=inherited | env,
            text=True,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.communicate()

    def _ask(self, *request):
        print(json.dumps(request), file=self._server.stdin, flush=True)
        return json.loads(self._server.stdout.readline())

    @property
    def rows(self):
        return self._ask("rows")

    def press(self, code, character="\0", *, number_pad=False):
        state = _NOT_ON_THE_NUMBER_PAD if LEFT <= code <= DOWN and not number_pad else 0
        for down in (1, 0):
            record = struct.pack("<IiHHHHI", 1, down, 1, code, 0, ord(character), state)
            self._ask("post", record.hex())

    def type(self, text):
        for character in text:
            self.press(ENTER if character == "\r" else ord("A"), character)  # Any letter's key.

    def mouse(self, x, y, buttons, event=0):
        self._ask("post", struct.pack("<IhhIII", 2, x, y, buttons, 0, event).hex())

    def until(self, condition):
        """Wait for `condition(rows)` to hold."""
        deadline = time.monotonic() + PATIENCE
        while not condition(rows := self.rows):
            assert time.monotonic() < deadline, "\n".join(rows)
            time.sleep(0.05)

    def see(self, pattern):
        self.until(lambda rows: re.search(pattern, "\n".join(rows)))

    def status(self):
        return self._ask("status")


def _device(name):
    """Both to read and to write, which `open` does not allow of a console."""
    return io.FileIO(name, "r+")


def _serve(args):
    import msvcrt

    count = ctypes.byref(ctypes.c_ulong())

    def call(function, file, *arguments):
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
        if not getattr(ctypes.windll.kernel32, function)(handle, *arguments):
            raise ctypes.WinError()

    def rows():
        with _device("CONOUT$") as shown:  # Curses has a screen of its own.
            width, height = os.get_terminal_size(shown.fileno())
            row = ctypes.create_unicode_buffer(width + 1)
            for y in range(height):
                call("ReadConsoleOutputCharacterW", shown, row, width, y << 16, count)
                yield row.value

    with _device("CONIN$") as keys, _device("CONOUT$") as screen:
        # The window has to shrink before the buffer behind it can.
        call("SetConsoleWindowInfo", screen, True, struct.pack("<4h", 0, 0, 79, 23))
        call("SetConsoleScreenBufferSize", screen, 24 << 16 | 80)
        program = ("-c", _IN_16_COLOURS) if WINE else ("-m", "slide2048")
        command = [sys.executable, *program, *args]
        game = subprocess.Popen(command, stdin=keys, stdout=screen, stderr=screen)
        answers = {
            "post": lambda record: call(
                "WriteConsoleInputW", keys, bytes.fromhex(record), 1, count
            ),
            "rows": lambda: list(rows()),
            "status": lambda: game.wait(PATIENCE),
        }
        try:
            for name, *arguments in map(json.loads, sys.stdin):
                print(json.dumps(answers[name](*arguments)), flush=True)
        finally:
            game.kill()
            game.wait()


if __name__ == "__main__":
    _serve(sys.argv[1:])
