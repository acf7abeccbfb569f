"""The coach: each move's chance of the goal, for a player of one level."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..core.board import Board
from ..core.direction import Direction
from ..solver.analysis import Analysis
from ..solver.engine import fitted_analysis
from ..solver.solver import Solver, engine_of
from .confirmation import confirmed
from .ladder import RUNGS, Rung, nearest
from .level import HIGHEST, Level
from .rating import TRIFLE, Rating, is_accused, risk_of_ending

_ABOVE_THE_LADDER = 150_000  # From this level up, the chances are drawn from the solver's.
_LARGEST = 131072  # No game can make a larger tile.
_ALIKE = 0.005  # Moves whose chances are closer than this are as good as each other.
_STEEPNESS = 2.5  # Danger goes as this power of the level: about six times as much at half.


class Hint(NamedTuple):
    """Which move to play, and how the others compare."""

    best: Direction | None
    """The move to play, or None if the game is over."""
    goal: int
    chances: dict[Direction, float]
    """Each legal move's chance of the goal, best first."""
    safe: bool
    """Whether there is a choice of moves, and all are as good as each other."""
    makes_goal: bool
    """Whether the best move makes the goal at once."""
    level: Level

    def rating(self, board: Board, move: Direction) -> Rating:
        """A legal move on the hint's `board`, rated by these very chances."""
        return Rating(board=board, played=move, goal=self.goal, chances=self.chances)


class Coach:
    """Gives hints and rates moves, always with the same figures for the same board.

    `solver` stands in for the built-in one, which is asked only about play beyond the ladder.
    """

    def __init__(self, level: Level, solver: Solver | None = None) -> None:
        self.level, self._solver = level, solver
        self._rung = nearest(level.score) if level.score < _ABOVE_THE_LADDER else None

    def goal(self, board: Board) -> int:
        """The first tile that is in doubt at this level, and after it, twice the largest."""
        first = self._rung.goal if self._rung else 16384 if self.level.score < 350_000 else 32768
        return min(max(first, 2 * board.max_tile), _LARGEST)

    def hint(self, board: Board, goal: int | None = None) -> Hint:
        """Compare the moves on any board, by the player's own goal unless a tile is given."""
        if not board.legal_moves:  # An empty board has none either.
            return Hint(None, goal or self.goal(board), {}, False, False, self.level)
        if goal in (None, self.goal(board)):
            goal, chances = self.goal(board), self._confirmed(board, board.legal_moves)
        else:
            chances = self._towards(board, goal)
        best, least = next(iter(chances)), min(chances, key=chances.__getitem__)
        alike = chances[best] - chances[least] < _ALIKE and len(chances) > 1
        open_goal = board.max_tile < goal
        return Hint(
            best=best,
            goal=goal,
            chances=chances,
            safe=open_goal and alike and not any(is_accused(board, chances, m) for m in chances),
            makes_goal=open_goal and _makes(board, best, goal),
            level=self.level,
        )

    def rate(self, board: Board, played: Direction, hinted_at: Level | None = None) -> Rating:
        """Rate the legal move `played`. It may have followed a hint at the level `hinted_at`."""
        chances = self._confirmed(board, [played], hinted_at and nearest(hinted_at.score))
        return Rating(board=board, played=played, goal=self.goal(board), chances=chances)

    def _confirmed(
        self, board: Board, suspects: Iterable[Direction], also: Rung | None = None
    ) -> dict[Direction, float]:
        """The chances, best first. A suspect's loss stands only if no lower rung would hint it.

        A hint comes from a rung, and not from a level between two. So there are few hints to check,
        and nobody is blamed for having followed one when their level was lower.
        """
        # A board may be far beyond the player. Those who get so far know it better.
        able = [rung for rung in RUNGS if rung.goal >= board.max_tile]
        own = next((rung for rung in able if self._rung and rung >= self._rung), None)
        goal = self.goal(board)
        chances = self._chances(board, goal)
        best = _advice(own, board) if own else self._analysis(board, goal).best
        assert best is not None
        chances = {best: chances[best]} | {
            move: min(chance, chances[best]) for move, chance in chances.items()
        }
        accused = {move for move in suspects if is_accused(board, chances, move)}
        for rung in (rung for rung in able if own is None or rung < own or own != rung == also):
            if accused and (advised := _advice(rung, board)) in accused:
                accused.remove(advised)
                chances[advised] = chances[best] - TRIFLE / 2
        return dict(sorted(chances.items(), key=lambda item: -item[1]))

    def _towards(self, board: Board, goal: int) -> dict[Direction, float]:
        """The chances of another goal, best first. The usual order parts moves that are level."""
        chances = self._chances(board, goal)
        order = sorted(
            self._confirmed(board, ()),
            key=lambda move: (not _makes(board, move, goal), -chances[move]),
        )
        return {move: chances[move] for move in order}

    def _chances(self, board: Board, goal: int) -> dict[Direction, float]:
        if self._rung:
            level = self.level.score
            return confirmed(board, goal, level, self._rung.chances(board, goal, level))
        # The solver's, with the danger beyond the next tile made as great as this level's.
        danger, chances = (HIGHEST / self.level.score) ** _STEEPNESS, {}
        for move, chance in self._analysis(board, goal).chances.items():
            lives = 1 - risk_of_ending(board, move)
            chances[move] = lives * (chance / lives) ** danger if chance < lives else chance
        return chances

    @cached_property
    def _analysis(self) -> Callable[[Board, int], Analysis]:
        return lru_cache(1)(engine_of(self._solver).analysis if self._solver else fitted_analysis)


def _advice(rung: Rung, board: Board) -> Direction:
    """The hint at a rung's own level."""
    goal = max(rung.goal, 2 * board.max_tile)
    return next(iter(confirmed(board, goal, rung.level, rung.chances(board, goal, rung.level))))


def _makes(board: Board, move: Direction, goal: int) -> bool:
    return board.slide(move)[0].max_tile >= goal
