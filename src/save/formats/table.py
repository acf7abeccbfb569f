"""A table with a row for each position, as bots, studies and recorders write it."""

from __future__ import annotations

import csv
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import itemgetter

from ...core.board import Board
from ...core.game import Game
from ...core.record import BREAK, steps_between
from ...core.recorded import board_of, move_number, recorded, why_no_step, without_repeats
from ...errors import InputError
from ..errors import GameFileError
from .columns import (
    NO_TILE,
    Columns,
    Row,
    find_columns,
    find_moves,
    find_score,
    is_number,
    named_order,
)
from .refusals import shown

NAME = "a table of positions"

_SAMPLE = 200  # The rows from which the columns are found.
_TOP = 10  # The rows among which a header may be.
_MAX_LINE = 2**13
_MAX_LINES = 2**20
_SEPARATORS = ",;\t|"
_PUNCTUATION = str.maketrans(dict.fromkeys(f"{_SEPARATORS}/[](){{}}\"'=:", " "))


def read(text: str) -> Game | None:
    """The game in `text`, or None if it has no two rows that could be positions."""
    lines = text[: _SAMPLE * _MAX_LINE].splitlines()
    head = list(islice(filter(str.strip, lines), _SAMPLE))
    best = None
    for separator in (*_SEPARATORS, None):
        if separator is None or sum(line.count(separator) >= 15 for line in head) > 1:
            rows = list(_rows("\n".join(head), separator))
            order = next(filter(None, (named_order(row) for _, row in rows[:_TOP])), [])
            sample = [row for _, row in _reordered(rows, order) if not _is_header(row)]
            found = find_columns(sample, [row for _, row in rows[:_TOP]])
            if found and (best is None or found.fit > best[0].fit):
                best = found, separator, sample, order
    if best is None:
        return None
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise GameFileError(f"it has more rows than the limit of {_MAX_LINES:,}")
    columns, separator, sample, order = best
    if columns.rival is not None:
        raise GameFileError(
            f"the board could start in column {columns.first + 1} or {columns.rival + 1}: "
            "name its columns c0 to c15 in a header"
        )
    return _play(_rows(text, separator), columns, sample, order)


def _rows(text: str, separator: str | None) -> Iterator[tuple[int, Row]]:
    """Each line's number and cells. With no separator, any punctuation or space parts them."""
    if separator is None:
        text = text.translate(_PUNCTUATION)
    for number, line in enumerate(text.splitlines(), 1):
        line = line[:_MAX_LINE]
        if line.startswith("#") and not line[1:2].isupper():  # A comment, but not #N/A.
            continue
        if separator is None:
            yield number, line.split()
        elif '"' in line:
            yield number, next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        else:
            yield number, line.split(separator)


def _reordered(rows: Iterable[tuple[int, Row]], order: list[int]) -> Iterable[tuple[int, Row]]:
    if not order:
        return rows
    pick, width = itemgetter(*order), len(order)
    return ((at, [*pick(row), *row[width:]] if len(row) >= width else row) for at, row in rows)


def _is_header(row: Row) -> bool:
    """Whether a row is a title, or numbers its columns. Either could pass for a board."""
    filled = [cell for cell in map(str.strip, row) if cell]
    return len(filled) < 2 or " 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 " in f" {' '.join(filled)} "


def _play(
    rows: Iterable[tuple[int, Row]], columns: Columns, sample: list[Row], order: list[int]
) -> Game:
    moves = find_moves(sample, columns)
    numbers: list[int] = []
    positions, wishes, last = [], bytearray(), []
    for number, row in _reordered(rows, order):
        if not numbers and _is_header(row):
            continue
        position = columns.position(row)
        if len(position) < 16 or NO_TILE in position or not any(position):
            if _is_meant_as_position(row, position, begun=bool(numbers)):
                raise GameFileError(f"row {number} {_fault(row, columns.first, position, order)}")
            continue
        numbers.append(number)
        positions.append(position)
        wishes.append(moves.direction(row) if moves else 0)
        last = row
    if columns.following is not None and "".join(last[columns.following :][:16]).strip():
        position = columns.position(last, columns.following)
        if len(position) < 16 or NO_TILE in position:
            fault = _fault(last, columns.following, position, order)
            raise GameFileError(f"row {numbers[-1]} {fault}")
        numbers.append(numbers[-1])
        positions.append(position)
    if not positions:
        raise GameFileError("no row has sixteen tiles side by side")

    steps = steps_between(b"".join(positions), bytes(wishes[moves.late if moves else 0 :]))
    if (at := steps.find(BREAK)) >= 0:
        before, after = (_board(positions[i], numbers[i]) for i in (at, at + 1))
        what = f"row {numbers[at + 1]} does not follow from row {numbers[at]}"
        if numbers[at] == numbers[at + 1]:
            what = f"the second position in row {numbers[at]} does not follow from the first"
        cause = why_no_step(before, after)
        if after.max_tile <= 4 < before.max_tile:
            cause = "a second game starts there, and a file may hold only one"
        raise GameFileError(f"{what} (move {move_number(steps, at)}): {cause}")
    start = _board(positions[0], numbers[0])
    return recorded(start, without_repeats(steps), score=find_score(sample, columns))


def _is_meant_as_position(row: Row, position: bytes, *, begun: bool) -> bool:
    """Whether a row with no board in it is a faulty position, and not words around the table."""
    filled = [cell for cell in row if cell.strip()]
    numbers = sum(map(is_number, filled))
    cut_short = NO_TILE not in position and len(position) > 2 and any(position)
    return numbers >= 12 or (begun and (cut_short or numbers == len(filled) > 1))


def _fault(row: Row, first: int, position: bytes, order: list[int]) -> str:
    if NO_TILE in position:
        column = first + position.index(NO_TILE)
        in_file = order[column] if column < len(order) else column
        return f"has {shown(row[column])} in column {in_file + 1}, which is not a tile"
    if len(position) < 16:
        return f"has only {len(position)} of a board's 16 cells: it may be cut short"
    return "has an empty board"


def _board(position: bytes, number: int) -> Board:
    try:
        return board_of(position)
    except InputError as error:
        raise GameFileError(f"in row {number} {error}") from None
