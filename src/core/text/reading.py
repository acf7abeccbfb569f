"""Boards as text: drawn for people, and read as people type, paste and save them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import BoardError

MAX_LINE = 2**20
_MAX_LINES = 1000  # In one board, with its titles. Keeps a refusal quick and memory constant.
_MAX_CELLS = 1000  # In one line.

_TILES = {2**exponent for exponent in range(1, 18)}
_GAPS = {"", ".", "-", "_", "empty", "none", "null"}
_NUMBER = re.compile(r"\d++(?:\.\d*+)?(?:[eE]\+?\d++)?")  # As NumPy and spreadsheets write too.
# No tile is spelled like the last three digits of another, so 1,024 is never two cells.
_THOUSANDS = re.compile(
    r"(?<!\d)(?:1.024|2.048|4.096|8.192|16.384|32.768|65.536|131.072)(?![\deE])".replace(
        ".", "[,.' \u2019]"
    )
)
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\xb7\u2022\u2219", ".")
    | dict.fromkeys("\u2502\u2503\u2551", "|")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f", "")
    | dict(zip("\uff0c\u3001\uff1b\uff0f", ",,;/", strict=True))
)
_QUOTES = re.compile("[\"'`\u2018\u2019\u201c\u201d]")
_RULING = re.compile(r"(?=.*(?:--|==|[\u2500-\u259f]))[-+=|:\s\u2500-\u259f]*")
_COMMENT = re.compile(r'\s*+"?#(?![A-Z/0]++[!?,;\t])')  # But not a spreadsheet's #REF!.
_LABEL = re.compile(r"\s*+[^\W\d_][\w ]{0,40}[:=]")
_WORD = re.compile(r"[^\W\d_]{2}")
_BRACKETED = re.compile(r"\s*+[\w.]{0,20}+\s*+[\[({]")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*+)[\])}]")
_BETWEEN_BRACKETS = re.compile(r"\s*+(?:[^\W\d][\w.]*+)?(?:[\[\](){},;/\s]|dtype=[\w.]++)*+")
_SEPARATORS = "\n/|;,\t"  # Outermost first. Spaces are innermost of all.

_Row = list[str]


class _Line(NamedTuple):
    number: int
    text: str
    rows: list[_Row]
    """Empty if the line is blank or is words, such as a title."""


def parse_rows(text: str) -> list[list[int]]:
    """The tiles of the one board in `text`. Raises BoardError naming the row and the cause."""
    if len(text) > MAX_LINE:
        raise BoardError("the text is longer than the limit of 1 MiB for a board")
    lines = text.rstrip(" \r\n").splitlines()
    if len(lines) > _MAX_LINES:
        raise BoardError(f"the text is longer than the limit of {_MAX_LINES:,} lines for a board")
    rows: list[_Row] = []
    words: list[_Line] = []
    interruption = None
    for line in _read_lines(lines):
        if line.rows and interruption and any(map(any, line.rows)):
            raise interruption
        rows += line.rows
        if not line.rows and line.text:
            words.append(line)
            if not any(map(any, rows)):
                rows.clear()  # A spreadsheet's blank rows above its title.
            elif len(rows) < 4 and not interruption:
                interruption = _not_a_row(line, len(rows) + 1)
    if interruption:
        raise interruption
    return _square(rows, words)


def read_boards(lines: Iterable[str]) -> Iterator[tuple[int, list[list[int]]]]:
    """Each board in `lines` with the number of its first line, as soon as it is complete."""
    rows: list[_Row] = []
    title: list[_Line] = []
    first = 0
    one_to_a_line = False
    try:
        for line in _read_lines(lines):
            if len(line.rows) == 4 and rows:  # A whole board, so the one before it has ended.
                if any(map(any, rows)):
                    yield first, _square(rows, title)
                rows = []
            if line.rows:
                first = first if rows else line.number
                rows += line.rows
                # A row of empty cells may be a spacer, so it takes what follows to tell.
                full = sum(map(any, rows)) >= 4 or len(rows) > _MAX_LINES
                if full or (len(line.rows) > 1 and len(rows) == len(line.rows)):
                    yield first, _square(rows, title)
                    one_to_a_line, rows, title = first == line.number, [], []
                continue
            if len(rows) >= 4 and any(map(any, rows)):
                yield first, _square(rows, title)
                one_to_a_line, rows, title = False, [], []
            if line.text:
                first = line.number
                # Among boards of one line each, a stray line is a mistake rather than a title.
                if any(map(any, rows)) or (one_to_a_line and not line.text.endswith(":")):
                    raise _not_a_row(line, len(rows) + 1)
                rows, title = [], [line]
        if any(map(any, rows)):
            yield first, _square(rows, title)
    except BoardError as error:
        named = str(error).startswith("line ")
        raise BoardError(str(error) if named else f"line {first}: {error}") from None


def _read_lines(lines: Iterable[str]) -> Iterator[_Line]:
    """Lines split into rows, less rulings and comments, and joined where a bracket is open."""
    held: list[str] = []
    depth = number = 0
    for number, raw in enumerate(lines, 1):
        text = raw if raw.isascii() else raw.translate(_LOOK_ALIKES)
        if _COMMENT.match(text) or _RULING.fullmatch(text):
            continue
        if held or _opens_bracket(text):
            held.append(text)
            depth += sum(map(text.count, "[({")) - sum(map(text.count, "])}"))
            if depth > 0 and len(held) < _MAX_LINES and sum(map(len, held)) < MAX_LINE:
                continue
            if depth:
                break
            text = "\n".join(held)
        yield _Line(number - max(len(held) - 1, 0), text.strip(), _rows_in(text, number))
        held.clear()
    if held:
        problem = "is never closed: the board may be cut short" if depth > 0 else "closes twice"
        raise BoardError(f"line {number - len(held) + 1}: a bracket {problem}")


def _opens_bracket(text: str) -> bool:
    label = _LABEL.match(text)
    opening = _BRACKETED.match(text, label.end() if label else 0)
    return opening is not None and not _WORD.match(text, opening.end())


def _rows_in(text: str, number: int) -> list[_Row]:
    """The rows that one line holds: none if it is blank or reads as a title."""
    if sum(map(text.count, _SEPARATORS)) + len(text.split(None, _MAX_CELLS)) > _MAX_CELLS:
        raise BoardError(f"line {number}: more cells than the limit of {_MAX_CELLS:,}")
    text = _QUOTES.sub(" ", _THOUSANDS.sub(lambda big: re.sub(r"\D", "", big[0]), text))
    text = re.sub(r"(?i)\bn/a\b", "NA", text)  # One bad cell, and not the end of a row.
    if label := _LABEL.match(text):
        text = text[label.end() :]
    rows = _split_brackets(text) or _split(text, _SEPARATORS)
    cells = [cell for row in rows for cell in row]
    if _is_title(cells, labelled=label is not None):
        return []
    if len(rows) == 1 and len(cells) >= 16 and cells[16:] in ([], [""]):
        return [cells[at : at + 4] for at in range(0, 16, 4)]
    return rows


def _is_title(cells: list[str], *, labelled: bool) -> bool:
    """Whether a line is something other than a row. A row with a slip in it is still a row."""
    strange = [cell for cell in cells if cell.lower() not in _GAPS and not _NUMBER.fullmatch(cell)]
    tiles = sum(map(bool, cells)) - len(strange)
    if any(_WORD.search(cell) for cell in strange):
        return tiles < 8
    if strange:
        return tiles == 0 or len(cells) < 3
    if labelled or not tiles:
        return len(cells) < 4 or (labelled and not tiles)
    # A bare number, such as the game's name, or the columns' numbers.
    return len(cells) == 1 or cells in (list("0123"), list("1234"))


def _split_brackets(text: str) -> list[_Row]:
    """The rows of a line that has each row, or each cell, in brackets."""
    groups = _INNERMOST.findall(text)[:_MAX_CELLS]
    if not groups or not _BETWEEN_BRACKETS.fullmatch(_INNERMOST.sub(",", text)):
        return []
    rows = [
        row
        for group in groups
        for row in _split(re.sub(r",[ \t]*+\n", ",", group).strip(), _SEPARATORS)
    ]
    return [[row[0] for row in rows]] if all(len(row) == 1 for row in rows) else rows


def _split(text: str, separators: str) -> list[_Row]:
    """Cut `text` at its outermost separator, which may stand between rows or between cells."""
    separator = next((each for each in separators if each in text), None)
    if separator is None:
        return [text.split() or [""]]
    pieces = text.split(separator)
    if separator == "|" and not pieces[0].strip() and not pieces[-1].strip():
        pieces = pieces[1:-1] or [""]  # The sides of a drawn board.
    if separator in "|;,":
        pieces = [piece.strip() for piece in pieces]  # Beside these, a tab is only padding.
    inner = separators[separators.index(separator) + 1 :]
    parts = [row for piece in pieces for row in _split(piece, inner)]
    if all(len(part) == 1 for part in parts):
        return [[part[0] for part in parts]]
    filled = [part for part in parts if part != [""]]
    if separator in "\n/" or len(filled) == 1 or sum(len(part) >= 4 for part in filled) > 1:
        return filled
    return [[cell for part in parts for cell in part]]


def _square(rows: list[_Row], words: list[_Line]) -> list[list[int]]:
    """Four rows of four tiles, once the empty rows and columns around them are gone."""
    if len(rows) > 4:
        rows = _without_spacers(rows)
    if len(rows) < 4:
        # A row with a slip in it can pass for a title, so name that before counting rows.
        suspects = [line for line in words if _has_digit(line.text)]
        aside = f"; {_shown(suspects[-1].text)} does not read as a row" if suspects else ""
        if not rows:
            raise BoardError(f"found no board of 4 rows of 4 cells{aside}")
        if len(rows) == 1 and len(rows[0]) > 4:
            raise BoardError(f"row 1 has {len(rows[0])} cells: a row has 4, and a board 16")
        _check_widths(rows)
        raise BoardError(f"row {len(rows) + 1} is missing: a board has 4 rows{aside}")
    rows = _without_margins(rows)
    _check_widths(rows)
    return [[_tile(cell, number) for cell in row] for number, row in enumerate(rows, 1)]


def _without_spacers(rows: list[_Row]) -> list[_Row]:
    filled = [row for row in rows if any(row)]
    if len(filled) > 4:
        raise BoardError(f"row 5 is one too many: a board has 4 rows, and this has {len(filled)}")
    if len(filled) == 4 and all(sum(map(bool, row)) >= 4 for row in filled):
        return filled
    starts = _windows([any(row) for row in rows])
    if len(starts) != 1:
        number = next(number for number, row in enumerate(rows, 1) if not any(row))
        raise BoardError(
            f"row {number} is empty, and could be a spacer or one of the board's rows: "
            "remove it, or write 0 for each gap"
        )
    return rows[starts[0] : starts[0] + 4]


def _without_margins(rows: list[_Row]) -> list[_Row]:
    """Cut rows down to four cells, where the table shows which four are meant."""
    fits = [_windows([bool(cell) for cell in row]) for row in rows]
    wide = [set(starts) for row, starts in zip(rows, fits, strict=True) if len(row) > 4]
    shared = sorted(set.intersection(*wide)) if wide else []
    cut = []
    for number, (row, own) in enumerate(zip(rows, fits, strict=True), 1):
        starts = own if len(own) <= 1 else shared
        if own and len(starts) != 1:
            raise BoardError(
                f"row {number} has {len(row)} cells, and which of the empty ones are gaps "
                "is unclear: write 0 for each gap"
            )
        cut.append(row[starts[0] : starts[0] + 4] if starts else row)
    return cut


def _windows(filled: list[bool]) -> list[int]:
    """Where a run of four can start and still hold everything that is filled."""
    places = [place for place, is_filled in enumerate(filled) if is_filled]
    lowest, highest = (places[-1] - 3, places[0]) if places else (0, len(filled))
    return list(range(max(lowest, 0), min(highest, len(filled) - 4) + 1))


def _check_widths(rows: list[_Row]) -> None:
    for number, row in enumerate(rows, 1):
        if len(row) != 4:
            advice = ": write 0 for each gap" if len(row) < 4 else ""
            count = "1 cell" if len(row) == 1 else f"{len(row)} cells"
            raise BoardError(f"row {number} has {count}, not 4{advice}")


def _tile(cell: str, row: int) -> int:
    if cell.lower() in _GAPS:
        return 0
    if _NUMBER.fullmatch(cell) and ((value := float(cell)) == 0 or value in _TILES):
        return int(value)
    raise BoardError(f"row {row}: {_shown(cell)} is not a tile (a power of two from 2 to 131072)")


def _not_a_row(line: _Line, row: int) -> BoardError:
    return BoardError(f"row {row}: {_shown(line.text)} is not four tiles or gaps")


def _has_digit(text: str) -> bool:
    return re.search(r"\d", text) is not None


def _shown(text: str) -> str:
    return ascii(text if len(text) <= 40 else f"{text[:37]}...")
