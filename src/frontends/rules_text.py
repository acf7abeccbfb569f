"""The keys, the rules and the advice, as `slide2048 rules` and the help screen give them."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import NamedTuple


class Section(NamedTuple):
    """A heading over paragraphs, each of which may have a label in the margin."""

    heading: str
    items: tuple[tuple[str, str], ...]


class Line(NamedTuple):
    """One line of laid-out text: its heading or label, with any padding, and then the rest."""

    label: str
    text: str


KEYS = Section(
    "Keys",
    (
        ("Arrows", "Move. So do W A S D, H J K L, and a drag of the mouse."),
        ("U  Y", "Undo and redo, as far as you like."),
        ("I", "Hint: the best move, and how the others compare."),
        ("P", "Start or stop autoplay; + and - set its speed."),
        ("R", "New game. The old one is kept."),
        ("E  V", "Replay the game, or have the solver review it."),
        ("T", "Stats and past games."),
        ("M", "Turn animation off or on."),
        ("Q", "Quit. The game saves itself after every move."),
    ),
)

RULES = (
    Section(
        "Rules",
        (
            (
                "Move",
                "Push the board up, down, left or right, and every tile slides as far as it can."
                " A push that shifts nothing is not a move, and costs nothing.",
            ),
            (
                "Merge",
                "Two equal tiles that are pushed together become one of twice the value, and that"
                " value is added to your score. Pairs form from the wall you push towards, and no"
                " tile merges twice in a move: 4 4 4 pushed left is 8 4, and 4 4 4 4 is 8 8.",
            ),
            ("Spawn", "After each move a 2 appears in an empty cell, or one time in ten a 4."),
            ("Win", "Make a 2048 tile. You may then keep going for larger ones."),
            ("End", "The game is over when the board is full and nothing can merge."),
            (
                "Best",
                "A game with undo, a hint, autoplay, a board of your own or a seed you have played"
                " before is assisted, and has a best score of its own.",
            ),
        ),
    ),
    Section(
        "The ladder",
        (
            ("128", "comes with hardly a plan."),
            ("512", "asks for some structure."),
            ("2048", "wins. It is 1,024 twos joined together."),
            ("8192", "takes order with almost no slips."),
            ("131072", "is the top: the other fifteen cells must descend in exact order."),
        ),
    ),
    Section(
        "Four habits that end games early",
        (
            (
                "1.",
                "Moving in all four directions. It drags the largest tile out of its corner, so"
                " lean on two.",
            ),
            ("2.", "Taking every merge, even one that upsets the order of the big tiles."),
            ("3.", "Letting much larger tiles wall in a small one."),
            ("4.", "Hurrying with only two or three cells free. There is no clock."),
        ),
    ),
)


def lines(width: int, sections: Sequence[Section] = RULES) -> list[Line]:
    """`sections` laid out in `width` columns."""
    laid_out: list[Line] = []
    for heading, items in sections:
        laid_out += [Line(part, "") for part in textwrap.wrap(heading, width)]
        margin = max(len(label) for label, _ in items) + 4
        for label, paragraph in items:
            for index, text in enumerate(textwrap.wrap(paragraph, max(10, width - margin))):
                laid_out.append(Line(("" if index else f"  {label}").ljust(margin), text))
        laid_out.append(Line("", ""))
    return laid_out[:-1]
