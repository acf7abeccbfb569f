"""The coach: each move's chance of the goal, for a player of one level."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..core.board import Board
from ..core.direction import Direction
from .ladder import RUNGS, Rung, nearest, player
from .level import HIGHEST, Level
from .rating import TRIFLE, Rating, is_accused, risk_of_ending

if TYPE_CHECKING:
    from ..solver.engine import Engine
    from ..solver.solver import Solver

_ABOVE_THE_LADDER = 150_000  # From this level up, the chances are drawn from the solver's.
_SOLVER_DEPTH = 3
_STEEPNESS = 2.5  # Danger goes as this power of the level: about six times as much at half.


class Hint(NamedTuple):
    """Which move to play, and how the others compare."""

    best: Direction | None
    """The move to play, or None if the game is over."""
    goal: int
    chances: dict[Direction, float]
    """Each legal move's chance of the goal, best first."""
    safe: bool
    """Whether there is a choice of moves, and a review would accuse none."""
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
        return max(first, 2 * board.max_tile)

    def hint(self, board: Board) -> Hint:
        """Compare the moves on any board."""
        goal, chances = self.goal(board), self._chances(board, board.legal_moves)
        best = next(iter(chances), None)
        return Hint(
            best=best,
            goal=goal,
            chances=chances,
            safe=len(chances) > 1 and not any(is_accused(board, chances, move) for move in chances),
            makes_goal=best is not None and _makes(board, best, goal),
            level=self.level,
        )

    def rate(self, board: Board, played: Direction) -> Rating:
        """Rate the legal move `played`."""
        chances = self._chances(board, [played])
        return Rating(board=board, played=played, goal=self.goal(board), chances=chances)

    def _chances(self, board: Board, suspects: Iterable[Direction]) -> dict[Direction, float]:
        """Best first. A suspect's loss stands only if it is no level's hint.

        The hint comes from a rung, and not from a level between two. So there are few hints to
        check, and nobody is blamed for following one after their level has changed.
        """
        if board.over:
            return {}
        goal, advisers = self.goal(board), [rung for rung in RUNGS if rung.goal >= board.max_tile]
        if self._rung:
            chances = self._rung.chances(board, goal, self.level.score)
            # A board may be far beyond the player. Somebody who gets so far knows it better.
            own = next((rung for rung in advisers if rung >= self._rung), None)
            best = _advice(own, board) if own else self._solver_chances(board, goal)[0]
        else:
            own, (best, chances) = None, self._solver_chances(board, goal)
        chances = {move: min(chance, chances[best]) for move, chance in chances.items()}
        chances = {best: chances[best]} | chances
        accused = {move for move in suspects if is_accused(board, chances, move)}
        for rung in advisers:
            if accused and rung != own and (advised := _advice(rung, board)) in accused:
                accused.remove(advised)
                chances[advised] = chances[best] - TRIFLE / 2
        return dict(sorted(chances.items(), key=lambda item: -item[1]))

    def _solver_chances(self, board: Board, goal: int) -> tuple[Direction, dict[Direction, float]]:
        """The solver's move, and its chances with later danger made as great as this level's."""
        found = self._engine.analysis(board, goal)
        danger, chances = (HIGHEST / self.level.score) ** _STEEPNESS, {}
        for move, chance in found.chances.items():
            lives = 1 if _makes(board, move, goal) else 1 - risk_of_ending(board, move)
            chances[move] = lives * (chance / lives) ** danger if chance < lives else chance
        assert found.best is not None
        return found.best, chances

    @cached_property
    def _engine(self) -> Engine:
        from ..solver.solver import Solver, engine_of  # Most players never need its weights.

        return engine_of(self._solver or Solver(_SOLVER_DEPTH))


def _advice(rung: Rung, board: Board) -> Direction:
    """The hint at a rung's own level. Prospects part moves that are as sure of the goal."""
    goal = max(rung.goal, 2 * board.max_tile)
    chances, log_odds = rung.chances(board, goal, rung.level), player(rung).log_odds(board)
    return max(chances, key=lambda move: (_makes(board, move, goal), chances[move], log_odds[move]))


def _makes(board: Board, move: Direction, goal: int) -> bool:
    return board.slide(move)[0].max_tile >= goal
