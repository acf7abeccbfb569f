"""What the store can tell without replaying games: totals, fair groups, and progress."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from operator import attrgetter
from sqlite3 import Connection
from typing import NamedTuple

from ...core.game import WIN
from ..entry import Entry, Origin
from . import queries, schema
from .reviews import ReviewSummary, summary_of

_FIRST_TALLIED = 7  # The exponent of 128.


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
    """The best scores and every game that loads, oldest first. `damaged` has the others' ids."""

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
        return sorted(self.games, key=attrgetter("played", "id"), reverse=True)[:count]


class Group(StrEnum):
    """The player's own games without help and with it, and three that equal their Origin."""

    UNASSISTED = "unassisted"
    ASSISTED = "assisted"
    AUTOPLAY = "autoplay"
    IMPORT = "import"
    CUSTOM = "custom"


_NOT_PLAYERS = {origin: Group(origin) for origin in Origin if not origin.is_players}


class Tally(NamedTuple):
    """Some games summed up, by their scores and tiles as they stand."""

    games: int
    wins: int
    best: int
    mean: int
    reached: dict[int, int]
    """How many have each tile or a larger one, from 128 up to 2048 or the largest made."""
    accuracy: float | None
    """The mean over those that were reviewed, if any was."""


class HabitCount(NamedTuple):
    """In how many games a habit showed, and in how many of their moves."""

    games: int
    moves: int


class Progress(NamedTuple):
    """The reviews of the player's own games, assisted or not, oldest game first."""

    reviews: Sequence[ReviewSummary]

    @property
    def accuracy(self) -> float | None:
        """The mean over the games, or None if there are none."""
        count = len(self.reviews)
        return sum(review.accuracy for review in self.reviews) / count if count else None

    @property
    def habits(self) -> dict[str, HabitCount]:
        """Each habit that showed, the commonest first."""
        games, moves = Counter[str](), Counter[str]()
        for review in self.reviews:
            games.update(name for name, count in review.habits.items() if count)
            moves.update(review.habits)
        counts = {name: HabitCount(games[name], moves[name]) for name in games}
        return dict(sorted(counts.items(), key=lambda item: item[1], reverse=True))

    def spans(self, most: int) -> list[Progress]:
        """The reviews in at most `most` runs of nearly equal length, for a chart."""
        total, count = len(self.reviews), min(most, len(self.reviews))
        cuts = ((at * total // count, (at + 1) * total // count) for at in range(count))
        return [Progress(self.reviews[start:end]) for start, end in cuts]


class History(NamedTuple):
    """The stats, with each game's origin and its latest review, by its id."""

    stats: Stats
    origins: dict[int, Origin]
    reviews: dict[int, ReviewSummary]

    def group(self, game: GameSummary) -> Group:
        """The group that a game counts in."""
        if group := _NOT_PLAYERS.get(self.origins[game.id]):
            return group
        return Group.ASSISTED if game.assisted else Group.UNASSISTED

    def groups(self) -> dict[Group, Tally]:
        """A tally for every group. A fresh deal that was never played counts in none."""
        members: dict[Group, list[GameSummary]] = {group: [] for group in Group}
        for game in self.stats.games:
            if game.moves or not self.origins[game.id].is_players:
                members[self.group(game)].append(game)
        return {group: self._tally(games) for group, games in members.items()}

    def progress(self) -> Progress:
        """What the reviews say of the player."""
        own = [game for game in self.stats.games if self.origins[game.id] not in _NOT_PLAYERS]
        return self._progress(own)

    def comparable_reviews(self) -> dict[int, ReviewSummary]:
        """Those on the newest scale. A change of scale would pass for progress."""
        newest = max(map(_scale, self.reviews.values()), default=0)
        return {game_id: each for game_id, each in self.reviews.items() if _scale(each) == newest}

    def _progress(self, games: list[GameSummary]) -> Progress:
        reviews = self.comparable_reviews()
        return Progress([reviews[game.id] for game in games if game.id in reviews])

    def _tally(self, games: list[GameSummary]) -> Tally:
        scores, tiles = [game.score for game in games], Counter(game.max_tile for game in games)
        goals = (2**power for power in range(_FIRST_TALLIED, max([WIN, *tiles]).bit_length()))
        return Tally(
            games=len(games),
            wins=sum(game.won for game in games),
            best=max(scores, default=0),
            mean=round(sum(scores) / max(1, len(scores))),
            reached={goal: sum(tiles[tile] for tile in tiles if tile >= goal) for goal in goals},
            accuracy=self._progress(games).accuracy,
        )


def _scale(review: ReviewSummary) -> int:
    """A review's scale of accuracy, with 0 for that of the first releases, which had no level."""
    return 0 if review.level is None else review.scale


def history(db: Connection) -> History:
    """The history of every stored game."""
    profile, rows = schema.get_profile(db), queries.all_rows(db)
    kept = [row for row in rows if row.status == schema.KEPT]
    stats = Stats(
        best=profile.best,
        best_assisted=profile.best_assisted,
        current=profile.current,
        games=tuple(map(_summary, kept)),
        damaged=tuple(row.id for row in rows if row.status == schema.DAMAGED),
    )
    reviews = {row.id: review for row in kept if (review := summary_of(row))}
    return History(stats, {row.id: Origin(row.origin) for row in kept}, reviews)


def history_of(entry: Entry, best: int, best_assisted: int) -> History:
    """The history of just a game in memory, with the id 0 if it has none."""
    game = _summary(queries.row_of(entry, entry.id or 0))
    return History(Stats(best, best_assisted, game.id, (game,)), {game.id: entry.origin}, {})


def _summary(row: schema.Row) -> GameSummary:
    """A game as the stats list it."""
    won, over, assisted = row.max_tile >= WIN, bool(row.ended), bool(row.assisted)
    return GameSummary(row.id, row.score, row.moves, row.max_tile, won, over, assisted, row.played)
