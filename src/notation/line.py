"""A line of text, once it is known what it holds."""

from __future__ import annotations

from typing import NamedTuple

from ..errors import BoardError
from .cells import Row, shown

MAX_LINES = 1000  # In one board, with its titles. Keeps a refusal quick and memory constant.


class Line(NamedTuple):
    """Rows, a title, or else spacing: a blank line, a ruled one or a comment."""

    number: int
    text: str
    rows: list[Row]
    is_title: bool = False
    like_a_row: bool = False
    """Whether it is a title that could also be a row with a slip in it."""

    @property
    def is_spacing(self) -> bool:
        """Whether it only keeps other lines apart."""
        return not self.rows and not self.is_title

    @property
    def is_ruled(self) -> bool:
        """Whether it is spacing that was drawn, as part of a table may be."""
        return self.is_spacing and bool(self.text) and not {"#", "`"} & set(self.text)

    @property
    def is_dashes(self) -> bool:
        """Whether each cell is one dash, like `|-|-|-|-|`: gaps, or a table's rule."""
        return bool(self.rows) and set(self.rows[0]) == {"-"}

    @property
    def is_empty_row(self) -> bool:
        """Whether it has cells and nothing in them, like `,,,`: gaps, or a spreadsheet's spacer."""
        return bool(self.rows) and not any(map(any, self.rows))

    def as_spacing(self) -> Line:
        """This line, to be passed over."""
        return Line(self.number, self.text, [])

    def not_a_row(self, row: int) -> BoardError:
        """The error for a title that stands where `row` should."""
        return BoardError(f"row {row}: {shown(self.text)} is not four tiles or gaps")


def has_dashed_gaps(lines: list[Line]) -> bool:
    """Whether a dash stands beside a tile, which shows that it means a gap."""
    return any("-" in row for line in lines if not line.is_dashes for row in line.rows)
