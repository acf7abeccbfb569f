"""The player's store of games, for Python programs and for commands that do not play."""

from __future__ import annotations

import operator
import os
import warnings
from collections.abc import Callable
from sqlite3 import Connection
from typing import TYPE_CHECKING, Self

from ...core.game import Game
from .. import notices
from ..entry import Entry, Origin
from ..errors import DamagedGameError
from ..formats import gamefile
from . import games, schema, stats
from . import settings as choices
from .database import Database
from .stats import Stats

if TYPE_CHECKING:
    from .history import History
    from .reviews import Notebook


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
        """Use the store in `folder`, by default the player's own. Only a write changes it.

        `on_warning` is told when the store or a game is found damaged.
        """
        self._on_warning = on_warning
        self._database = Database(None if folder is None else os.fspath(folder), self._notify)
        self._look = self._database.viewer.read

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the store's file."""
        self._database.close()

    def save(self, game: Game) -> int:
        """Add `game` as a new, assisted game, make it the current one, and return its id."""
        entry = _imported(Entry.begin(game))
        return self._database.write(lambda db: _add(db, entry))

    def load(self, game_id: int | None = None) -> Game:
        """A copy of a game, by default the current one, with its undo and redo."""
        return self._read(game_id).game

    def resume(self, game_id: int) -> int:
        """Make a game the current one. Returns its id: a new one if it had to be rescued."""
        game_id = self._find_to_change(game_id)
        try:
            self._database.read(lambda db: games.read(db, game_id))
        except DamagedGameError:
            entry = self._database.read(lambda db: games.read_remains(db, game_id))
            new_id = self._database.write(lambda db: _add(db, entry))
            self._notify(notices.GameRescued(game_id, entry.game.moves))
            return new_id
        self._database.write(lambda db: schema.put_setting(db, "current", games.find(db, game_id)))
        return game_id

    def mark_assisted(self, game_id: int) -> None:
        """Record that the player has had help with a game."""
        game_id = self._find_to_change(game_id)
        self._database.write(lambda db: games.mark_assisted(db, game_id))

    def delete(self, game_id: int) -> None:
        """Remove a game for good. The best scores stay as they are."""
        game_id = self._find_to_change(game_id)
        self._database.write(lambda db: games.delete(db, game_id))

    def current(self) -> int:
        """The id of the game that `slide2048` would resume."""
        return self._look(lambda db: games.find(db, None))

    def stats(self) -> Stats:
        """The best scores and a summary of every game."""
        return self._look(stats.read)

    def export_game(self, game_id: int | None = None) -> str:
        """A game as `dumps` writes it, with the player's own answer to the win banner."""
        return gamefile.write(self._read(game_id))

    def import_game(self, data: str | bytes) -> int:
        """Add whatever `loads` reads, as `save` does, keeping its answer to the win banner.

        If the store has that very game, it becomes the current one and none is added.
        """
        return self._import(data)[0]

    def _import(self, data: str | bytes) -> tuple[int, bool]:
        entry = _imported(gamefile.read(data))

        def write(db: Connection) -> tuple[int, bool]:
            if twin := games.twin(db, entry):
                twin.keep_going |= entry.keep_going
            return _add(db, twin or entry), twin is None

        return self._database.write(write)

    def _find_to_change(self, game_id: int) -> int:
        wanted = operator.index(game_id)
        return self._database.read(lambda db: games.find(db, wanted))

    def _read(self, game_id: int | None) -> Entry:
        wanted = None if game_id is None else operator.index(game_id)
        return self._look(lambda db: games.read(db, games.find(db, wanted)))

    def _notify(self, notice: notices.Notice) -> None:
        self._on_warning(_warning(notice))


class PlayerStore(Store):
    """The player's own store, with what the commands need beyond the public interface."""

    def __init__(self, on_notice: Callable[[notices.Notice], object]) -> None:
        super().__init__()
        self._on_notice = on_notice

    def history(self) -> History:
        """`stats`, with where each game came from and how it was reviewed."""
        from . import history

        return self._look(history.read)

    def remember(self, name: str, value: str) -> None:
        """Store a setting. Its value is a short word."""
        choices.check(name, value)
        self._database.write(lambda db: schema.put_setting(db, name, value))

    def import_once(self, data: str | bytes) -> tuple[int, bool]:
        """`import_game`, with whether the game was new to the store."""
        return self._import(data)

    def notebook(self) -> Notebook:
        """The coach's summaries and drills."""
        from .reviews import Notebook

        return Notebook(self._look, self._database.write)

    def _notify(self, notice: notices.Notice) -> None:
        self._on_notice(notice)


def _imported(entry: Entry) -> Entry:
    entry.assisted, entry.origin = True, Origin.IMPORT
    entry.count_score()
    return entry


def _add(db: Connection, entry: Entry) -> int:
    settings, _ = games.write(db, entry)
    return int(settings["current"])


def _warning(notice: notices.Notice) -> str:
    """A notice for a program's log. Like an exception's message, it is never translated."""
    if isinstance(notice, notices.GameRescued):
        moves = f"{notice.moves:,}"
        return f"Game {notice.game_id} is damaged. Its first {moves} moves go on as a new game."
    if isinstance(notice, notices.StoreRescued):
        fate = f"The saves were damaged, and are set aside whole in {notice.aside}."
    elif isinstance(notice, notices.StoreDamaged):
        fate = f"{notice.path} is damaged, and will be set aside by the next write."
    else:
        return "The saves were deleted while in use, and have been started again."
    return f"{fate} {notice.games:,} {'game was' if notice.games == 1 else 'games were'} rescued."
