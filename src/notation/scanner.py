"""From lines of text to rows of cells, each line by the notation that it is in."""

import re
from collections.abc import Iterable, Iterator

from ..errors import BoardError
from . import MAX_LINE, titles
from .cells import Row, bare, plain_marks, shown, unwrapped
from .line import MAX_LINES, Line
from .readers import brackets, exponents, json_object, markdown, numbered, separated

_MAX_CELLS = 1000  # In one line.

_RULING = re.compile(
    r"(?=.*(?:--|==|:-|-:|[\u2500-\u259f]))[-+=|:\s\u2500-\u259f]*+|(?=.*__)[_\s]*+"
)
_COMMENT = re.compile(r'\s*+"?#(?![A-Z/0]++[!?,;\t])')  # But not a spreadsheet's #REF!.
_FENCE = re.compile(r"\s*+```[a-z]{0,12}\s*+")  # Around code, in Markdown.
_LABEL = re.compile(r"\s*+[^\W\d_][\w ]{0,40}[:=]")
_BOARD_LABEL = re.compile(r"(?i)\s*+(?:board|position)[\w ]{0,20}[:=]")
_COLUMN_LABEL = re.compile(r"(?i)\s*+col(?:umn)?[ _]?\w ?[:=]")


def scan(lines: Iterable[str]) -> Iterator[Line]:
    """What each line holds. An error names its line."""
    return markdown.without_headers(_scanned(lines))


def _scanned(lines: Iterable[str]) -> Iterator[Line]:
    for number, text in _joined(lines):
        try:
            line = _read(number, text)
        except BoardError as error:
            raise BoardError(f"line {number}: {error}") from None
        yield line


def _joined(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number, and joined to the next while a bracket is open."""
    held: list[str] = []
    depth = first = 0
    for number, raw in enumerate(lines, 1):
        text = unwrapped(plain_marks(raw))
        if not held:
            first = number
            if not brackets.opens(_unlabelled(text)):
                yield number, text
                continue
        elif _is_decoration(text):
            continue
        held.append(text)
        depth += brackets.depth(text)
        if depth == 0:
            yield first, "\n".join(held)
            held.clear()
        elif depth < 0 or len(held) >= MAX_LINES or sum(map(len, held)) >= MAX_LINE:
            break
    if held:
        problem = "is never closed: the board may be cut short" if depth > 0 else "closes twice"
        raise BoardError(f"line {first}: a bracket {problem}")


def _read(number: int, text: str) -> Line:
    whole = text.strip()
    if _is_decoration(text):
        return Line(number, whole, [])
    if (board := json_object.board_in(text)) is not None:
        return Line(number, whole, _whole_board(board))
    # Any other label may stand before a seed or an id, which look like exponents.
    if rows := exponents.read(_unlabelled(text) if _BOARD_LABEL.match(text) else text):
        return Line(number, whole, rows)
    text = bare(text)
    labelled = _LABEL.match(text) is not None
    rows = _split(_unlabelled(text))
    if not titles.is_title(rows, labelled=labelled):
        if labelled and _COLUMN_LABEL.match(text):
            raise BoardError(f"{shown(whole)} is a column: write the board row by row")
        return Line(number, whole, _folded(rows))
    if len(rows) == 1 and numbered.is_shuffled_header(rows[0]):
        raise BoardError(f"the columns {shown(whole)} are out of order: sort them")
    if titles.may_be_a_board(text.strip()):
        raise BoardError(
            f"{shown(whole)} may be a board, but does not read as one: write 16 tiles or "
            "16 exponents, or put # before a title"
        )
    return Line(number, whole, [], bool(whole), titles.is_like_a_row(rows, labelled=labelled))


def _whole_board(text: str) -> list[Row]:
    rows = exponents.read(text) or _folded(_split(bare(text)))
    if len(rows) < 2:
        raise BoardError(f"{shown(text)} is not a board of 4 rows of 4 cells")
    return rows


def _split(text: str) -> list[Row]:
    marks = sum(map(text.count, f"{separated.SEPARATORS}[({{"))
    if marks + len(text.split(None, _MAX_CELLS)) > _MAX_CELLS:
        raise BoardError(f"more cells than the limit of {_MAX_CELLS:,}")
    return brackets.read(text) or separated.read(text)


def _folded(rows: list[Row]) -> list[Row]:
    """Sixteen cells in one row, with or without a separator after the last, are four rows."""
    if len(rows) == 1 and len(rows[0]) >= 16 and rows[0][16:] in ([], [""]):
        return [rows[0][at : at + 4] for at in range(0, 16, 4)]
    return rows


def _is_decoration(text: str) -> bool:
    return bool(_COMMENT.match(text) or _RULING.fullmatch(text) or _FENCE.fullmatch(text))


def _unlabelled(text: str) -> str:
    label = _LABEL.match(text)
    return text[label.end() :] if label else text
