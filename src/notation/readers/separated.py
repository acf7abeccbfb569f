"""Cells and rows with separators between them: `2 0 0 0/0 4 0 0/...`, CSV, a drawn row."""

from ..cells import Row

SEPARATORS = "\n/|;,\t"  # Outermost first. Spaces are innermost of all.


def read(text: str, separators: str = SEPARATORS) -> list[Row]:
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
    parts = [row for piece in pieces for row in read(piece, inner)]
    if all(len(part) == 1 for part in parts):
        return [[part[0] for part in parts]]
    filled = [part for part in parts if part != [""]]
    if separator in "\n/" or len(filled) == 1 or sum(len(part) >= 4 for part in filled) > 1:
        return filled
    return [[cell for part in parts for cell in part]]
