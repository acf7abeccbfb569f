"""Drawing a board for people, and reading that drawing back."""

import re
from functools import lru_cache

_RULE = "+--------" * 4 + "+"
_ROW = "\n" + "| %6s " * 4 + "|\n" + _RULE
_DRAWN = re.escape(_RULE + _ROW * 4).replace("%6s", "(.{6})")
_TILES = {f"{tile or '.':>6}": tile for tile in (0, *(2**exponent for exponent in range(1, 18)))}


def draw(rows: tuple[tuple[int, ...], ...]) -> str:
    """The board as a grid in ASCII."""
    return _RULE + "".join(map(_drawn_row, rows))


@lru_cache(4096)  # The boards of a game share most of their rows.
def _drawn_row(row: tuple[int, ...]) -> str:
    return _ROW % tuple(value or "." for value in row)


def undraw(text: str) -> list[list[int]] | None:
    """The rows, if `text` is just as `draw` wrote it."""
    found = re.fullmatch(_DRAWN, text.strip())
    tiles = [_TILES[cell] for cell in found.groups() if cell in _TILES] if found else []
    return [tiles[:4], tiles[4:8], tiles[8:12], tiles[12:]] if len(tiles) == 16 else None
