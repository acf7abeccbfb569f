"""Rows that come one to a line, and where one board of them ends and the next begins.

Two things can leave that open. A row of empty cells may be gaps, or a spacer between boards. And
a blank line may end a board that lacks a row, or lie within one. So rows wait until there is
just one way to share them out, and are refused if there are more.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

from ..errors import BoardError
from .cells import Row, tile_of
from .line import MAX_LINES, Line, has_dashed_gaps
from .table import square, unclear_row

Found = tuple[int, list[list[int]]]
"""The number of a board's first line, and its tiles."""

_Places = list[int]  # Of a board's rows, among those that wait.

# With # for a row that holds something and . for an empty one: three boards, each below a
# spacer. Boards that touch would not fall into that pattern by chance.
_SPACED_BOARDS = re.compile(r"(?:\.+####){3}\.")
_RULE = "-  -  -  -"  # As tabulate draws one above and below a board of single digits.


class _Waiting(NamedTuple):
    line: Line
    cells: Row
    above: float
    """How many lines of spacing lie above it: no end of them, at the top of a stack."""


class Stack:
    """The rows below a title that are not yet part of a board."""

    def __init__(self, title: Line | None = None, *, doubtful: bool = False) -> None:
        """`doubtful` says that the title may be a spoilt first row, which only a count can tell."""
        self.titles = [title] if title else []
        self._doubtful = doubtful
        self._rows: list[_Waiting] = []
        self._spacing = inf

    @property
    def height(self) -> int:
        """How many rows wait, or 0 if all of them are empty."""
        return len(self._rows) if _filled(self._rows) else 0

    def add_row(self, line: Line) -> Iterator[Found]:
        """Take a row, and give the boards that it makes certain."""
        self._rows.append(_Waiting(line, line.rows[0], self._spacing))
        self._spacing = 0
        too_wide = sum(map(bool, line.rows[0])) > 5  # Five may be a row with its number.
        if too_wide or len(self._rows) >= MAX_LINES or (not self._doubtful and self._is_whole()):
            yield from self.close(below=0)

    def add_spacing(self, line: Line) -> Iterator[Found]:
        """Take a line of spacing, which ends a board unless its own rows lie as far apart."""
        self._spacing += 1
        within = [row.above for row in self._rows[1:]]
        if len(within) < 3:
            return
        if line.is_ruled and "|" in self._rows[-1].line.text and not within[-1]:
            return  # This may rule off a table's header, or one tall row of a drawing.
        # What lies below the first row, such as a table's rule, sets no pattern for the others.
        if self._spacing > max(within[1:]) and self._spacing >= within[0]:
            yield from self.close(below=self._spacing)

    def close(self, below: float = inf) -> Iterator[Found]:
        """Share out all the waiting rows, which have so many lines of spacing `below` them."""
        rows, titles = self._rows, self.titles
        if not rows:
            return
        self._rows, self._doubtful = [], False
        boards = _shared_out(rows, below)
        if boards is None:
            raise _refusal(rows, titles)
        for places in boards:
            self.titles = []
            yield board_at(rows[places[0]].line.number, [rows[at].cells for at in places], titles)

    def _is_whole(self) -> bool:
        """Whether the waiting rows make whole boards, whatever follows."""
        lines = [row.line for row in self._rows]
        top = lines[0]
        if top.text == _RULE or (
            top.is_dashes and "|" not in top.text and not has_dashed_gaps(lines)
        ):
            return False  # It may be the rule above a table, which only a count can tell.
        shape = _shape(self._rows)
        if shape.count("#") != 4 or shape[-1] == ".":
            return _SPACED_BOARDS.fullmatch(shape) is not None
        filled = _filled(self._rows)
        return len(_distances(filled)) == 1 and (shape == "####" or _spells_out_gaps(filled))


def board_at(number: int, rows: list[Row], titles: list[Line]) -> Found:
    """The board that starts on line `number`, or an error that names that line."""
    try:
        return number, square(rows, titles)
    except BoardError as error:
        raise BoardError(f"line {number}: {error}") from None


def _shared_out(rows: list[_Waiting], below: float) -> list[_Places] | None:
    """The boards that hold every filled row, or None if there is not just one way to have them."""
    filled = [place for place, row in enumerate(rows) if any(row.cells)]
    if not filled:  # Spacers, unless someone took the trouble to draw them.
        return [[0, 1, 2, 3]] if len(rows) == 4 and re.match(r"\|\s|\[", rows[0].line.text) else []
    if len(rows) % 6 == 0 and all(row.line.text == _RULE for row in rows[::6] + rows[5::6]):
        return None  # Two such tables have as many lines as three boards.
    ways = _runs_of_four(rows, below)
    without_spacers = [filled[at : at + 4] for at in range(0, len(filled), 4)]
    if len(filled) % 4 == 0 and all(_stands_apart(each, rows, below) for each in without_spacers):
        if _spells_out_gaps(rows) or _SPACED_BOARDS.fullmatch(_shape(rows).rstrip(".") + "."):
            return without_spacers
        if _are_full(rows) and without_spacers not in ways:
            ways.append(without_spacers)
    return ways[0] if len(ways) == 1 else None


def _runs_of_four(rows: list[_Waiting], below: float) -> list[list[_Places]]:
    """Up to two ways to cut boards from `rows`, so that only empty rows are left over."""
    ways: dict[int, list[list[_Places]]] = {len(rows): [[]]}  # For the rows from each place on.
    for start in reversed(range(len(rows))):
        ways[start] = [] if any(rows[start].cells) else ways[start + 1]
        board, rests = list(range(start, start + 4)), ways.get(start + 4, [])
        if rests and _filled(rows[start : start + 4]) and _stands_apart(board, rows, below):
            ways[start] = (ways[start] + [[board, *rest] for rest in rests])[:2]
    return ways[0]


def _stands_apart(board: _Places, rows: list[_Waiting], below: float) -> bool:
    """Whether its rows are evenly spaced, or no nearer to other rows than to each other."""
    within = _distances([rows[place] for place in board])
    if within != {0} and _may_have_lost_tabs([rows[place] for place in board]):
        return False
    first, after = board[0], board[-1] + 1
    above = rows[first].above if first == 0 or any(rows[first - 1].cells) else inf
    if after < len(rows):
        below = rows[after].above if any(rows[after].cells) else inf
    return len(within) == 1 or max(within) <= min(above, below)


def _may_have_lost_tabs(rows: list[_Waiting]) -> bool:
    """Whether a blank line here may be an empty row, from which an editor trimmed the tabs."""
    tabbed = any("\t" in row.line.text for row in rows)
    return tabbed and all(row.cells[-1] for row in rows) and not _are_full(rows)


def _distances(rows: list[_Waiting]) -> set[int]:
    """How many lines lie between one of these rows and the next."""
    return {lower.line.number - upper.line.number - 1 for upper, lower in pairwise(rows)}


def _refusal(rows: list[_Waiting], titles: list[Line]) -> BoardError:
    """Why these rows make no boards. Raises it, where a single board's checks can tell."""
    first = rows[0].line.number
    if len(rows) > 4 and "." in _shape(rows):
        place = _shape(rows).index(".")
        return BoardError(f"line {rows[place].line.number}: {unclear_row(place % 4 + 1)}")
    # The first board ends at the widest spacing among its rows, if one stands out.
    within = [row.above for row in rows[1:4]]
    end = within.index(max(within)) + 1 if len(set(within)) > 1 else len(rows)
    board_at(first, [row.cells for row in rows[:end]], titles)
    return BoardError(f"line {first}: it is unclear where this board ends")


def _filled(rows: list[_Waiting]) -> list[_Waiting]:
    return [row for row in rows if any(row.cells)]


def _shape(rows: list[_Waiting]) -> str:
    return "".join("#" if any(row.cells) else "." for row in rows)


def _are_full(rows: list[_Waiting]) -> bool:
    return all(sum(map(bool, row.cells)) >= 4 for row in _filled(rows))


def _spells_out_gaps(rows: list[_Waiting]) -> bool:
    """Whether gaps are written as 0 or the like, so that an empty row is no part of a board."""
    return _are_full(rows) and any(
        cell and tile_of(cell) == 0 for row in rows for cell in row.cells
    )
