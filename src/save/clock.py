"""How long the player takes over a move."""

from __future__ import annotations

from time import monotonic

LONGEST = 120.0
"""Seconds. After a longer silence the player was away, and the move's time is not known."""


class MoveClock:
    """A stopwatch for one move. It never starts by itself, so moves from a pipe have no time."""

    def __init__(self) -> None:
        self._counted: float | None = None
        self._since: float | None = None

    def run(self) -> None:
        """Start or go on, as a person is looking at the board. Harmless if it is running."""
        if self._since is None:
            self._since = monotonic()

    def pause(self) -> None:
        """Stop until the next `run`, as the player is turning to something else."""
        since, self._since = self._since, None
        if since is not None:
            self._counted = (self._counted or 0.0) + monotonic() - since

    def reset(self) -> None:
        """Stop, and forget the time so far."""
        self._counted = self._since = None

    def take(self) -> int | None:
        """Reset, and return the milliseconds counted, or None if they are not known."""
        self.pause()
        seconds = self._counted
        self.reset()
        return None if seconds is None or seconds > LONGEST else round(seconds * 1000)
