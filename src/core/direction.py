"""The four moves."""

from __future__ import annotations

from enum import IntEnum


class Direction(IntEnum):
    """A move, numbered clockwise from up. An integer, or a name like "left", serves as one."""

    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3

    @classmethod
    def _missing_(cls, value: object) -> Direction | None:
        return cls.__members__.get(value.strip().upper()) if isinstance(value, str) else None
