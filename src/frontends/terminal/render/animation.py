"""Animation: where each tile is, and how large, at a moment during a move."""

from collections.abc import Callable
from typing import NamedTuple

from ....core.board import Board
from ....core.trace import Trace
from ... import settings

FRAME = 1 / 60
SLIDE = 0.1
"""Seconds that tiles take to slide."""
POP = 0.1
"""Seconds after that for which merged tiles swell and the new one grows."""


def is_on() -> bool:
    """Whether the player wants tiles to slide."""
    return settings.get("animation") == "on"


class Sprite(NamedTuple):
    """A tile on its way from one cell to another, or at rest when they are the same."""

    value: int
    start: int
    end: int
    progress: float = 1.0
    """How far it has gone, from 0 to 1."""
    size: int = 0
    """1 while it swells from a merge, and below 0 while it is new and still growing."""


def at_rest(board: Board) -> list[Sprite]:
    """The tiles of a board, each in its cell."""
    values = (value for row in board.rows for value in row)
    return [Sprite(value, cell, cell) for cell, value in enumerate(values) if value]


class Motion:
    """The animation of the last move. The game has already moved, so it can stop at any time."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.last: Trace | None = None
        """The move that led to the board on show, if that is how it was reached."""
        self._clock = clock
        self._moving: Trace | None = None
        self._start = self._end = 0.0

    @property
    def points(self) -> int:
        """What the `last` move scored."""
        return self.last.points if self.last else 0

    def start(self, move: Trace | None, *, animate: bool = True) -> None:
        """Show a move that has just been played, or with None, no move at all."""
        self.last = move
        self._moving = move if animate and is_on() else None
        self._start = self._clock() - FRAME  # So that the very first frame answers the key.
        self._end = self._start + SLIDE + POP

    def rewind(self, move: Trace | None) -> None:
        """Show a move that has just been taken back."""
        self.start(move)
        self.last = None
        self._end -= POP

    def wait(self) -> float | None:
        """The seconds until the next frame, or None if nothing is moving."""
        return FRAME if self._moving and self._clock() < self._end else None

    def sprites(self, board: Board) -> list[Sprite]:
        """The tiles just now, back to front, given the `board` that they end as."""
        move, elapsed = self._moving, self._clock() - self._start
        if move is None or not self.wait():
            return at_rest(board)
        if elapsed < SLIDE:
            progress = 1 - (1 - elapsed / SLIDE) ** 2  # Ease out: fast, then slow.
            if self.last is None:
                progress = 1 - progress
            sliding = [Sprite(value, start, end, progress) for start, end, value in move.slides]
            return sorted(sliding, key=lambda sprite: sprite.start != sprite.end)
        sizes = {cell: 1 for cell, _ in move.merges}
        sizes[move.spawn[0]] = -2 if elapsed < SLIDE + POP / 2 else -1
        popping = [sprite._replace(size=sizes.get(sprite.end, 0)) for sprite in at_rest(board)]
        return sorted(popping, key=lambda sprite: sprite.size)
