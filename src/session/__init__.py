"""One player's sitting."""

from .session import AssistanceOff, Session

__all__ = ["AssistanceOff", "Session"]
