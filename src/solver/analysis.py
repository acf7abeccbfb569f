"""What a search found, and what that means. The search itself only compares risks."""

from dataclasses import dataclass, field

from .._util.arguments import whole_number
from ..core.board import Board
from ..core.direction import Direction
from ..core.game import WIN
from ..errors import InputError

_SAFEST = 50_000  # The value of a position with no risk, less 1.
_EVEN = 200  # About that of a risk of one half.


@dataclass(frozen=True)
class Analysis:
    """The solver's rating of one board."""

    board: Board
    goal: int
    """The tile that the player is after."""
    risks: dict[Direction, float] = field(hash=False)
    """For each legal move, the search's risk: 1 if it is sure to be the last."""
    chances: dict[Direction, float] = field(hash=False)
    """For each legal move, the chance that the built-in solver goes on to make the goal."""

    @property
    def values(self) -> dict[Direction, float]:
        """The risks on the scale of `Solver.analyze`."""
        return {direction: value_of(risk) for direction, risk in self.risks.items()}

    @property
    def best(self) -> Direction | None:
        """The safest move, of those that make the goal if any does. None if the game is over."""
        return min(self.making_goal or self.risks, key=self.risks.__getitem__, default=None)

    @property
    def making_goal(self) -> list[Direction]:
        """The moves that put the first tile as large as the goal on the board."""
        if self.board.max_tile * 2 != self.goal:
            return []
        return [move for move in self.risks if self.board.slide(move)[0].max_tile == self.goal]


def next_goal(board: Board) -> int:
    """2048 until it is made, then twice the largest tile."""
    return max(WIN, 2 * board.max_tile)


def checked_goal(goal: int) -> int:
    """`goal`, if a game can make such a tile."""
    goal = whole_number("goal", goal, 8, 131072)
    if goal.bit_count() != 1:
        raise InputError(f"goal must be a tile, such as 2048, not {goal}")
    return goal


def value_of(risk: float) -> float:
    """A risk on the scale of `Solver.analyze`: the odds against it, scaled and bounded."""
    safety = 1 - risk
    return 1 + safety / (risk / _EVEN + safety / _SAFEST)
