"""A table with numbers or letters along its edges, as pandas prints one."""

import re

from ..cells import Row

# Each holds a name that is no tile, so none can be part of a board.
_ROW_NAMES = [list(names) for names in ("0123", "1234", "4321", "abcd", "ABCD")]
_HEADERS = [
    [str(first + column) for column in range(width)] for first in (0, 1) for width in (4, 16)
]


def is_header(cells: Row) -> bool:
    """Whether these are the numbers of the columns."""
    return [cell for cell in cells if cell] in _HEADERS


def is_shuffled_header(cells: Row) -> bool:
    """Whether these name the columns, like `a,b,c,d` or `c0,c1,c2,c3`, but out of order."""
    names = [cell.lower() for cell in cells if cell]
    if sorted(names) == list("abcd"):
        return names != sorted(names)
    stems = {re.sub(r"\d", "", name) for name in names}
    if len(names) not in (4, 16) or len(stems) != 1 or not any(map(str.isalpha, *stems)):
        return False
    return names != sorted(names, key=lambda name: (len(name), name))


def without_index(rows: list[Row]) -> list[Row]:
    """The rows, less the name that stands before each if they have one."""
    if all(len(row) == 5 for row in rows) and [row[0] for row in rows] in _ROW_NAMES:
        return [row[1:] for row in rows]
    return rows
