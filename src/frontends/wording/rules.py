"""The rules and the advice, as `slide2048 rules` and the help screen give them."""

from collections.abc import Sequence
from typing import NamedTuple

from ..i18n import N_, _, text_width


class Section(NamedTuple):
    """A heading over paragraphs, each of which may have a label in the margin."""

    heading: str
    items: tuple[tuple[str, str], ...]


class Line(NamedTuple):
    """One line of laid-out text: its heading or label, with any padding, and then the rest."""

    label: str
    text: str


_HOW_TO_PLAY = Section(
    N_("Rules"),
    (
        (
            N_("Move"),
            N_(
                "Push the board up, down, left or right, and every tile slides as far as it can."
                " A push that shifts nothing is not a move, and costs nothing."
            ),
        ),
        (
            N_("Merge"),
            N_(
                "Two equal tiles that are pushed together become one of twice the value, and that"
                " value is added to your score. Pairs form from the wall you push towards, and no"
                " tile merges twice in a move: 4 4 4 pushed left is 8 4, and 4 4 4 4 is 8 8."
            ),
        ),
        (
            N_("Spawn"),
            N_("After each move a 2 appears in an empty cell, or one time in ten a 4."),
        ),
        (N_("Win"), N_("Make a 2048 tile. You may then keep going for larger ones.")),
        (N_("End"), N_("The game is over when the board is full and nothing can merge.")),
        (
            N_("Best"),
            N_(
                "A game with undo, a hint, autoplay, a board of your own or a seed you have played"
                " before is assisted, and has a best score of its own."
            ),
        ),
    ),
)

_LADDER = Section(
    N_("The ladder"),
    (
        ("128", N_("comes with hardly a plan.")),
        ("512", N_("asks for some structure.")),
        ("2048", N_("wins. It is 1,024 twos joined together.")),
        ("8192", N_("takes order with almost no slips.")),
        ("131072", N_("is the top: the other fifteen cells must descend in exact order.")),
    ),
)

_HABITS = Section(
    N_("Four habits that end games early"),
    (
        (
            "1.",
            N_(
                "Moving in all four directions. It drags the largest tile out of its corner, so"
                " lean on two."
            ),
        ),
        ("2.", N_("Taking every merge, even one that upsets the order of the big tiles.")),
        ("3.", N_("Letting much larger tiles wall in a small one.")),
        ("4.", N_("Hurrying with only two or three cells free. There is no clock.")),
    ),
)

RULES = (_HOW_TO_PLAY, _LADDER, _HABITS)


def lines(width: int, sections: Sequence[Section]) -> list[Line]:
    """`sections` in the player's language, laid out in `width` columns, in logical order."""
    laid_out: list[Line] = []
    for heading, items in sections:
        laid_out += [Line(part, "") for part in text_width.wrap(_(heading), width)]
        shown = [[_(text) for text in item] for item in items]
        margin = max(text_width.width(item[0]) for item in shown) + 4
        for label, paragraph in shown:
            for index, text in enumerate(text_width.wrap(paragraph, max(10, width - margin))):
                laid_out.append(Line(text_width.pad("" if index else f"  {label}", margin), text))
        laid_out.append(Line("", ""))
    return laid_out[:-1]
