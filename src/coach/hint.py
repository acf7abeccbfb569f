"""The solver's advice on one board. A game imports this as it starts, so it loads no solver."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from collections.abc import Callable
    from threading import Event

    from ..core.board import Board
    from ..core.direction import Direction
    from ..solver import Solver
    from ..solver.analysis import Analysis

_SAFE = 0.99  # A safe move keeps this share of the chance that a board with no risk has.


class Hint(NamedTuple):
    """Which move to play, and how the others compare."""

    best: Direction | None
    """The move to play, or None if the game is over."""
    values: dict[Direction, float]
    """Each legal move's value, as `Solver.analyze` gives it, with the best move first."""
    goal: int
    chances: dict[Direction, float]
    """Each legal move's chance of the goal, in the same order."""
    safe: bool
    """Whether there is a choice of moves, and every one is safe."""
    makes_goal: bool
    """Whether the best move makes the goal at once."""

    @classmethod
    def of(
        cls,
        solver: Solver,
        board: Board,
        goal: int | None = None,
        stop: Event | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> Hint:
        """Ask `solver` about `board`."""
        from ..solver.solver import engine_of

        return cls.of_analysis(engine_of(solver).analysis(board, goal, stop, progress))

    @classmethod
    def of_analysis(cls, found: Analysis) -> Hint:
        """Put a search's moves in order."""
        values, chances, making_goal = found.values, found.chances, found.making_goal
        order = sorted(values, key=lambda move: (move not in making_goal, found.risks[move]))
        return cls(
            best=found.best,
            values={move: values[move] for move in order},
            goal=found.goal,
            chances={move: chances[move] for move in order},
            safe=len(order) > 1
            and found.board.max_tile < found.goal
            and min(chances.values()) >= _SAFE * found.outlook.ceiling,
            makes_goal=bool(making_goal),
        )
