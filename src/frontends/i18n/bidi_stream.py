"""Prints right-to-left text on a terminal, so that commands need only write it in logical order."""

import os
import re
from typing import Any, TextIO

from . import bidi_text, text_width


class Reordering:
    """Stands in for a terminal's stream. Only lines with right-to-left letters are touched."""

    def __init__(self, stream: TextIO, *, kitty: bool) -> None:
        self._stream, self._kitty = stream, kitty

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        """Write `text`, whose lines must be whole, in the order of the terminal's cells."""
        shown = text
        if bidi_text.has_right_to_left(text):
            columns = os.get_terminal_size(self._stream.fileno()).columns or 80
            # The terminal's own reordering comes back on for what the player types.
            shown = (
                bidi_text.STOP_REORDERING + arranged(text, columns) + bidi_text.RESUME_REORDERING
            )
        self._stream.write(bidi_text.for_kitty(shown) if self._kitty else shown)
        return len(text)


def arranged(text: str, columns: int) -> str:
    """`text` as cells. Left to the terminal, a long line would wrap with its end on top."""
    return re.sub(r"[^\r\n]+", lambda line: _arranged_line(line[0], columns), text)


def _arranged_line(line: str, columns: int) -> str:
    if text_width.width(line) <= columns or not bidi_text.has_right_to_left(line):
        return bidi_text.visual(line)
    return "\n".join(map(bidi_text.visual, text_width.wrap(line, columns)))
