"""What the store can tell about past games without replaying them."""

from __future__ import annotations

from collections import Counter
from sqlite3 import Connection
from typing import Any, NamedTuple

from . import schema

WIN = 2048


class GameSummary(NamedTuple):
    """One stored game, as it stands. `played` is when it last changed, in Unix seconds."""

    id: int
    score: int
    moves: int
    max_tile: int
    won: bool
    over: bool
    assisted: bool
    played: int


class Stats(NamedTuple):
    """The best scores and every game, oldest first. `damaged` has the ids of unreadable ones."""

    best: int = 0
    best_assisted: int = 0
    current: int | None = None
    games: tuple[GameSummary, ...] = ()
    damaged: tuple[int, ...] = ()

    @property
    def wins(self) -> int:
        """How many games reached 2048."""
        return sum(game.won for game in self.games)

    @property
    def moves(self) -> int:
        """How many moves all the games hold."""
        return sum(game.moves for game in self.games)

    @property
    def top_tiles(self) -> dict[int, int]:
        """How many games have each tile as their largest, smallest tile first."""
        return dict(sorted(Counter(game.max_tile for game in self.games).items()))

    def recent(self, count: int) -> list[GameSummary]:
        """The `count` games played last, the latest first."""
        return sorted(self.games, key=lambda game: (game.played, game.id), reverse=True)[:count]


def read(db: Connection) -> Stats:
    """The best scores and a summary of every game."""
    return of_rows(schema.GAMES.scan(db), schema.get_settings(db))


def of_rows(found: list[tuple[int, schema.Row | None]], settings: dict[str, Any]) -> Stats:
    """The stats of a scan of the games."""
    rows = [row for _, row in found if row]
    return Stats(
        best=max([settings.get("best", 0), *(row.best for row in rows)]),
        best_assisted=max([settings.get("best_assisted", 0), *(row.best_assisted for row in rows)]),
        current=settings.get("current"),
        games=tuple(map(summary, rows)),
        damaged=tuple(game_id for game_id, row in found if row is None),
    )


def summary(row: schema.Row) -> GameSummary:
    """A game as the stats list it."""
    return GameSummary(
        id=row.id,
        score=row.score,
        moves=row.moves,
        max_tile=row.max_tile,
        won=row.max_tile >= WIN,
        over=bool(row.ended),
        assisted=bool(row.assisted),
        played=row.played,
    )
