"""A board and what is said about it, apart from how they are drawn."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..core.board import Board
from ..core.direction import Direction
from .actions import Action
from .blocks import Block


class Card(NamedTuple):
    """A box of text. On a screen it is beside the board, so that it never hides a tile."""

    title: str
    blocks: Sequence[Block] = ()
    """The most important first: a small window leaves out the last."""
    brief: Sequence[str] = ()
    """What to say instead in a window with no room for it, longest first. By default, the title."""
    look: Literal["plain", "gold", "alert"] = "plain"
    offers: Sequence[Action] = ()
    """The actions to list at its foot."""


class Scene(NamedTuple):
    """`terminal/render/scene.py` draws it, and `plain/scene.py` prints it."""

    board: Board
    figures: Sequence[tuple[str, str]] = ()
    """Up to three labels with their values, the score first."""
    points: int = 0
    """What the last move scored."""
    card: Card | None = None
    below: Sequence[Block] | None = None
    """Blocks for under the board. Unless this is None, the board shrinks and the card is wide."""
    arrow: Direction | None = None
    """The side of the board to point to."""
    marked: Sequence[int] = ()
    """The cells to put brackets around."""
    new_tile: int | None = None
    """The cell of a tile to point out as new."""
