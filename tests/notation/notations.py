"""Ways to write a board, each a function from its rows to text."""

import json

import numpy as np

from slide2048 import Board
from slide2048.frontends.wording import board


def flat(rows):
    return [tile for row in rows for tile in row]


def table(between, gap, line="{}", cell=str, end="\n"):
    def write(rows):
        return end.join(
            line.format(between.join(cell(tile or gap) for tile in row)) for row in rows
        )

    return write


def markdown(rule, gap, header=None):
    def write(rows):
        lines = ([header] if header else []) + table("|", gap, "|{}|")(rows).splitlines()
        return "\n".join([lines[0], rule, *lines[1:]])

    return write


def exponents(rows):
    return "".join("0123456789abcdefgh"[exponent] for exponent in Board(rows).exponents)


def indexed(rows):
    lines = table("", "0", cell="{:>7}".format)(rows).splitlines()
    return "\n".join(["       0      1      2      3", *map("{}{}".format, range(4), lines)])


def in_thousands(tile):
    return f"{tile // 1024}k" if isinstance(tile, int) and tile >= 1024 else str(tile)


ON_ONE_LINE = {
    "slashes": table(" ", "0", end="/"),
    "sixteen numbers": table(" ", "0", end=" "),
    "sixteen cells": table(",", "", end=","),
    "thousands as k": table(" ", ".", cell=in_thousands, end="/"),
    "address": lambda rows: f"https://2048verse.com/p/{exponents(rows)}",
    "list": str,
    "numpy scalars": lambda rows: str([list(row) for row in np.array(rows)]),
    "list of arrays": lambda rows: str(list(np.array(rows))),
    "json line": lambda rows: json.dumps({"board": rows, "score": 4, "legal": ["up"]}),
    "wrapped array": lambda rows: np.array2string(np.array(flat(rows)), max_line_width=30),
}
SPELLED_OUT = {
    "grid": table(" ", "0"),
    "double spaced": table(" ", ".", end="\n\n"),
    "csv": table(",", "0"),
    "arabic commas": table("\u060c ", "0"),
    "underscores": table("|", "", "|{}|", "{:_>7}".format),
    "drawn": lambda rows: str(Board(rows)),
    "screen reader": board.rows,
    "numpy": lambda rows: str(np.array(rows)),
    "pandas": indexed,
    "bars and dashes": table("|", "-", "|{}|"),
}
WITH_EMPTY_CELLS = {
    "csv with empty cells": table(",", ""),
    "tabs with empty cells": table("\t", ""),
    "drawn with blanks": lambda rows: str(Board(rows)).replace(".", " "),
}
MARKDOWN = {
    f"markdown {rule} {gap!r} {header}": markdown(rule, gap, header)
    for rule in ("|-|-|-|-|", "| - | - | - | - |", "|:-:|:-|-:|---|")
    for gap in (" ", "0", "-")
    for header in (None, "|a|b|c|d|", "| | | | |", "|1|2|3|4|")
}
NOTATIONS = ON_ONE_LINE | SPELLED_OUT | WITH_EMPTY_CELLS | MARKDOWN
