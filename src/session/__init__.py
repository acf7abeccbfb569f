"""One run of the game, which every frontend drives."""

from .session import Session

__all__ = ["Session"]
