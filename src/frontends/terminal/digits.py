"""Big digits: the largest way to write a tile's number in the room it has."""

from __future__ import annotations

from functools import cache

# Three rows of line-drawing characters. Without its middle column, each is a narrow digit.
_LINES = (
    "┏━┓ ╺┓  ╺━┓ ╺━┓ ╻ ╻ ┏━╸ ┏━╸ ╺━┓ ┏━┓ ┏━┓",
    "┃ ┃  ┃  ┏━┛ ╺━┫ ┗━┫ ┗━┓ ┣━┓   ┃ ┣━┫ ┗━┫",
    "┗━┛ ╺┻╸ ┗━╸ ╺━┛   ╹ ╺━┛ ┗━┛   ╹ ┗━┛ ╺━┛",
)

# Bitmaps, whose pixels are half a row tall.
_SMALL = """
### .#. ### ### #.# ### ### ### ### ###
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
#.# .#. ### .## ### ### ### ..# ### ###
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
### ### ### ### ..# ### ### ..# ### ###
"""
_MEDIUM = """
#### ##. #### #### #..# #### #### #### #### ####
#..# .#. ...# ...# #..# #... #... ...# #..# #..#
#..# .#. ...# ...# #..# #... #... ...# #..# #..#
#..# .#. #### .### #### #### #### ...# #### ####
#..# .#. #... ...# ...# ...# #..# ...# #..# ...#
#..# .#. #... ...# ...# ...# #..# ...# #..# ...#
#### ### #### #### ...# #### #### ...# #### ####
"""
_LARGE = """
.####. .##. .####. .####. ...##. ###### .####. ###### .####. .####.
##..## ###. ##..## ##..## ..###. ##.... ##.... ....## ##..## ##..##
##..## .##. ....## ....## .####. ##.... ##.... ....## ##..## ##..##
##..## .##. ...##. ....## ##.##. #####. #####. ...##. ##..## ##..##
##..## .##. ..##.. ..###. ##.##. ....## ##..## ...##. .####. .#####
##..## .##. .##... ....## ###### ....## ##..## ..##.. ##..## ....##
##..## .##. ##.... ....## ...##. ....## ##..## ..##.. ##..## ....##
##..## .##. ##.... ##..## ...##. ##..## ##..## ..##.. ##..## ....##
.####. #### ###### .####. ...##. .####. .####. ..##.. .####. .####.
"""


@cache
def big_number(value: int, height: int, width: int) -> tuple[str, ...]:
    """The rows that write `value` on a tile of this size: one, of plain text, if nothing fits."""
    digits = [int(digit) for digit in str(value)]
    for font, least_height in ((_LARGE, 11), (_MEDIUM, 9), (_SMALL, 7)):
        if height >= least_height and len((rows := _blocks(font, digits))[0]) <= width - 2:
            return rows
    if height >= 5:
        # These strokes run through the middle of their cells, which leaves a margin of its own.
        for rows, margin in ((_lines(digits), 1), (_narrow_lines(digits), 0)):
            if len(rows[0]) <= width - margin:
                return rows
    return (str(value),)


def _lines(digits: list[int]) -> tuple[str, ...]:
    gap = " " if len(digits) == 2 else ""  # Tiles are an odd number wide, so this centres it.
    return tuple(gap.join(row[4 * digit : 4 * digit + 3] for digit in digits) for row in _LINES)


def _narrow_lines(digits: list[int]) -> tuple[str, ...]:
    return tuple(
        "".join(one if digit == 1 else row[4 * digit] + row[4 * digit + 2] for digit in digits)
        for row, one in zip(_LINES, "╻┃╹", strict=True)
    )


def _blocks(font: str, digits: list[int]) -> tuple[str, ...]:
    pixels = [".".join(row.split()[digit] for digit in digits) for row in font.strip().splitlines()]
    pixels.insert(0, "." * len(pixels[0]))
    glyph = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
    return tuple(
        "".join(glyph[a + b] for a, b in zip(upper, lower, strict=True))
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    )
