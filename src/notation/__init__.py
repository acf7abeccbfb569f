"""Boards as text: drawn for people, and read as people type, paste and save them.

`lines` has the `notations` cut each line into rows of `cells`, and sets `titles` aside.
`one_board` and `many_boards` gather the rows into boards, which `table` checks.
"""

from collections.abc import Iterable, Iterator

from .drawing import draw

__all__ = ["MAX_LINE", "draw", "read_boards"]

MAX_LINE = 2**20


def read_boards(lines: Iterable[str]) -> Iterator[tuple[int, list[list[int]]]]:
    """Each board in `lines` with the number of its first line, as soon as it is certain."""
    from .many_boards import boards_in  # A game that only draws should not wait for the readers.

    return boards_in(lines)
