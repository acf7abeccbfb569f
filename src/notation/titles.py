"""Telling words around a board from a board with a mistake in it. All such guessing is here."""

import re

from .cells import Row, tile_of, value_of
from .readers import numbered

_WORD = re.compile(r"[^\W\d_]{2}")
_TOKEN = re.compile(r"(?<![\w.])(?!0\d)[\w.]++")
_SEED = re.compile(r"(?i)\bseed\W{0,4}\w+")
# A board that is not written as tiles in a row: packed, as bytes or HTML, or in a word or four of
# exponents or single digits, perhaps mistyped.
_UNREADABLE = re.compile(
    r"""(?ix) \b0x[\da-f\ _]{8} | 2048verse\.com/p/ | \\x0\d\\x0\d | <t[dr][\ >]
    | (?<![\w.-]) (?=[a-z]*\d) [\da-h]{15,20} (?![\w-])
    | ^\W*+ (?: (?=(?:[a-z._-]*+\d){8}) [\da-z]{12,} | [\d.]++e\+?\d\d | [01]{32,} ) \W*+$
    | ^(?=.*\d) \W*? [\da-h._-]{4} ([\s/|,;_-]{1,3}) (?:[\da-h._-]{4}\1){2} [\da-h._-]{4} \W*+$
    | ^(?=.*\d) (?=.*[._-]{3}) [\d._-]{16}$
    """
)


def is_title(rows: list[Row], *, labelled: bool) -> bool:
    """Whether a line is something other than rows. A row with a slip in it is still a row."""
    cells = [cell for row in rows for cell in row]
    if numbered.is_header(cells):
        return True
    strange = [cell for cell in cells if value_of(cell) is None]
    numbers = sum(map(bool, cells)) - len(strange)
    if [len(row) for row in rows] == [4] * 4 or (len(cells) > 12 and numbers > len(strange)):
        return False
    if any(_WORD.search(cell) for cell in strange):
        return numbers < 8
    if strange:
        return numbers == 0 or len(cells) < 3
    if labelled or not numbers:
        return len(cells) < 4 or (labelled and not numbers)
    return len(cells) == 1  # A bare number, such as the game's name.


def may_be_a_board(title: str) -> bool:
    """Whether a title could be a whole board in a notation that we cannot read."""
    tiles = sum(tile_of(token) is not None for token in _TOKEN.findall(title) if token.strip("._"))
    return tiles >= 12 or _UNREADABLE.search(_SEED.sub("", title)) is not None


def is_like_a_row(rows: list[Row], *, labelled: bool) -> bool:
    """Whether a title has the shape of a row: four cells, three tiles running, or one word."""
    cells = [cell for row in rows for cell in row]
    shape = "".join("_" if not cell else "?" if tile_of(cell) is None else "2" for cell in cells)
    if numbered.is_header(cells):
        return False
    if len(cells) == 1:  # Perhaps four, joined by a mark that is no separator of ours.
        parts = re.split(r"\W", cells[0])
        return not labelled and (shape == "2" or 4 in (len(cells[0]), len(parts)))
    return "222" in shape or (len(cells) == 4 and ("2" in shape or shape == "????"))
