"""Key decoding: from the bytes that a terminal sends to the names of keys.

A key's name is a lower-case character, as `key_layouts.py` gives it, or a word such as "up" or
"enter". A mouse drag is named as the arrow that points in its direction.

Curses passes on a sequence that it does not know as letters, and those would move the tiles.
"""

import codecs
import re

from ... import settings
from ...i18n.key_layouts import alphabet_of, letters

_CONTROLS = {
    "\r": "enter",
    "\n": "enter",
    " ": "space",
    "\t": "tab",
    "\b": "backspace",
    "\x7f": "backspace",
    "\x03": "ctrl-c",
    "\x0c": "ctrl-l",
    "\x12": "ctrl-r",
    "\x1a": "ctrl-z",
    "\x1b": "escape",
}

# What follows the Esc, in both cursor modes of the xterm, rxvt and Linux console families.
_SEQUENCES = {
    tail.encode(): name
    for name, tails in {
        "up": "[A OA",
        "down": "[B OB",
        "right": "[C OC",
        "left": "[D OD",
        "home": "[H OH [1~ [7~",
        "end": "[F OF [4~ [8~",
        "delete": "[3~",
        "page-up": "[5~",
        "page-down": "[6~",
        "enter": "OM",
        "+": "Ok",
        "-": "Om",
        "?": "OP [11~ [[A",  # F1
    }.items()
    for tail in tails.split()
}

# On these keyboards Q types punctuation. It means Q only after a letter of that alphabet.
_PUNCTUATION_ON_Q = {"greek": ";", "hebrew": "/"}

# No key is [, so a key's sequence is known even if a slow line has parted it from its Esc.
_SEQUENCE = re.compile(rb"""(?xs)(?:\x1b|(?=\[[0-9;<]*[A-M~m]))(
        \[M...                                # a mouse report in the X10 format
      | \[\[.                                 # a function key of the Linux console
      | \[[0-9]+\$                            # a shifted key of rxvt
      | \[[0-?]*[ -/]*[@-~]                   # a control sequence
      | O[0-9;]*[@-~]
      | [\]P_^X][^\a\x1b]*(?:\a|\x1b\\)       # a string, such as a reply about colours
      | [^\x1b][\x80-\xbf]*                   # Alt and a key
    )""")
_UNFINISHED = re.compile(rb"(?s)(?:\[M.{0,2}|\[[0-?]*[ -/]*|\x1bO[0-9;]*|\x1b[\]P_^X][^\a\x1b]*)\Z")
_MOUSE = re.compile(rb"\[<([0-9]{1,4});([0-9]{1,5});([0-9]{1,5})([Mm])")
_LEAST_SWIPE = 3  # In columns; a row is about two columns tall.


def wait_for_more(data: bytes) -> float:
    """The seconds to wait for the rest of a sequence, or 0 if `data` does not end within one.

    The wait after an Esc alone is short, as it may be the Esc key.
    """
    return 0.03 if data.endswith(b"\x1b") else 0.5 if _UNFINISHED.search(data) else 0


class Decoder:
    """Names the keys in a terminal's input. Unknown input is dropped."""

    def __init__(self, encoding: str = "utf-8") -> None:
        self.drag_start: tuple[int, int] | None = None
        """Where the mouse button was pressed, until that drag has named an arrow or ended."""
        self._text = codecs.getincrementaldecoder(encoding)("ignore")
        self._q_character = ""  # What the Q key types, in the alphabet of the last letter.

    def feed(self, data: bytes) -> list[str]:
        """Name the keys in `data`."""
        keys: list[str] = []
        for index, part in enumerate(_SEQUENCE.split(data)):
            keys += self._sequence(part) if index % 2 else self.typed(self._text.decode(part))
        return keys

    def typed(self, text: str) -> list[str]:
        """Name the keys that typed `text`, whatever the layout and the state of Caps Lock."""
        keys = []
        for letter in letters(text):
            if letter in _CONTROLS:
                keys.append(_CONTROLS[letter])
            elif letter == self._q_character:
                keys.append("q")
            elif key := settings.layout().key(letter):
                keys.append(key)
                if letter.isalpha():
                    self._q_character = _PUNCTUATION_ON_Q.get(alphabet_of(letter), "")
        return keys

    def dragged(self, x: int, y: int, *, released: bool) -> list[str]:
        """Follow the pointer, and name one arrow for a drag, as soon as its direction is clear."""
        if self.drag_start is None:
            return []
        across, down = x - self.drag_start[0], 2 * (y - self.drag_start[1])
        is_clear = max(abs(across), abs(down)) >= _LEAST_SWIPE and abs(across) != abs(down)
        if is_clear or released:
            self.drag_start = None
        sideways, upright = "right" if across > 0 else "left", "down" if down > 0 else "up"
        return [sideways if abs(across) > abs(down) else upright] if is_clear else []

    def _sequence(self, tail: bytes) -> list[str]:
        if report := _MOUSE.fullmatch(tail):
            button, x, y = map(int, report.groups()[:3])
            return self._mouse(button, x, y, released=report[4] == b"m")
        if tail.startswith(b"[M") and tail[2:]:
            button, x, y = (byte - 32 for byte in tail[2:])
            return self._mouse(button, x, y, released=button & 3 == 3)
        return _SEQUENCES.get(tail, "").split()

    def _mouse(self, button: int, x: int, y: int, *, released: bool) -> list[str]:
        # Bits 0 and 1 are the button, bit 5 means motion, and bit 6 the wheel.
        if button & 64:
            return {0: ["wheel-up"], 1: ["wheel-down"]}.get(button & 3, [])
        if released or button & 32:
            return self.dragged(x, y, released=released)
        if button & 3 == 0:
            self.drag_start = x, y
        return []
