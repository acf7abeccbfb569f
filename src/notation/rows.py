"""Cutting a line into rows of cells, by its notation. Nothing here judges what a cell holds."""

import json
import re
from itertools import chain

from ..errors import BoardError
from .cells import Row, bare, shown

_MAX_CELLS = 1000
_SEPARATORS = "\n/|;,\t"  # Outermost first. Spaces are innermost of all.

_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*+)[\])}]")
_AROUND_BRACKETS = re.compile(
    r"\s*+(?:[^\W\d][\w.]*+)?(?:[\[\](){},;/\s]|(?:dtype|device)= ?[\w.:]++|array|tensor)*+"
)

_EXPONENTS = "[0-9a-h]{16}"  # After f for 32768 come g and h.
_ADDRESS = re.compile(
    rf"<?(?:https?://)?(?:www\.)?2048verse\.com/(?:\S*[/=#])?({_EXPONENTS})/?(?:[?#]\S*)?>?"
)


def split(text: str) -> list[Row]:
    """The rows of cells that brackets or separators mark off. Sixteen in a row make four rows."""
    if sum(map(text.count, f"{_SEPARATORS}[({{")) + len(text.split(None, _MAX_CELLS)) > _MAX_CELLS:
        raise BoardError(f"more cells than the limit of {_MAX_CELLS:,}")
    text = bare(text)
    rows = _in_brackets(text) or _separated(text, _SEPARATORS)
    if len(rows) == 1 and len(rows[0]) >= 16 and rows[0][16:] in ([], [""]):
        return _in_fours(rows[0])
    return rows


def exponents(text: str) -> list[Row]:
    """The rows of a word like `12ab000300001000` or of its 2048verse address, or else none."""
    word = text.strip(" \t,;|\"'`").lower()
    if re.fullmatch("0x[0-9a-f_]+u?l{0,2}", word):
        raise BoardError(
            f"{shown(word)} is ambiguous, as programs pack a board from either end: "
            "leave out the 0x if its 16 digits run from the top left, or write the tiles"
        )
    if re.fullmatch("[0248]{16}", word):
        raise BoardError(
            f"{shown(word)} is ambiguous, as its digits could be tiles or exponents: "
            "put spaces between tiles, or 2048verse.com/p/ before exponents"
        )
    found = _ADDRESS.fullmatch(word) or re.fullmatch(f"({_EXPONENTS})", word)
    return _in_fours([str(1 << int(digit, 18) & ~1) for digit in found[1]]) if found else []


def in_object(text: str) -> list[Row]:
    """The rows of a JSON object's "board", or of its only value that has a board's shape."""
    try:
        fields = json.loads(text) if text.lstrip().startswith("{") else None
    except (ValueError, RecursionError):
        return []
    if fields is None:
        return []
    boards = []
    for value in [fields["board"]] if "board" in fields else fields.values():
        written = value if isinstance(value, str) else json.dumps(value)
        rows = ("board" in fields and exponents(written)) or split(written)
        if "board" in fields or [len(row) for row in rows] == [4] * 4:
            boards.append(rows)
    if len(boards) != 1 or len(boards[0]) < 2:
        raise BoardError(f'{shown(text)} must hold one board: write {{"board": [[2, 0, ...]]}}')
    return boards[0]


def _in_fours(cells: Row) -> list[Row]:
    return [cells[at : at + 4] for at in range(0, 16, 4)]


def _in_brackets(text: str) -> list[Row]:
    """`[[2, 0, 0, 0], ...]` or `[2][ ][ ][4]`. None if words stand between the brackets."""
    groups = _INNERMOST.findall(text)
    if not groups or not _AROUND_BRACKETS.fullmatch(_INNERMOST.sub(",", text)):
        return []
    rows = []
    for group in groups:
        within = _separated(re.sub(r",[ \t]*+\n", ",", group).strip(), _SEPARATORS)
        # NumPy wraps a long row into lines of one length, and a last one that may be shorter.
        widths = [len(row) for row in within]
        wrapped = "\n" in group and sum(widths) == 16 and set(widths[:-1]) == {max(widths)}
        rows += [list(chain(*within))] if wrapped else within
    return [list(chain(*rows))] if all(len(row) == 1 for row in rows) else rows


def _separated(text: str, separators: str) -> list[Row]:
    """Cut `text` at its outermost separator, which may stand between rows or between cells."""
    separator = next((each for each in separators if each in text), None)
    if separator is None:
        return [text.split() or [""]]
    pieces = text.split(separator)
    if separator == "|" and not pieces[0].strip() and not pieces[-1].strip():
        pieces = pieces[1:-1] or [""]  # The sides of a drawn board.
    if separator in "|;,":
        pieces = [piece.strip() for piece in pieces]  # Beside these, a tab is only padding.
    inner = separators.partition(separator)[2]
    parts = [row for piece in pieces for row in _separated(piece, inner)]
    filled = [part for part in parts if part != [""]]
    are_rows = separator in "\n/" or len(filled) == 1 or sum(len(part) >= 4 for part in filled) > 1
    return filled if are_rows and max(map(len, parts)) > 1 else [list(chain(*parts))]
