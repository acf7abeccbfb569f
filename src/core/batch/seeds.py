"""Where training finds its seeds."""

from .games import child_seeds

__all__ = ["child_seeds"]
