"""Saving that never stops play: what cannot be stored now waits, and the player is told."""

from __future__ import annotations

from functools import partial
from sqlite3 import Connection
from typing import Any

from ...core.errors import InputError
from ...core.game import Game
from ..entry import Entry
from ..errors import DamagedGameError, NewerStoreError, StoreError, UnavailableError
from . import choices, games, schema
from .database import Database
from .stats import Stats


class Autosave:
    """A session's link to the store. When not `enabled`, it only keeps the best scores."""

    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self.trouble: str | None = None
        """Why the last save failed, if it did."""
        self._notices: list[str] = []
        self._database = Database(None, self._notices.append) if enabled else None
        self._settings: dict[str, Any] = {}
        self._entry: Entry | None = None
        self._waiting: list[Entry] = []
        self._waiting_settings: dict[str, str] = {}
        self._rescued: Entry | None = None
        if self._database:
            try:
                self._settings = self._database.read(schema.get_settings)
            except UnavailableError as error:
                self._fail(error)

    def resume(self) -> Entry | None:
        """The current game, or what is left of it. None if there is none to go on with."""
        game_id = self._settings.get("current")
        if self._database is None or game_id is None:
            return None
        try:
            try:
                self._entry = self._database.read(partial(games.read, game_id=game_id))
            except DamagedGameError:
                remains = self._database.read(partial(games.read_remains, game_id=game_id))
                self._notices.append(games.rescue_notice(game_id, remains))
                self._rescued = remains
                self.keep(remains)
        except DamagedGameError:
            self._notices.append(f"Game {game_id} is damaged beyond repair. This is a new game.")
        except UnavailableError as error:
            self._fail(error)
        return self._entry

    def keep(self, entry: Entry) -> None:
        """Store `entry`, which has just changed or begun, after anything that is waiting."""
        entry.count_score()
        if entry is not self._entry:
            self._settings.update(best=self.best, best_assisted=self.best_assisted)
            self._entry = entry
        if self._database:
            if not self._waiting or self._waiting[-1] is not entry:
                self._waiting.append(entry)
            # Waiting for a lock again on every move would make the game unplayable.
            self._catch_up(wait=self.trouble is None)

    @property
    def best(self) -> int:
        """The best unassisted score, stored or not."""
        return max(int(self._settings.get("best", 0)), self._entry.best if self._entry else 0)

    @property
    def best_assisted(self) -> int:
        """The best assisted score, stored or not."""
        in_hand = self._entry.best_assisted if self._entry else 0
        return max(int(self._settings.get("best_assisted", 0)), in_hand)

    @property
    def behind(self) -> bool:
        """Whether some play is waiting to be stored."""
        return bool(self._waiting)

    def setting(self, name: str, default: str) -> str:
        """A remembered choice."""
        return (choices.among(self._settings) | self._waiting_settings).get(name, default)

    def remember(self, name: str, value: str) -> None:
        """Store a choice for later sittings."""
        choices.check(name, value)
        self._waiting_settings[name] = value
        self._catch_up(wait=self.trouble is None)

    def take_notices(self) -> list[str]:
        """What the player has yet to be told."""
        notices = self._notices.copy()
        self._notices.clear()
        return notices

    def stats(self, entry: Entry) -> Stats:
        """The store's stats, or those of `entry` alone if there is no store to read."""
        if self._database:
            try:
                return self._database.read(games.stats)
            except StoreError:
                pass
        summary = games.unsaved_summary(entry)
        return Stats(self.best, self.best_assisted, summary.id, (summary,))

    def load(self, game_id: int) -> Game:
        """A stored game."""
        if self._database is None:
            raise InputError(f"game {game_id} is out of reach, as saving is off")
        return self._database.read(lambda db: games.read(db, games.find(db, game_id))).game

    def switch(self, game_id: int) -> Entry:
        """Make a stored game the current one."""
        if self._database is None:
            raise InputError(f"game {game_id} is out of reach, as saving is off")
        entry = self._database.read(lambda db: games.read(db, games.find(db, game_id)))
        self.keep(entry)
        return entry

    def delete(self, game_id: int) -> None:
        """Remove a stored game."""
        if self._database is None:
            raise InputError(f"game {game_id} is out of reach, as saving is off")
        self._database.write(lambda db: schema.delete_game(db, games.find(db, game_id)))

    def close(self, entry: Entry) -> None:
        """Make a last try at what is waiting, and close the store."""
        if self._database is None:
            return
        # A signal can fall between a move and its saving.
        if entry.stored and entry.stored.row.moves != entry.game.moves:
            self.keep(entry)
        self._catch_up(wait=True)
        if self._waiting:
            self._notices.append(f"The latest play was not saved: {self.trouble}.")
        self._database.close()
        self._database = None

    def _catch_up(self, *, wait: bool) -> None:
        if self._database is None or not (self._waiting or self._waiting_settings):
            return
        try:
            while self._waiting:
                self._write(self._database, self._waiting[0], wait)
                del self._waiting[0]
            if self._waiting_settings:
                self._database.write(self._write_settings, wait=wait)
                self._settings.update(self._waiting_settings)
                self._waiting_settings.clear()
        except (UnavailableError, NewerStoreError) as error:
            self._fail(error)
        else:
            if self.trouble:
                self._notices.append("Saving works again, and has caught up.")
            self.trouble = None

    def _write(self, database: Database, entry: Entry, wait: bool) -> None:
        self._settings, forked_from = database.write(lambda db: games.write(db, entry), wait=wait)
        entry.stored, entry.sent = entry.sent, None
        if entry is self._rescued:
            self._rescued = None
        elif forked_from is not None:
            self._notices.append(
                f"Game {forked_from} was also played elsewhere, so it forked: "
                f"this is now game {entry.id}. Both are kept."
            )

    def _write_settings(self, db: Connection) -> None:
        for name, value in self._waiting_settings.items():
            schema.put_setting(db, name, value)

    def _fail(self, error: UnavailableError | NewerStoreError) -> None:
        if isinstance(error, UnavailableError):
            reason = error.reason
            notice = f"Not saving: {reason} ({error.path}). Saving will catch up when it can."
        else:
            reason = "a newer release has taken over the saves"
            notice = f"Not saving: {reason}."
        if self.trouble is None:
            self._notices.append(notice)
        self.trouble = reason
