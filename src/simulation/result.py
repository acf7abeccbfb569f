"""What a simulation came to."""

from __future__ import annotations

import math
from collections.abc import Iterator
from threading import Event
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..core.arguments import whole_number
from ..core.board import Board
from ..core.errors import InputError
from ..core.game import Game
from ..core.record import Record, restore
from .players import Played, Player

_SLICE = 1 << 16  # Sums go slice by slice, so that they need no copy of the results.
_BINS = 16
_BAR = 40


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

    def __init__(
        self,
        seed: int,
        seeds: NDArray[np.uint64],
        played: Played,
        player: Player,
        board: Board | None,
    ) -> None:
        self.seed, self.seeds = seed, seeds
        self.scores, self.max_tiles, self.moves = played.outcomes
        self._lines, self._player, self._board = played.lines, player, board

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
        """Return one of the games whole, with its history, by playing it again from its seed.

        Raises InputError if the policy does not repeat itself.
        """
        at = whole_number("the game's index", index, -len(self), len(self) - 1)
        seed = int(self.seeds[at])
        if line := self._lines.get(seed):
            return restore(Record(seed, self._board, 0, line, len(line)))
        game = Game(seed, board=self._board)
        self._player.finish(game, Event())
        if (game.score, game.moves) != (self.scores[at], self.moves[at]):
            raise InputError(
                f"game {at} went differently this time: the policy must depend on the board alone"
            )
        return game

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
