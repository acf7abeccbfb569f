"""What the store can tell about past games without replaying them."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple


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
