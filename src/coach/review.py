"""Game review: the solver rates every move that was played."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ..core.board import Board
from ..core.direction import Direction
from ..core.game import Game
from ..core.record import move_times
from ..errors import InputError
from ..solver.solver import Solver
from .accuracy import accuracy, share_lost
from .habits import Habit, habit_shown
from .judge import COSTLY, NOTICEABLE, Judge, Rating, Ruling
from .tendencies import named_habits, quick_moves, temptations
from .turning_point import Cause, ending, recoveries

DEPTH = 3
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
    recovered: bool = False
    """Whether the player got away with it: the goal was made, or the chance of it came back."""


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
    """The habits shown more than in good play, costliest first, and how many moves showed each."""
    # The fields below have defaults, which a pickle from release 0.1 takes.
    ratings: tuple[Rating, ...] = field(default=(), repr=False)
    """What each move did to the chance of the goal."""
    turning_point: Mistake | None = field(default=None, repr=False)
    """The mistake that lost the game, or None if none did or the game is not lost."""
    decided_by: Cause | None = None
    """Whether "play" or "luck" lost the game, or None if it is not lost."""
    highlights: tuple[Mistake, ...] = field(default=(), repr=False)
    """Up to ten mistakes to learn from: the turning point, then those that cost most chance."""

    @property
    def chances(self) -> tuple[float, ...]:
        """The chance of the goal before each move."""
        return tuple(rating.before for rating in self.ratings)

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

    `solver` is the judge, by default `Solver(depth=3)`, and searches deeper before it accuses a
    move. `progress(done, total)` is called after each move, and may raise to stop the review.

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

    judge, rulings = Judge(solver), []
    for board, played in _moves(game):
        rulings.append(judge.rule(board, played))
        if progress is not None:
            progress(len(rulings), total)
    return _verdict(game, rulings)


def _verdict(game: Game, rulings: list[Ruling]) -> Review:
    largest_tile = game.board.max_tile
    recovered = recoveries(rulings, largest_tile)
    quick = quick_moves(move_times(game))
    mistakes = {
        index: _mistake(index + 1, ruling, quick[index], recovered[index])
        for index, ruling in enumerate(rulings)
        if ruling.loss >= NOTICEABLE
    }
    cause, turn = ending(rulings, recovered, largest_tile) if game.over else (None, None)
    telling = [i for i in mistakes if i == turn or rulings[i].rating.grade != "good"]
    telling.sort(key=lambda index: (index != turn, -rulings[index].cost))
    return Review(
        accuracy=accuracy(share_lost(rulings)),
        values=tuple(ruling.value for ruling in rulings),
        losses=tuple(ruling.loss for ruling in rulings),
        mistakes=tuple(sorted(mistakes.values(), key=lambda mistake: -mistake.loss)[:_LISTED]),
        habits=named_habits(list(map(temptations, rulings, quick))),
        ratings=tuple(ruling.rating for ruling in rulings),
        turning_point=None if turn is None else mistakes.get(turn),
        decided_by=cause,
        highlights=tuple(mistakes[index] for index in telling[:_LISTED]),
    )


def _mistake(move: int, ruling: Ruling, quick: bool, recovered: bool) -> Mistake:
    board, played, best = ruling.analysis.board, ruling.played, ruling.rating.best
    return Mistake(
        move=move,
        board=board,
        played=played,
        best=best,
        loss=ruling.loss,
        habit=habit_shown(board, played, best, quick=quick) if ruling.loss >= COSTLY else None,
        recovered=recovered,
    )


def _moves(game: Game) -> Iterator[tuple[Board, Direction]]:
    """Each move that was played, with the board before it."""
    replay = game.copy()
    history = replay.history
    replay.seek(0)
    for played in history:
        yield replay.board, played
        replay.redo()
