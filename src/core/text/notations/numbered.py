"""A table with numbers or letters along its edges, as pandas prints one."""

from ..cells import Row

# Each holds a name that is no tile, so none can be part of a board.
_ROW_NAMES = [list(names) for names in ("0123", "1234", "4321", "abcd", "ABCD")]
_HEADERS = [
    [str(first + column) for column in range(width)] for first in (0, 1) for width in (4, 16)
]


def is_header(cells: Row) -> bool:
    """Whether these are the numbers of the columns."""
    return [cell for cell in cells if cell] in _HEADERS


def without_index(rows: list[Row]) -> list[Row]:
    """The rows, less the name that stands before each if they have one."""
    if all(len(row) == 5 for row in rows) and [row[0] for row in rows] in _ROW_NAMES:
        return [row[1:] for row in rows]
    return rows
