"""Boards as text: drawn for people, and read as people type, paste and save them."""

from .drawing import draw
from .reading import MAX_LINE, read_boards

__all__ = ["MAX_LINE", "draw", "read_boards"]
