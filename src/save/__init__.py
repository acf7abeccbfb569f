"""Saving and loading: the player's store of games, and game files."""

from .errors import GameFileError, StoreError
from .files.gamefile import dumps, loads
from .store.store import Store

__all__ = ["GameFileError", "Store", "StoreError", "dumps", "loads"]
