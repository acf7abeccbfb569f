"""The store, as commands open it."""

import argparse

from ..save.store.store import Store
from .messages import warn


def open_store() -> Store:
    """The player's store, with its warnings going to standard error."""
    return Store(on_warning=warn)


def import_game(store: Store, data: bytes) -> tuple[int, bool]:
    """`store.import_game`, with whether the game was new to the store."""
    return store._import(data)


def game_id(text: str) -> int:
    """The argparse type of a game's id."""
    if not text.isdecimal() or len(text) > 30:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a game id from `slide2048 stats`")
    return int(text)


def describe(store: Store, stored_id: int) -> str:
    """A stored game in a few words."""
    game = store.load(stored_id)
    return f"game {stored_id} (score {game.score}, moves {game.moves})"
