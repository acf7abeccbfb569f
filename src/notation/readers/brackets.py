"""Rows or cells in brackets, as programs print them: `[[2, 0, 0, 0], ...]`, `[2][ ][ ][4]`."""

import re

from ..cells import Row
from . import separated

_OPENING = re.compile(r"\s*+[\w.]{0,20}+\s*+[\[({](?!(?i:(?!none|null|nan)[^\W\d_]{2}))")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*+)[\])}]")
_BETWEEN = re.compile(r"\s*+(?:[^\W\d][\w.]*+)?(?:[\[\](){},;/\s]|dtype=[\w.]++|array|tensor)*+")


def opens(text: str) -> bool:
    """Whether `text` starts with a bracket that holds data, and so may go on for several lines."""
    return _OPENING.match(text) is not None


def depth(text: str) -> int:
    """How many more brackets `text` opens than it closes."""
    return sum(map(text.count, "[({")) - sum(map(text.count, "])}"))


def read(text: str) -> list[Row]:
    """The rows of `text`, or none if anything but a name or separators is outside its brackets."""
    groups = _INNERMOST.findall(text)
    if not groups or not _BETWEEN.fullmatch(_INNERMOST.sub(",", text)):
        return []
    rows = [row for group in groups for row in _rows_within(group)]
    return [[row[0] for row in rows]] if all(len(row) == 1 for row in rows) else rows


def _rows_within(group: str) -> list[Row]:
    rows = separated.read(re.sub(r",[ \t]*+\n", ",", group).strip())
    # NumPy wraps a long row into lines of one length, and a last one that may be shorter.
    widths = [len(row) for row in rows]
    if "\n" in group and sum(widths) == 16 and set(widths[:-1]) == {max(widths)}:
        return [[cell for row in rows for cell in row]]
    return rows
