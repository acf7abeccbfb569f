"""What a simulation came to."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from threading import Event
from typing import NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._util.arguments import whole_number
from ..core.batch.games import line_of, replay
from ..core.board import Board
from ..core.game import Game
from ..errors import InputError
from .players import Player, RandomPlayer

_SLICE = 1 << 16  # Sums go slice by slice, so that they need no copy of the results.
_BINS = 16
_BAR = 40


class Positions(NamedTuple):
    """Every move of some games, as arrays with an entry for each move, game after game."""

    boards: NDArray[np.uint8]
    """The exponents before the move: (n, 4, 4)."""
    actions: NDArray[np.int8]
    """The direction played."""
    rewards: NDArray[np.int32]
    """The points that it scored."""
    games: NDArray[np.int32]
    """The index of its game in the simulation."""


class Simulation:
    """The results of `simulate`, as arrays with an entry for each game. `str` sums them up."""

    seed: int
    """The seed of the whole simulation, which plays it again."""
    seeds: NDArray[np.uint64]
    """Each game's own seed, as `Game` takes it."""
    scores: NDArray[np.int32]
    """Each game's final score."""
    max_tiles: NDArray[np.int32]
    """The value of each game's largest tile."""
    moves: NDArray[np.int32]
    """How many moves each game lasted."""

    # The games' moves, or None for random play, whose seeds decide them.
    _kept: bytes | None = None
    # A pickle of version 0.1.0 has its player instead, and a timed solver's moves by seed.
    _player: Player | None = None
    _lines: dict[int, bytes]

    def __init__(
        self,
        seed: int,
        seeds: NDArray[np.uint64],
        outcomes: NDArray[np.int32],
        lines: bytes | None,
        board: Board | None,
    ) -> None:
        self.seed, self.seeds = seed, seeds
        self.scores, self.max_tiles, self.moves = outcomes
        self._kept, self._board = lines, board

    @property
    def mean(self) -> float:
        """The mean score."""
        return int(self.scores.sum(dtype=np.int64)) / len(self)

    @property
    def standard_error(self) -> float:
        """The standard error of the mean score, or NaN for a single game."""
        count, mean = len(self), self.mean
        parts = (self.scores[first : first + _SLICE] for first in range(0, count, _SLICE))
        squares = math.fsum(np.square(part - mean).sum() for part in parts)
        return math.sqrt(squares / (count - 1) / count) if count > 1 else math.nan

    @property
    def tile_rates(self) -> dict[int, float]:
        """The share of games that reached each tile, from the smallest top tile to the largest."""
        low, high = int(self.max_tiles.min()), int(self.max_tiles.max())
        tiles = [1 << exponent for exponent in range(low.bit_length() - 1, high.bit_length())]
        return {tile: int(np.count_nonzero(self.max_tiles >= tile)) / len(self) for tile in tiles}

    def game(self, index: SupportsIndex) -> Game:
        """Return one of the games whole, with its history. The policy is not asked again."""
        at = whole_number("the game's index", index, -len(self), len(self) - 1)
        game = Game(self.seeds[at], board=self._board)
        for move in self.positions(at).actions.tolist():
            game.move(move)
        return game

    def positions(self, games: ArrayLike | slice | None = None) -> Positions:
        """Return every move of all the games, or of those that an index, slice or mask picks.

        They take 25 bytes a move. The policy is not asked again.
        """
        chosen = self._indices(games)
        lengths = self.moves[chosen]
        found = replay(self.seeds[chosen], self._board, lengths, self._lines_of(chosen))
        return Positions(*found, chosen.repeat(lengths))

    def _indices(self, games: ArrayLike | slice | None) -> NDArray[np.int32]:
        count = len(self)
        if games is None or isinstance(games, slice):
            return np.arange(*(games or slice(None)).indices(count), dtype=np.int32)
        chosen = np.array(games, ndmin=1)
        if chosen.dtype == np.bool_:
            if chosen.shape != (count,):
                raise InputError(f"a mask of games must have shape ({count},), not {chosen.shape}")
            return np.flatnonzero(chosen).astype(np.int32)
        indices = [whole_number("a game's index", at, -count, count - 1) for at in chosen.tolist()]
        return np.array(indices, np.int32) % count

    def _lines_of(self, games: NDArray[np.int32]) -> bytes | None:
        if self._kept is not None:
            spans = zip(self._offsets[games], self._offsets[games + 1], strict=True)
            return b"".join([self._kept[first:last] for first, last in spans])
        if self._player is None or isinstance(self._player, RandomPlayer):
            return None
        return b"".join([self._played_again(self._player, at) for at in games])

    @cached_property
    def _offsets(self) -> NDArray[np.int64]:
        return np.append(0, np.cumsum((self.moves + 3) // 4, dtype=np.int64))

    def _played_again(self, player: Player, at: int) -> bytes:
        if moves := self._lines.get(int(self.seeds[at])):
            return line_of(moves)
        game = Game(self.seeds[at], board=self._board)
        player.finish(game, Event())
        if (game.score, game.moves) != (self.scores[at], self.moves[at]):
            raise InputError(
                f"game {at} cannot be played again: an earlier version saved this simulation"
                " without its moves, and its policy now plays differently"
            )
        return line_of(game.history)

    def __len__(self) -> int:
        return len(self.scores)

    def __repr__(self) -> str:
        return f"<Simulation games={len(self)} seed={self.seed} mean={self.mean:.1f}>"

    def __str__(self) -> str:
        return "\n".join(self._summary())

    def _summary(self) -> Iterator[str]:
        error = f" (standard error {self.standard_error:,.1f})" if len(self) > 1 else ""
        yield f"Games        {len(self):,} from seed {self.seed}"
        yield f"Mean score   {self.mean:,.1f}{error}"
        yield f"Scores       {self.scores.min():,} to {self.scores.max():,}"
        yield f"Mean moves   {self.moves.mean():,.1f}"
        yield "\n    Tile   Reached       Games"
        for tile, rate in self.tile_rates.items():
            yield f"{tile:>8}{rate:>10.2%}{round(rate * len(self)):>12,}"
        yield "\n         Score from      Games"
        bins = _histogram(self.scores)
        most = max(bins.values())
        for low, games in bins.items():
            yield f"{low:>19,}{games:>11,}  {'#' * math.ceil(_BAR * games / most)}".rstrip()


def _histogram(scores: NDArray[np.int32]) -> dict[int, int]:
    """The count in each bin, by its lower edge. Bins have a round width."""
    low, high = int(scores.min()), int(scores.max())
    # Scores are multiples of 4. Widths are too, so that no bin holds more values than another.
    widths = (4, 20, 40, *(digit * 10**power for power in range(2, 8) for digit in (1, 2, 5)))
    width = next(width for width in widths if high // width - low // width < _BINS)
    edges = range(low // width * width, high + 1, width)
    counts, _ = np.histogram(scores, len(edges), (edges[0], edges[-1] + width))
    return dict(zip(edges, counts.tolist(), strict=True))
