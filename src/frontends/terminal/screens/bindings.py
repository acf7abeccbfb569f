"""The keys that mean the same on several screens."""

from __future__ import annotations

from ....core.direction import Direction

DIRECTIONS = {
    key: direction
    for direction, keys in {
        Direction.UP: ("up", "w", "k"),
        Direction.RIGHT: ("right", "d", "l"),
        Direction.DOWN: ("down", "s", "j"),
        Direction.LEFT: ("left", "a", "h"),
    }.items()
    for key in keys
}
BACK = ("q", "escape")


def scrolled(key: str, at: int, page: int, last: int) -> int:
    """Where `key` takes a position in a list that runs from 0 to `last`."""
    steps = {"page-up": -page, "page-down": page, "space": page, "home": -last, "end": last}
    if DIRECTIONS.get(key) == Direction.UP or key == "wheel-up":
        at -= 1
    elif DIRECTIONS.get(key) == Direction.DOWN or key == "wheel-down":
        at += 1
    return max(0, min(at + steps.get(key, 0), last))
