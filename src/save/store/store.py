"""The player's store of games, for Python programs and for commands that do not play."""

from __future__ import annotations

import operator
import os
import warnings
from collections.abc import Callable
from sqlite3 import Connection

from ...core.game import Game
from ..entry import Entry
from ..errors import DamagedGameError
from ..files import gamefile
from . import choices, games, schema
from .database import Database
from .stats import Stats


class Store:
    """Every game the player has begun. Use it from one thread, and close it when done.

    An id that no game has raises a ValueError. A store that cannot be used raises StoreError.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        *,
        on_warning: Callable[[str], object] = warnings.warn,
    ) -> None:
        """Use the store in `folder`, by default the player's own. Only a write creates it.

        `on_warning` is told when a damaged store is set aside or a damaged game is rescued.
        """
        self._on_warning = on_warning
        self._database = Database(None if folder is None else os.fspath(folder), on_warning)

    def __enter__(self) -> Store:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the store's file."""
        self._database.close()

    def save(self, game: Game) -> int:
        """Add `game` as a new, assisted game, make it the current one, and return its id."""
        entry = Entry.begin(game)
        entry.assisted = True
        return self._add(entry)

    def load(self, game_id: int | None = None) -> Game:
        """A copy of a game, by default the current one, with its undo and redo."""
        return self._read(game_id).game

    def resume(self, game_id: int) -> int:
        """Make a game the current one. Returns its id: a new one if it had to be rescued."""
        game_id = self._find(operator.index(game_id))
        try:
            self._read(game_id)
        except DamagedGameError:
            entry = self._database.read(lambda db: games.read_remains(db, game_id))
            new_id = self._add(entry)
            self._on_warning(games.rescue_notice(game_id, entry))
            return new_id
        self._database.write(lambda db: schema.put_setting(db, "current", game_id))
        return game_id

    def mark_assisted(self, game_id: int) -> None:
        """Record that the player has had help with a game."""
        game_id = self._find(operator.index(game_id))
        self._database.write(lambda db: games.mark_assisted(db, game_id))

    def delete(self, game_id: int) -> None:
        """Remove a game for good. The best scores stay as they are."""
        game_id = self._find(operator.index(game_id))
        self._database.write(lambda db: schema.delete_game(db, game_id))

    def settings(self) -> dict[str, str]:
        """What the player has chosen with `slide2048 config`, by name."""
        return choices.among(self._database.read(schema.get_settings))

    def remember(self, name: str, value: str) -> None:
        """Store one of the `settings`. Its value is a short word."""
        choices.check(name, value)
        self._database.write(lambda db: schema.put_setting(db, name, value))

    def current(self) -> int:
        """The id of the game that `slide2048` would resume."""
        return self._find(None)

    def stats(self) -> Stats:
        """The best scores and a summary of every game."""
        return self._database.read(games.stats)

    def export_game(self, game_id: int | None = None) -> str:
        """A game as `dumps` writes it, with the player's own answer to the win banner."""
        return gamefile.write(self._read(game_id))

    def import_game(self, data: str | bytes) -> int:
        """Add whatever `loads` reads, as `save` does, keeping its answer to the win banner."""
        return self._import(data)[0]

    def _import(self, data: str | bytes) -> tuple[int, bool]:
        return self._add(gamefile.read(data)), True

    def _find(self, game_id: int | None) -> int:
        return self._database.read(lambda db: games.find(db, game_id))

    def _read(self, game_id: int | None) -> Entry:
        wanted = None if game_id is None else operator.index(game_id)
        return self._database.read(lambda db: games.read(db, games.find(db, wanted)))

    def _add(self, entry: Entry) -> int:
        def write(db: Connection) -> int:
            settings, _ = games.write(db, entry)
            return settings["current"]

        entry.count_score()
        return self._database.write(write)
