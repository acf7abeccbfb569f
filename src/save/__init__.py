"""Saving and loading: the player's store of games, and game files."""

from .errors import GameFileError, StoreError
from .gamefile import dumps, loads
from .store import Store

__all__ = ["GameFileError", "Store", "StoreError", "dumps", "loads"]
