"""What saving has to tell the player, as facts. The frontends put them into words."""

from __future__ import annotations

from enum import StrEnum


class Trouble(StrEnum):
    """Why the store cannot be used. Each equals its `not_saving` in JSON, so none may change."""

    LOCKED = "another program has the saves locked"
    READ_ONLY = "the saves are read-only"
    FULL = "the disk is full"
    FAILING = "the disk is full or failing"
    NOT_A_FOLDER = "the folder for saves is a file"
    DAMAGED = "the saves are damaged"
    NEWER = "a newer release has taken over the saves"
    OLD_SQLITE = "this Python's SQLite is too old"


# Plain classes: every game's start pays for these, and named tuples are slow to define.
class Notice:
    """Something that the player should know."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


class NotSaving(Notice):
    """Saving has begun to fail. `reason` is a Trouble, or else the system's own words."""

    def __init__(self, reason: str, path: str) -> None:
        self.reason = reason
        self.path = path


class SavingAgain(Notice):
    """All that was waiting has been stored."""


class NotSaved(Notice):
    """The sitting has ended with play that could not be stored."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class Forked(Notice):
    """Another window moved in the same game first, so this one goes on under a new id."""

    def __init__(self, old_id: int, new_id: int) -> None:
        self.old_id = old_id
        self.new_id = new_id


class GameRescued(Notice):
    """The sound `moves` at the start of a damaged game go on as a new game."""

    def __init__(self, game_id: int, moves: int) -> None:
        self.game_id = game_id
        self.moves = moves


class GameLost(Notice):
    """Nothing is left of the current game, so a new one has begun."""

    def __init__(self, game_id: int) -> None:
        self.game_id = game_id


class StoreDamaged(Notice):
    """The store at `path` is damaged and was left so. `games` of it could be read."""

    def __init__(self, path: str, games: int) -> None:
        self.path = path
        self.games = games


class StoreRescued(Notice):
    """A damaged store was moved to the folder `aside`, and `games` of it put in a new one."""

    def __init__(self, aside: str, games: int) -> None:
        self.aside = aside
        self.games = games


class StoreVanished(Notice):
    """The store was deleted during play. A new one has the game in hand and the best scores."""
