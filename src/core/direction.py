"""The four moves."""

from enum import IntEnum


class Direction(IntEnum):
    """A move, numbered clockwise from up. Plain and NumPy integers are taken in its place."""

    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3
