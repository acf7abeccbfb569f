"""Game review: the solver rates every move that was played."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ..core.board import Board
from ..core.direction import Direction
from ..core.errors import InputError
from ..core.game import Game
from ..solver.solver import Solver
from .habits import Habit, habit_shown

DEPTH = 3
_NOTICEABLE = 0.01  # A smaller loss is a matter of taste.
_COSTLY = 0.1  # A smaller loss is too slight to blame on a habit.
_LISTED = 10


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """A move that gave up some of the position's value."""

    move: int
    """Its number, counted from 1."""
    board: Board
    """The board before it."""
    played: Direction
    best: Direction
    loss: float
    """The share of the best move's value that it gave up, from 0 to 1."""
    habit: Habit | None
    """The habit that it shows, if it was costly and plainly shows one."""


@dataclass(frozen=True, kw_only=True)
class Review:
    """The solver's verdict on a game."""

    accuracy: float
    """100 for the best move every time, about 50 for random moves, and near 0 for the worst."""
    values: tuple[float, ...] = field(repr=False)
    """The value of the position before each move, which is that of its best move."""
    losses: tuple[float, ...] = field(repr=False)
    """The share of that value that each move gave up."""
    mistakes: tuple[Mistake, ...] = field(repr=False)
    """The ten worst at most, worst first."""
    habits: dict[Habit, int] = field(hash=False)
    """How many moves of the whole game showed each habit, with the costliest habit first."""

    @property
    def habit(self) -> Habit | None:
        """The habit whose moves lost most in all, or None if the game shows none."""
        return next(iter(self.habits), None)


def review(
    game: Game,
    *,
    solver: Solver | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Rate each move of `game`, which is left as it is. Raises InputError if it has no moves.

    `solver` is the judge, by default `Solver(depth=3)`. `progress(done, total)` is called after
    each move, and may raise to stop the review.

    The current board and any undone moves are never rated, so a review is not a hint.
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, not {type(game).__name__}")
    if solver is None:
        solver = Solver(DEPTH)
    elif not isinstance(solver, Solver):
        raise TypeError(f"solver must be a Solver, not {type(solver).__name__}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {type(progress).__name__}")
    total = game.moves
    if not total:
        raise InputError("the game has no moves to review")

    values, losses, mistakes = [], [], []
    at_stake = 0.0
    for move, (board, played) in enumerate(_moves(game), 1):
        rated = solver.analyze(board)
        best = max(rated, key=rated.__getitem__)
        loss = 1 - rated[played] / rated[best]
        values.append(rated[best])
        losses.append(loss)
        # Without a floor, an opening would be judged by differences that mean nothing.
        at_stake += max(1 - min(rated.values()) / rated[best], _NOTICEABLE)
        if loss >= _NOTICEABLE:
            habit = habit_shown(board, played, best) if loss >= _COSTLY else None
            mistakes.append(
                Mistake(move=move, board=board, played=played, best=best, loss=loss, habit=habit)
            )
        if progress is not None:
            progress(move, total)
    mistakes.sort(key=lambda mistake: -mistake.loss)
    return Review(
        accuracy=max(0.0, 100 * (1 - sum(losses) / at_stake)),  # Rounding could go below 0.
        values=tuple(values),
        losses=tuple(losses),
        mistakes=tuple(mistakes[:_LISTED]),
        habits=_tally(mistakes),
    )


def _moves(game: Game) -> Iterator[tuple[Board, Direction]]:
    """Each move that was played, with the board before it."""
    replay = game.copy()
    history = replay.history
    replay.seek(0)
    for played in history:
        yield replay.board, played
        replay.redo()


def _tally(mistakes: list[Mistake]) -> dict[Habit, int]:
    losses = defaultdict(list)
    for mistake in mistakes:
        if mistake.habit is not None:
            losses[mistake.habit].append(mistake.loss)
    costliest_first = sorted(losses, key=lambda habit: -sum(losses[habit]))
    return {habit: len(losses[habit]) for habit in costliest_first}
