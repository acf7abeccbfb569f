"""Gathering rows into boards, so that none is skipped or takes a row from its neighbour.

One thing can leave it open where a board begins: a *hollow* row, like `,,,` or `- - - -`, may be
four gaps or a spacer. Rows wait until there is just one way to share them out, or are refused.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ..errors import BoardError
from .cells import shown, value_of
from .grid import Tiles, tiles_of
from .lines import MARKDOWN_RULE, MAX_LINE, MAX_LINES, Line, scan

# With . for a hollow row: three boards or more, evenly parted. Chance would not do that.
_PARTED_BOARDS = re.compile(r"\.*+####(\.++)####(?:\1####)++\.*+")


def parse_rows(text: str) -> Tiles:
    """The tiles of the one board in `text`. Raises BoardError naming the row and the cause."""
    if len(text) > MAX_LINE:
        raise BoardError("the text is longer than the limit of 1 MiB for a board")
    lines = text.rstrip(" \r\n").splitlines()
    if len(lines) > MAX_LINES:
        raise BoardError(f"the text is longer than the limit of {MAX_LINES:,} lines for a board")
    block: list[Line] = []
    title = ""
    for line in scan(lines):
        if line.is_title or [len(row) for row in line.rows] == [1]:  # A lone number is a score.
            _check_title(line, block)
            if not _height(block):
                block, title = [], line.text
        elif line.rows or (line.is_rule and block):
            block.append(line)
    rows = _rows_of(block)
    filled = [line for line in rows if _hollow(line) is None]
    if len(rows) <= 4 and len(filled) != 1:
        return tiles_of(rows, title)
    if len(filled) > 4 or any(len(line.rows) > 1 for line in filled):
        return tiles_of(filled, title)
    ways = [way[0] for way in _ways(rows, evenly=False) if len(way) == 1]
    if len(ways) != 1 and len(rows) > 4:
        raise _unclear(rows)
    return tiles_of(ways[0] if ways else rows, title)


def read_boards(lines: Iterable[str]) -> Iterator[tuple[int, Tiles]]:
    """Each board in `lines` with the number of its first line, as soon as it is certain."""
    block: list[Line] = []  # The rows that wait, and the rules among them.
    title = ""
    one_to_a_line = False
    for line in scan(lines):
        if line.is_title:
            # Among boards of one line each, a stray line is a mistake rather than a title.
            _check_title(line, block, stray=one_to_a_line and not line.text.endswith(":"))
            yield from _boards_in(block, title)
            block, title = [], line.text
        elif len(line.rows) > 1:
            yield from _boards_in(block, title)
            yield _board([line], title)
            block, title, one_to_a_line = [], "", True
        else:
            one_to_a_line &= not line.rows or _hollow(line) is not None
            if line.rows or (line.is_rule and block):
                block.append(line)
            if _is_complete(block, below=line):
                yield from _boards_in(block, title)
                block, title = [], ""
    yield from _boards_in(block, title)


def _hollow(line: Line) -> str | None:
    """The mark that fills a hollow row, which may be "". None for any other line."""
    marks = {cell[:1] if set(cell) == {"_"} else cell for row in line.rows for cell in row}
    return min(marks) if len(line.rows) == 1 and marks in ({""}, {"-"}, {"_"}) else None


def _height(block: list[Line]) -> int:
    """How many rows wait, or 0 if all are hollow."""
    begun = any(line.rows and _hollow(line) is None for line in block)
    return sum(len(line.rows) for line in block) if begun else 0


def _check_title(line: Line, block: list[Line], *, stray: bool = False) -> None:
    if stray or 0 < _height(block) < 4:
        where = f"line {line.number}: row {_height(block) + 1}"
        raise BoardError(f"{where}: {shown(line.text)} is not four tiles or gaps")


def _is_complete(block: list[Line], below: Line) -> bool:
    """Whether nothing that follows could change what the waiting rows mean."""
    if len(block) >= MAX_LINES:
        return True
    if below.is_rule or (below.rows and len(block) > 16):  # A long block waits for its end.
        return False
    rows = _without_spacers([line for line in block if line.rows])
    if not below.rows:
        return len(rows) >= 4
    return len(rows) == 4 and all(_hollow(line) is None for line in rows)


def _boards_in(block: list[Line], title: str) -> Iterator[tuple[int, Tiles]]:
    rows = _rows_of(block)
    if not _height(rows):  # Spacers, unless someone took the trouble to draw them.
        if len(rows) == 4 and rows[0].text.strip(',;"\t'):
            yield _board(rows, title)
        return
    ways = _ways(rows, evenly=True)
    if len(ways) == 1:
        yield from (_board(board, title) for board in ways[0])
        return
    if len(rows) > 4 and any(_hollow(line) is not None for line in _without_spacers(rows)):
        raise BoardError(f"line {rows[0].number}: {_unclear(rows)}")
    _board(_without_spacers(rows)[:4], title)  # A short row, or a missing one, says more.
    raise BoardError(
        f"line {rows[0].number}: it is unclear where this board ends, or it lacks a row: "
        "write its four rows with no line between them, and 0 for each gap"
    )


def _board(rows: list[Line], title: str) -> tuple[int, Tiles]:
    try:
        return rows[0].number, tiles_of(rows, title)
    except BoardError as error:
        raise BoardError(f"line {rows[0].number}: {error}") from None


def _rows_of(block: list[Line]) -> list[Line]:
    """The rows in `block`, less the rule of a Markdown table and its header if that is empty."""
    rows = [line for line in block if line.rows]
    if len(rows) <= 4 or not MARKDOWN_RULE.fullmatch(block[1].text):
        return rows
    if len(block) == 5:
        return [block[0], *block[2:]]
    if len(block) == 6 and _hollow(block[0]) == "":
        return block[2:]
    if block[1] in _without_spacers(rows):
        raise BoardError(f"line {block[1].number}: {_unclear(block[1:])}")
    return rows


def _gap_marks(rows: list[Line]) -> set[str]:
    """How the rows that hold tiles write a gap."""
    cells = {cell for line in rows if _hollow(line) is None for cell in line.rows[0]}
    return {"_" if "_" in cell else cell for cell in cells if "_" in cell or value_of(cell) == 0}


def _without_spacers(rows: list[Line]) -> list[Line]:
    """`rows` less the hollow ones that write a gap, or part their cells, unlike the others."""
    marks = _gap_marks(rows)
    used = set("".join(line.text for line in rows if _hollow(line) is None))
    rows = [line for line in rows if not used or used >= set(line.text) & set(",;")]
    return [line for line in rows if not marks or _hollow(line) in (None, *marks)]


def _ways(rows: list[Line], *, evenly: bool) -> list[list[list[Line]]]:
    """A few of the ways to cut boards from `rows` and leave only hollow ones over."""
    rows = _without_spacers(rows)
    shape = "".join("#" if _hollow(line) is None else "." for line in rows)
    filled = [line for line in rows if _hollow(line) is None]
    in_fours = [filled[at : at + 4] for at in range(0, len(filled), 4)]
    if not _gap_marks(rows) and len(set(map(_hollow, rows))) > 2:
        return []  # Nothing shows which kind of hollow row holds gaps.
    if _PARTED_BOARDS.fullmatch(shape) and not rows[0].text.startswith("|"):  # Sheets have spacers.
        return [in_fours]
    ways: dict[int, list[list[list[Line]]]] = {len(rows): [[]]}  # For the rows from each place on.
    for start in reversed(range(len(rows))):
        ways[start] = ways[start + 1] if shape[start] == "." else []
        board, rests = rows[start : start + 4], ways.get(start + 4, [])
        if rests and "#" in shape[start : start + 4] and (not evenly or _is_even(board)):
            ways[start] = sorted(ways[start] + [[board, *rest] for rest in rests], key=len)[:2]
    # With no gap to show how one is written, all the hollow rows may be spacers.
    all_spacers = not _gap_marks(rows) and len(filled) % 4 == 0 and in_fours not in ways[0]
    if all_spacers and (not evenly or all(map(_is_even, in_fours))):
        return [in_fours, *ways[0]]
    return ways[0]


def _is_even(board: list[Line]) -> bool:
    """Whether its rows are evenly spaced, so that none belongs to another board."""
    first, *others = (lower.number - upper.number for upper, lower in pairwise(board))
    tabbed = any("\t" in line.text for line in board) and "" in _gap_marks(board)
    if first > 1 and tabbed and all(line.rows[0][-1] for line in board):
        return False  # A blank line may be an empty row, from which an editor trimmed the tabs.
    is_a_header = first == 2 and board[0].text.startswith("|")
    return others == [first, first] or (others == [1, 1] and is_a_header)


def _unclear(rows: list[Line]) -> BoardError:
    number = next((at for at, line in enumerate(rows, 1) if _hollow(line) is not None), 1)
    return BoardError(
        f"row {number} is empty, and could be a spacer or one of the board's rows: "
        "remove it, or write 0 for each gap"
    )
