"""What saving has to tell the player, as facts. The frontends put them into words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple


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


class Remains(NamedTuple):
    """What is left of a damaged store: how many `games` load, and the ids of those that do not."""

    games: int
    damaged: tuple[int, ...]


class NotSaving(NamedTuple):
    """Saving has begun to fail. `reason` is a Trouble, or else the system's own words."""

    reason: str
    path: str


class SavingAgain(NamedTuple):
    """All that was waiting has been stored."""


class NotSaved(NamedTuple):
    """The sitting has ended with play that could not be stored."""

    reason: str


class Forked(NamedTuple):
    """Another window moved in the same game first, so this one goes on under a new id."""

    old_id: int
    new_id: int


class GameRescued(NamedTuple):
    """The sound `moves` at the start of a damaged game go on as a new game."""

    game_id: int
    moves: int


class GameLost(NamedTuple):
    """Nothing is left of the current game, so a new one has begun."""

    game_id: int


class StoreDamaged(NamedTuple):
    """The store at `path` is damaged, and was left so."""

    path: str
    remains: Remains


class StoreRescued(NamedTuple):
    """A damaged store was moved to the folder `aside`, and its remains put in a new one."""

    aside: str
    remains: Remains


class StoreVanished(NamedTuple):
    """The store was deleted during play. A new one has the game in hand and the best scores."""


class LogCut(NamedTuple):
    """The end of the log of the store at `path` is gone, and the latest moves with it."""

    path: str


class LogSetAside(NamedTuple):
    """A log was not the store's own, as after a backup is put back, and is now in `aside`."""

    aside: str


Notice = (
    NotSaving
    | SavingAgain
    | NotSaved
    | Forked
    | GameRescued
    | GameLost
    | StoreDamaged
    | StoreRescued
    | StoreVanished
    | LogCut
    | LogSetAside
)
"""Something that the player should know."""


def spans(ids: Sequence[int]) -> Iterator[str]:
    """Rising ids in runs, like "3" and "7-40"."""
    for _, run in groupby(enumerate(ids), lambda pair: pair[1] - pair[0]):
        first, *rest = (game_id for _, game_id in run)
        yield f"{first}-{rest[-1]}" if rest else str(first)
