"""The speed control that autoplay, replay and watching share."""

from ..i18n import ngettext

_SPEEDS = (1, 2, 5, 10, 25, 50, 200, 1000)
_STEPS_A_SECOND = 25  # Past this, a step holds several moves.


class Pace:
    """Says when the next moves are due."""

    def __init__(self) -> None:
        self.playing = False
        self._speed = 5
        self._last = float("-inf")

    def __str__(self) -> str:
        return ngettext("{n} move/s", "{n} moves/s", self._speed).format(n=self._speed)

    @property
    def stride(self) -> int:
        """How many moves make one step."""
        return max(1, self._speed // _STEPS_A_SECOND)

    @property
    def animated(self) -> bool:
        """Whether there is time between moves to watch the tiles slide."""
        return self._speed <= 10 or not self.playing

    def adjust(self, change: int) -> None:
        """Go that many speeds faster, or slower if it is negative."""
        self._speed = _SPEEDS[min(max(_SPEEDS.index(self._speed) + change, 0), len(_SPEEDS) - 1)]

    def wait(self, now: float) -> float | None:
        """The seconds until the next step, or None if it is not playing."""
        return max(0.0, self._last + self.stride / self._speed - now) if self.playing else None

    def take(self, now: float) -> int:
        """How many moves are due. They then count as played."""
        if self.wait(now) != 0:
            return 0
        self._last = now
        return self.stride
