"""Sixteen exponents, row by row, as solvers and competitive players write: `12ab000300001000`."""

import re

from ...errors import BoardError
from ..cells import Row, shown

_DIGITS = "[0-9a-h]{16}"  # After f for 32768 come g and h.
_ALONE = re.compile(_DIGITS)
_ADDRESS = re.compile(
    rf"<?(?:https?://)?(?:www\.)?2048verse\.com/(?:\S*[/=#])?({_DIGITS})/?(?:[?#]\S*)?>?"
)
_PACKED = re.compile(r"0x[0-9a-f_]+(?:u?l{0,2})")
_WRITE_TILES = "write the tiles, like '2 4 0 0/0 0 0 8/0 0 0 0/2 0 0 0'"


def read(text: str) -> list[Row]:
    """The rows of a word of exponents or of its 2048verse address, or none for other text."""
    word = text.strip(" \t,;|\"'`").lower()
    if address := _ADDRESS.fullmatch(word):
        return _rows(address[1])
    if _PACKED.fullmatch(word):
        raise BoardError(
            f"{shown(word)} is ambiguous, as programs pack a board from either end: "
            f"leave out the 0x if its 16 digits run from the top left, or {_WRITE_TILES}"
        )
    if not _ALONE.fullmatch(word):
        return []
    if set(word) <= set("0248"):
        raise BoardError(
            f"{shown(word)} is ambiguous, as its digits could be tiles or exponents: "
            f"put spaces between tiles, or 2048verse.com/p/ before exponents"
        )
    return _rows(word)


def _rows(digits: str) -> list[Row]:
    tiles = ["0" if digit == "0" else str(2 ** int(digit, 18)) for digit in digits]
    return [tiles[at : at + 4] for at in range(0, 16, 4)]
