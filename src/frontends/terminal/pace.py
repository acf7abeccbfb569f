"""The speed control that autoplay and replay share."""

from __future__ import annotations

_SPEEDS = (1, 2, 5, 10, 25, 50, 200, 1000)
_STEPS_A_SECOND = 25  # Past this, a step holds several moves.
_CHANGES = {"+": 1, "=": 1, "-": -1, "_": -1}


class Pace:
    """Says when the next moves are due."""

    def __init__(self) -> None:
        self._level = _SPEEDS.index(5)
        self._last = float("-inf")

    def __str__(self) -> str:
        return "1 move/s" if self._speed == 1 else f"{self._speed} moves/s"

    @property
    def _speed(self) -> int:
        return _SPEEDS[self._level]

    @property
    def stride(self) -> int:
        """How many moves make one step."""
        return max(1, self._speed // _STEPS_A_SECOND)

    @property
    def leisurely(self) -> bool:
        """Whether there is time between moves to watch the tiles slide."""
        return self._speed <= 10

    def adjust(self, key: str) -> bool:
        """Go faster or slower if that is what `key` means, and say whether it is."""
        self._level = min(max(self._level + _CHANGES.get(key, 0), 0), len(_SPEEDS) - 1)
        return key in _CHANGES

    def wait(self, now: float) -> float:
        """The seconds until the next step."""
        return max(0.0, self._last + self.stride / self._speed - now)

    def take(self, now: float) -> bool:
        """Whether a step is due; if so, it counts as taken."""
        if self.wait(now):
            return False
        self._last = now
        return True
