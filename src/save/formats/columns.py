"""What the columns of a table hold, told by the rules, since every writer has its own header."""

from __future__ import annotations

import re
from itertools import accumulate
from typing import NamedTuple

from ...core.direction import Direction
from ...core.record import BREAK, REPEAT, steps_between
from ...core.recorded import board_of, direction_of

Row = list[str]

NO_TILE = 255
_MAX_COLUMNS = 200
_GAPS = {"", ".", "-", "_"}
_NUMBER = re.compile(r"\d{1,20}(?:\.\d*+)?(?:[eE][-+]?\d\d?)?")
_GROUPED = re.compile(r"\d{1,3}(?:[,.'\s]\d{3})+")
_NUMBERED = re.compile(r"(\D{1,40})(\d\d?)\D{0,40}")
_WORDS = {
    word: int(move) for move in Direction for word in (move.name.lower(), move.name[0].lower())
}


def _number_in(cell: str) -> float | None:
    """A cell's number, as programs and spreadsheets write it, or None."""
    cell = cell.strip().strip("[]()'")
    if _GROUPED.fullmatch(cell) and not cell.endswith(".000"):
        cell = re.sub(r"\D", "", cell)
    cell = cell.replace(",", ".")
    return float(cell) if _NUMBER.fullmatch(cell) else None


def is_number(cell: str) -> bool:
    """Whether a cell holds a number."""
    return _number_in(cell) is not None


def named_order(header: Row) -> list[int]:
    """The columns in the order that names such as c0 to c15 give, or [] if that is their order.

    The rules cannot tell this: a board read backwards follows them just as well. Names that
    were sorted as text have c10 before c2.
    """
    families: dict[str, list[tuple[int, int]]] = {}
    for column, cell in enumerate(header[:_MAX_COLUMNS]):
        if name := _NUMBERED.fullmatch(cell.strip()):
            families.setdefault(name[1], []).append((int(name[2]), column))
    moved: dict[int, int] = {}
    for family in families.values():
        if sorted(number for number, _ in family) in (list(range(16)), list(range(1, 17))):
            pairs = zip(family, sorted(family), strict=True)
            moved |= {to: source for (_, to), (_, source) in pairs if to != source}
    return [moved.get(column, column) for column in range(max(moved, default=-1) + 1)]


class _Exponents(dict[str, int]):
    """The exponent that a cell's text stands for, or NO_TILE. Each spelling is worked out once."""

    def __init__(self, written: list[int]) -> None:
        self._exponents: dict[float | None, int] = {n: e for e, n in enumerate(written)}

    def __missing__(self, cell: str) -> int:
        gap = cell.strip() in _GAPS
        self[cell] = found = 0 if gap else self._exponents.get(_number_in(cell), NO_TILE)
        return found


class Columns(NamedTuple):
    """Where a row's board is, and how its tiles are written."""

    exponents: _Exponents
    first: int
    fit: tuple[int, int] = (0, 0)
    """How many of the sample's rows follow from the one before, and how many hold a board."""
    following: int | None = None
    """Where the next position starts, if rows have that too."""
    rival: int | None = None
    """Another start that fits as well, as columns of zeros beside a short game may."""

    def position(self, row: Row, first: int | None = None) -> bytes:
        """The exponents in `row`: fewer than sixteen if it is short."""
        first = self.first if first is None else first
        return bytes(map(self.exponents.__getitem__, row[first : first + 16]))

    def boards(self, sample: list[Row]) -> tuple[list[Row], list[bytes]]:
        """The rows that have a board here, and their boards."""
        found = [(row, at) for row in sample if _is_board(at := self.position(row))]
        return [row for row, _ in found], [at for _, at in found]


class Moves(NamedTuple):
    """The column that names the moves. It only settles which was played where two would fit."""

    column: int
    late: int
    """1 if a move is in the row that it leads to, and 0 if it is in the row that it leaves."""
    directions: dict[str, int]

    def direction(self, row: Row) -> int:
        """The move in `row`, or any if it names none."""
        return self.directions.get(row[self.column], 0) if self.column < len(row) else 0


def _is_board(position: bytes) -> bool:
    return len(position) == 16 and NO_TILE not in position and any(position)


def find_columns(sample: list[Row], top: list[Row]) -> Columns | None:
    """The sixteen columns that best follow the rules, or None if this is no table of boards.

    A header among the `top` rows settles a tie.
    """
    rows = [row[:_MAX_COLUMNS] for row in sample if len(row) >= 16]
    tries = []
    for written in ([0, *(2**e for e in range(1, 18))], list(range(18))):  # Tiles, or exponents.
        exponents = _Exponents(written)
        read = [bytes(map(exponents.__getitem__, row)) for row in rows]
        for first in range(max(map(len, read), default=0) - 15):
            boards = [at for row in read if _is_board(at := row[first : first + 16])]
            steps = steps_between(b"".join(boards))
            fit = len(steps) - steps.count(BREAK) - steps.count(REPEAT), len(boards)
            tries.append(Columns(exponents, first, fit))
    best = max(tries, key=lambda each: each.fit, default=None)
    if best is None or not (best.fit[0] or sum(sum(map(is_number, r)) >= 16 for r in rows) > 1):
        return None
    if best.fit[0]:
        # Columns sixteen or more further on are no rival: they hold the next position.
        tied = [each for each in tries if each.fit == best.fit and each.first < best.first + 16]
        best, *others = [each for each in tied if _is_named(each.first, top)] or tied
        best = best._replace(rival=next((e.first for e in others if e.first != best.first), None))
    return _with_following(best, rows)


def _is_named(first: int, top: list[Row]) -> bool:
    """Whether a row gives the sixteen columns from `first` names that differ only in digits."""
    headers = (set(row[first : first + 16]) for row in top)
    return any(
        len(names) == 16 and len({re.sub(r"[\d\s]", "", name) for name in names}) == 1
        for names in headers
    )


def _with_following(columns: Columns, sample: list[Row]) -> Columns:
    """Look for a second board in each row: the one before `columns`, or the one after."""
    rows, boards = columns.boards(sample)
    for other in range(max(map(len, rows), default=0) - 15):
        if abs(other - columns.first) < 16:
            continue
        others = [columns.position(row, other) for row in rows]
        if 2 * sum(map(bytes.__eq__, others, boards[1:])) >= len(rows):
            return columns._replace(following=other)
        if 2 * sum(map(bytes.__eq__, others[1:], boards)) >= len(rows):
            return columns._replace(first=other, following=columns.first)
    return columns


def _other_columns(rows: list[Row], columns: Columns) -> list[int]:
    starts = [first for first in (columns.first, columns.following) if first is not None]
    width = min(max(map(len, rows), default=0), _MAX_COLUMNS)
    return [at for at in range(width) if not any(0 <= at - first < 16 for first in starts)]


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def find_moves(sample: list[Row], columns: Columns) -> Moves | None:
    """The column in which each word or number always goes with one direction, if there is one."""
    rows, boards = columns.boards(sample)
    tries = [steps_between(b"".join(boards), bytes([wish]) * len(boards)) for wish in range(4)]
    fitting = {
        at: set(map(direction_of, steps))
        for at, steps in enumerate(zip(*tries, strict=True))
        if steps[0] not in (BREAK, REPEAT)
    }
    found = []
    for column in _other_columns(rows, columns):
        for late in (0, 1):
            meanings: dict[str, set[int]] = {}
            for at, directions in fitting.items():
                label = _cell(rows[at + late], column)
                meanings[label] = meanings.get(label, directions) & directions
            if len(meanings) <= 4 and all(meanings.values()):
                named = {label: _WORDS.get(label.strip().lower(), -1) for label in meanings}
                directions_of = {
                    label: named[label] if named[label] in options else min(options)
                    for label, options in meanings.items()
                }
                agreed = sum(named[label] == move for label, move in directions_of.items())
                found.append((agreed, Moves(column, late, directions_of)))
    return max(found, key=lambda each: each[0])[1] if found else None


def find_score(sample: list[Row], columns: Columns) -> int:
    """The score on the first board, from a column that grows as the merges do, or else 0."""
    rows, boards = columns.boards(sample)
    gains = [
        0 if step == REPEAT else board_of(board).slide(direction_of(step))[1]
        for board, step in zip(boards, steps_between(b"".join(boards)), strict=False)
        if step != BREAK
    ]
    totals = [0, *accumulate(gains)]
    for column in _other_columns(rows, columns):
        scores = [_number_in(_cell(row, column)) for row in rows]
        for gained in (totals, totals[1:]):  # A row has the score before its move, or after it.
            starts = {
                -1 if score is None else score - total
                for score, total in zip(scores, gained, strict=False)
            }
            if len(set(gained)) > 1 and len(starts) == 1 and 0 <= min(starts) < 2**53:
                return int(min(starts))
    return 0
