"""A Markdown table, whose header and `|-|-|-|-|` rule can look just like rows of gaps."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from ...errors import BoardError
from ..line import MAX_LINES, Line, has_dashed_gaps

_HEIGHT = 6  # A header, a rule and four rows.


def without_headers(lines: Iterable[Line]) -> Iterator[Line]:
    """`lines`, with the rules and empty headers of tables turned into spacing."""
    for barred, group in groupby(lines, lambda line: "|" in line.text and len(line.rows) < 2):
        if barred:
            yield from _table(group)
        else:
            yield from group


def _table(lines: Iterator[Line]) -> Iterator[Line]:
    top = list(islice(lines, 4))
    # Only its length tells what such a top is. Other tables are not kept waiting for their end.
    unsure = len(top) > 1 and _may_be_a_header(*top[:2])
    if unsure or _is_headed_by_a_row(top):
        top += islice(lines, MAX_LINES - len(top))
        if tables := _touching(top):
            for table in tables:
                yield from _as_spacing(table, _spare_lines(table))
                yield Line(table[-1].number, "", [])  # The blank line that was left out.
            return
    if unsure:
        spare = _spare_lines(top) if len(top) <= _HEIGHT else _rules_of_a_long_table(top)
        top = _as_spacing(top, spare)
    yield from top
    yield from lines


def _as_spacing(table: list[Line], places: list[int]) -> list[Line]:
    return [line.as_spacing() if place in places else line for place, line in enumerate(table)]


def _is_headed_by_a_row(top: list[Line]) -> bool:
    return [bool(line.rows) for line in top] == [True, False, True, True] and top[1].is_ruled


def _touching(lines: list[Line]) -> list[list[Line]]:
    """The tables in `lines`, if there are several of one height, each with a header and a rule."""
    for height in (_HEIGHT - 1, _HEIGHT):
        if height < len(lines) < MAX_LINES and len(lines) % height == 0:
            tables = [lines[at : at + height] for at in range(0, len(lines), height)]
            if all(map(_is_one_table, tables)):
                dashes = sum(line.is_dashes for line in lines)
                if lines[1].is_dashes and (dashes > len(tables) or has_dashed_gaps(lines)):
                    raise _unclear(lines)  # The rules may as well be rows.
                return tables
    return []


def _is_one_table(table: list[Line]) -> bool:
    header, rule, *body = table
    has_header = header.rows if len(table) < _HEIGHT else header.is_title or header.is_empty_row
    return bool(has_header) and (rule.is_ruled or rule.is_dashes) and all(row.rows for row in body)


def _may_be_a_header(first: Line, second: Line) -> bool:
    return first.is_dashes or second.is_dashes or (first.is_empty_row and second.is_spacing)


def _spare_lines(table: list[Line]) -> list[int]:
    """The places of the lines that are not among the board's rows."""
    spare = []
    extra = sum(len(line.rows) for line in table) - 4
    if table[1].is_dashes:
        if extra > 0 or (table[0].is_title and not has_dashed_gaps(table)):
            spare.append(1)
    elif table[0].is_dashes and extra > 0 and not has_dashed_gaps(table):
        spare.append(0)
    if table[0].is_empty_row and extra > len(spare):
        spare.append(0)
    return spare


def _rules_of_a_long_table(table: list[Line]) -> list[int]:
    """The places of its rules, if it is ruled between all its rows or else not at all."""
    if has_dashed_gaps(table) and len(table) % 4 == 0 and all(map(_has_cells, table)):
        return []
    for first in (1, 0):
        rules = range(first, len(table), 2)
        if all(table[at].is_dashes or table[at].is_spacing for at in rules):
            return list(rules)
    if table[1].is_spacing and sum(line.is_spacing for line in table) > len(table) // 3:
        return []  # Drawn boards that touch.
    raise _unclear(table)


def _unclear(table: list[Line]) -> BoardError:
    return BoardError(
        f"line {table[0].number}: it is unclear which lines of this table are rows: "
        "give each board a table of its own, with a blank line after it"
    )


def _has_cells(line: Line) -> bool:
    return any(map(any, line.rows))
