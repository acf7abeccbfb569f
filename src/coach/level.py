"""A player's level: their usual score, how it is known, and the tile that it makes their goal."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal, NamedTuple

from .._util.arguments import whole_number
from ..core.board import Board
from ..core.game import WIN

LOWEST, HIGHEST = 1_000, 630_000
"""The level of random keys, and the solver's."""
RECENT = 20
"""So many of a player's latest games tell their level."""
_LARGEST = 131072  # No game can make a larger tile.
_FEWEST = 3  # Fewer scores say less than the moves of one game do.
# The levels from which 256, 512 and so on are the first tile that a player often fails to make.
_DOUBLINGS = (1_600, 3_600, 8_000, 17_000, 35_000, 71_000, 150_000, 350_000)

Source = Literal["given", "games", "moves", "board"]


class Level(NamedTuple):
    """A usual score."""

    score: int
    source: Source
    """It was "given", or comes from stored "games", one game's "moves", or a "board" alone."""

    @classmethod
    def near(cls, score: float, source: Source) -> "Level":
        """An estimate, which two figures tell well enough."""
        return cls(_held(int(float(f"{score:.2g}"))), source)

    def goal(self, board: Board) -> int:
        """The first tile that is in doubt, and then twice the largest. The win always is a goal."""
        in_doubt, top = 128 << bisect_right(_DOUBLINGS, self.score), board.max_tile
        return min(max(in_doubt, 2 * top), WIN if top < WIN else _LARGEST)


def given_level(score: int) -> Level:
    """The level that somebody asked for, or the nearest that there is."""
    return Level(_held(whole_number("level", score, 1, 10_000_000)), "given")


def stored_level(scores: Sequence[int]) -> Level | None:
    """From a player's final scores, oldest first. None if they are too few."""
    recent = scores[-RECENT:]
    return Level.near(sum(recent) / len(recent), "games") if len(recent) >= _FEWEST else None


def _held(score: int) -> int:
    return min(max(score, LOWEST), HIGHEST)
