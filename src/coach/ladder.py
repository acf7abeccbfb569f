"""What the coach has learned: a ladder of model players, one for each doubling of the score.

`python -m benchmarks.coach.learn` writes players.weights. It is a zip file of each player's weights
and of the factors that were fitted to them.
"""

import json
from array import array
from functools import cache
from math import log
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from ..core.board import Board
from ..core.direction import Direction
from .player import Player

PATH = Path(__file__).with_name("players.weights")
UNIT = 1 / 256  # Of a stored weight.
GOALS_BEYOND = 2  # A rung has curves for so many goals after its own.
_EFFORT = 80  # A search follows lines of play down to one in this many.


class Rung(NamedTuple):
    """A usual score, and the tile that such a player makes about half of the time."""

    level: int
    goal: int

    def chances(self, board: Board, goal: int, level: int) -> dict[Direction, float]:
        """Each legal move's chance of `goal`, for a player whose `level` is near this rung's."""
        beyond = goal.bit_length() - self.goal.bit_length()
        fitted = min(max(beyond, 0), GOALS_BEYOND)
        # Where there is no curve, a goal that is twice as far is as hard as half the level.
        curve = _curve(self, fitted, level / 2 ** (beyond - fitted))
        found = player(self).chances(board, goal.bit_length() - 1, curve, _EFFORT)
        return {Direction(move): chance for move, chance in found.items()}


RUNGS = (
    Rung(1_100, 128),
    Rung(2_400, 256),
    Rung(5_400, 512),
    Rung(12_000, 1024),
    Rung(25_000, 2048),
    Rung(50_000, 4096),
    Rung(100_000, 8192),
)


def nearest(level: float) -> Rung:
    """The rung whose level is the least factor away."""
    return min(RUNGS, key=lambda rung: abs(log(rung.level / level)))


@cache
def player(rung: Rung) -> Player:
    """The model player of a rung."""
    with ZipFile(PATH) as file:
        low, high = (file.read(f"{rung.level}.{plane}") for plane in ("low", "high"))
    return Player.of_planes(
        low, memoryview(high).cast("b"), UNIT, factors()["noise"][str(rung.level)]
    )


@cache
def factors() -> Any:
    """All that was fitted, apart from the weights."""
    with ZipFile(PATH) as file:
        return json.loads(file.read("factors.json"))


def _curve(rung: Rung, beyond: int, level: float) -> "array[float]":
    # At each knot the last factor is for the level, which is the same on every board.
    above, curve = log(level / rung.level), array("f")
    for constant, *others, slope in factors()["curves"][str(rung.level)][beyond]:
        curve.extend((constant + slope * above, *others))
    return curve
