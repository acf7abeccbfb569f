"""One player's sitting."""

from .session import Session

__all__ = ["Session"]
