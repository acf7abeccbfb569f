"""Game review: the solver rates every move that was played."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import fmean

from ..core.board import Board
from ..core.direction import Direction
from ..core.errors import InputError
from ..core.game import Game
from .habits import Habit, habit_shown
from .solver import Solver

DEPTH = 3
COSTLY = 0.25


@dataclass(frozen=True, slots=True, kw_only=True)
class Mistake:
    """A costly move."""

    move: int
    board: Board
    played: Direction
    best: Direction
    loss: float
    habit: Habit | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """What `review` found."""

    accuracy: float
    values: tuple[float, ...] = field(repr=False)
    mistakes: tuple[Mistake, ...] = field(repr=False)
    habit: Habit | None


def review(
    game: Game,
    *,
    solver: Solver | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Rate each move of `game`, which is left as it is."""
    solver = solver or Solver(DEPTH)
    history, replay = game.history, game.copy()
    if not history:
        raise InputError("the game has no moves to review")
    while replay.undo():
        pass
    values, losses, mistakes = [], [], []
    for move, played in enumerate(history, 1):
        board = replay.board
        rated = solver.analyze(board)
        best = max(rated, key=rated.__getitem__)
        loss = 1 - rated[played] / rated[best]
        values.append(rated[best])
        losses.append(loss)
        if loss >= COSTLY:
            habit = habit_shown(board, played, best)
            mistakes.append(
                Mistake(move=move, board=board, played=played, best=best, loss=loss, habit=habit)
            )
        replay.redo()
        if progress:
            progress(move, len(history))
    mistakes.sort(key=lambda mistake: -mistake.loss)
    costs = Counter(mistake.habit for mistake in mistakes if mistake.habit)
    return Review(
        accuracy=100 * (1 - fmean(losses)),
        values=tuple(values),
        mistakes=tuple(mistakes[:10]),
        habit=max(costs, key=costs.__getitem__, default=None),
    )
