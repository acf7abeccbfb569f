"""What one cell may say, in any notation."""

import re

Row = list[str]
"""Cells as they were written. An empty one may be a gap, or lie outside the board."""

NOT_AVAILABLE = {"nan", "na"}
"""How pandas and R print an empty cell, and also one whose value was lost."""

_GAPS = {"", ".", "-", "empty", "none", "null", *NOT_AVAILABLE}
_TILES = {2**exponent for exponent in range(1, 18)}
_SHORT_TILES = {f"{tile // k}k": tile for tile in _TILES if tile > 1000 for k in (1000, 1024)}
_NUMBER = re.compile(r"\d++(?:\.\d*+)?(?:[eE]\+?\d++)?")  # As NumPy and spreadsheets write too.

_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\xb7\u2022\u2219\u066b", ".")
    | dict.fromkeys("\u2502\u2503\u2551\uff5c", "|")
    | dict.fromkeys("\uff0c\u3001\u060c", ",")
    | dict.fromkeys("\uff1b\u061b\u037e", ";")
    | {"\uff0f": "/"}
    # What cannot be seen, such as marks of writing direction, and the Arabic thousands mark.
    | dict.fromkeys("\x1a\ufeff\u200b\u200e\u200f\u061c\u066c", "")
    | dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", "")
)
# A number in a wrapper: np.int64(2), tensor(2), and a new tile's > 2 < or **2**.
_WRAPPED = re.compile(
    r"\b(?:(?:np|numpy)\.\w{1,12}|tensor)\(([\d.]++)(?:, device=[^)]{1,12})?\)"
    r"|_{0,8}>[ _]*+(\d++[kK]?)[ _]*+<_*+|\*\*(\d++[kK]?)\*\*"
)
# No tile is spelled like the last three digits of another, so 1,024 is never two cells.
_THOUSANDS = re.compile(
    r"(?<!\d)(?:1.024|2.048|4.096|8.192|16.384|32.768|65.536|131.072)(?![\deE])".replace(
        ".", "[,.' \u2019]"
    )
)
_COLOURS = re.compile(r"\x1b\[[\d;]*+m")
_QUOTES = re.compile("[\"'`\u2018\u2019\u201c\u201d]")


def plain(text: str) -> str:
    """`text` without colours or wrappers, and with ASCII for the marks that look like it."""
    text = _COLOURS.sub("", text).translate(_LOOK_ALIKES).replace("<NA>", "NA")
    return _WRAPPED.sub(lambda found: f" {found[1] or found[2] or found[3]} ", text)


def bare(text: str) -> str:
    """`text` without the quotes, and the marks within cells, that would pass for separators."""
    text = _THOUSANDS.sub(lambda big: re.sub(r"\D", "", big[0]), text)
    return re.sub(r"(?i)\bn/a\b", "NA", _QUOTES.sub(" ", text))


def value_of(cell: str) -> float | None:
    """The number that a cell stands for, tile or not: 0 for a gap, and None for anything else."""
    cell = cell.strip("_").lower()  # Some programs pad with underscores.
    if cell in _GAPS:
        return 0
    return float(cell) if _NUMBER.fullmatch(cell) else _SHORT_TILES.get(cell)


def tile_of(cell: str) -> int | None:
    """The tile in a cell: 0 for a gap, and None if it is neither."""
    value = value_of(cell)
    return int(value) if value is not None and (value == 0 or value in _TILES) else None


def shown(text: str) -> str:
    """`text` for a message: short, in its own letters, with control characters spelled out."""
    return repr(text if len(text) <= 40 else f"{text[:37]}...")
