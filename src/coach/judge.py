"""The rating of one move."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..core.board import Board
from ..core.direction import Direction
from ..solver.analysis import Analysis, next_goal, risk_of
from ..solver.chances import USUAL_DEPTH
from ..solver.engine import MAX_DEPTH
from ..solver.solver import Solver, engine_of

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

# Losses, which are shares of the best move's value.
NOTICEABLE = 0.01  # A smaller one is a matter of taste.
COSTLY = 0.1
# The losses at which a move is searched again one move deeper, then two, then three. A loss that
# stays large is nearly always real, and each look is dearer than the last.
_DOUBTFUL = ((COSTLY / 2, 1), (COSTLY, 0.35), (COSTLY, 0.16))
# Costs, which are shares of the chance that a board with no risk has.
_INACCURACY = 0.005
_MISTAKE = 0.03
_BLUNDER = 0.15


@dataclass(frozen=True, kw_only=True)
class Rating:
    """What one move did to the chance of the goal. The tile that then appeared plays no part."""

    best: Direction
    goal: int
    """The tile that the player was after."""
    before: float
    """The chance of the goal with the best move."""
    after: float
    """The chance with the move that was played."""
    grade: Grade
    """One of "best", "good", "inaccuracy", "mistake" and "blunder"."""


class Ruling(NamedTuple):
    """All that the judge found out about a move."""

    analysis: Analysis
    played: Direction
    rating: Rating
    value: float
    """That of the best move."""
    losses: dict[Direction, float]
    """The share of it that each legal move gives up."""
    cost: float
    """The chance given up, as a share of what a safe board has, so that all goals compare."""

    @property
    def loss(self) -> float:
        """The share of the value that the move played gave up."""
        return self.losses[self.played]


class Judge:
    """Rates moves by a solver, and searches deeper before it accuses one."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        # A timed solver is as deep as it can be, and a subclass has its own way to rate moves.
        depth = solver.depth if type(solver) is Solver and solver.time_ms is None else None
        deeper = range(depth + 1, min(depth + len(_DOUBTFUL), MAX_DEPTH) + 1) if depth else ()
        self._appeals = [Solver(depth, weights=engine_of(solver).path) for depth in deeper]

    def rule(self, board: Board, played: Direction) -> Ruling:
        """Rate the legal move `played`."""
        ruling = _ruling(board, played, self._solver)
        for solver, (least, most) in zip(self._appeals, _DOUBTFUL, strict=False):
            if not least <= ruling.loss <= most:
                break
            ruling = _ruling(board, played, solver)
        return ruling


def _ruling(board: Board, played: Direction, solver: Solver) -> Ruling:
    values = solver.analyze(board)
    risks = {move: risk_of(value) for move, value in values.items()}
    depth = engine_of(solver).reach if type(solver) is Solver else USUAL_DEPTH
    found = Analysis(board, next_goal(board), risks, depth)
    chances, making_goal = found.chances, found.making_goal
    if making_goal:  # Nothing is better, however the board is left.
        best = played if played in making_goal else max(making_goal, key=values.__getitem__)
        losses = {move: 1 - chance for move, chance in chances.items()}
    else:
        best = max(values, key=lambda move: (values[move], move == played))
        losses = {move: 1 - value / values[best] for move, value in values.items()}
    cost = (chances[best] - chances[played]) / found.outlook.ceiling
    rating = Rating(
        best=best,
        goal=found.goal,
        before=chances[best],
        after=chances[played],
        grade="best" if played == best else _grade(losses[played], cost),
    )
    return Ruling(found, played, rating, values[best], losses, cost)


def _grade(loss: float, cost: float) -> Grade:
    if cost < _INACCURACY or loss < NOTICEABLE:
        return "good"
    return "inaccuracy" if cost < _MISTAKE else "mistake" if cost < _BLUNDER else "blunder"
