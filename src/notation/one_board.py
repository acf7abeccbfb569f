"""Reading a text that holds one board."""

from ..errors import BoardError
from . import MAX_LINE
from .cells import Row
from .line import MAX_LINES, Line
from .scanner import scan
from .table import square


def parse_rows(text: str) -> list[list[int]]:
    """The tiles of the one board in `text`. Raises BoardError naming the row and the cause."""
    if len(text) > MAX_LINE:
        raise BoardError("the text is longer than the limit of 1 MiB for a board")
    lines = text.rstrip(" \r\n").splitlines()
    if len(lines) > MAX_LINES:
        raise BoardError(f"the text is longer than the limit of {MAX_LINES:,} lines for a board")
    scanned = list(scan(lines))
    if any(len(line.rows) == 4 and not line.is_empty_row for line in scanned):
        scanned = [line for line in scanned if not line.is_empty_row]  # It needs no more rows.
    rows: list[Row] = []
    titles: list[Line] = []
    for line in scanned:
        rows += line.rows
        if line.is_title:
            titles.append(line)
            if not any(map(any, rows)):
                rows.clear()  # A spreadsheet's empty rows above its title.
            elif len(rows) < 4:
                raise line.not_a_row(len(rows) + 1)
    return square(rows, titles)
