"""What a search found, and what that means. The search itself only compares risks."""

from dataclasses import dataclass, field
from functools import cached_property

from .._util.arguments import whole_number
from ..core.board import Board
from ..core.direction import Direction
from ..errors import InputError
from .chances import USUAL_DEPTH, Outlook

WIN = 2048
_LONGEST = 50_000  # Moves in a very good game: the value of a position with no risk.
_FORESIGHT = 200  # About how many moves ahead a risk looks.


@dataclass(frozen=True)
class Analysis:
    """The solver's verdict on one board."""

    board: Board
    goal: int
    """The tile that the player is after."""
    risks: dict[Direction, float] = field(hash=False)
    """For each legal move, the chance of losing soon: 1 if it is sure to be the last."""
    depth: int = USUAL_DEPTH
    """About how deep the search was."""

    @property
    def values(self) -> dict[Direction, float]:
        """The risks on the scale of `Solver.analyze`."""
        return {direction: value_of(risk) for direction, risk in self.risks.items()}

    @property
    def chances(self) -> dict[Direction, float]:
        """For each legal move, the chance that the solver goes on to make the goal."""
        sure = self.risks if self.board.max_tile >= self.goal else self.making_goal
        return self.outlook.chances(self.risks, self.depth) | dict.fromkeys(sure, 1.0)

    @cached_property
    def outlook(self) -> Outlook:
        """What lies between the board and the goal."""
        return Outlook(self.board, self.goal)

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
    """About how many moves a game would last if it stayed this risky."""
    # A steady chance h of ending at each move gives risk / (1 - risk) = h * foresight.
    safety = 1 - risk
    return 1 + safety / (risk / _FORESIGHT + safety / _LONGEST)


def risk_of(value: float) -> float:
    """The risk that has this value."""
    if value <= 1:
        return 1.0
    odds = max(1 / (value - 1) - 1 / _LONGEST, 0) * _FORESIGHT
    return odds / (1 + odds)
