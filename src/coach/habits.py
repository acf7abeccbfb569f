"""The habits that end games early: which one a mistake shows, and which a player has."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from statistics import median

from ..core.board import Board
from ..core.direction import Direction
from .rating import Rating
from .reasons import Fact, Reason, explain, reasons


class Habit(StrEnum):
    """A way to lose early. Each is equal to its name in JSON."""

    LEFT_CORNER = "left_corner"
    """The largest tile was pulled from its corner."""
    GREEDY_MERGE = "greedy_merge"
    """A merge was taken, where the better move scores less."""
    WALLED_IN = "walled_in"
    """A small tile was shut in by much larger ones."""
    CROWDED_BOARD = "crowded_board"
    """A mistake with three cells free, or fewer."""
    HURRY = "hurry"
    """The same, made quickly. It takes move times to tell."""


LESSONS = (Habit.LEFT_CORNER, Habit.GREEDY_MERGE, Habit.WALLED_IN, Habit.HURRY)
"""The four habits that the rules warn of."""

_CROWDED = 3  # Free cells.
_QUICK = 1000  # Milliseconds.
_FEWEST = 3  # Moves that make a habit.
_FACTS = {Habit.LEFT_CORNER: Fact.LEFT_CORNER, Habit.WALLED_IN: Fact.WALLED_IN}
_SHARES = {
    Habit.LEFT_CORNER: 0.1,
    Habit.WALLED_IN: 0.1,
    Habit.GREEDY_MERGE: 0.4,
    Habit.HURRY: 0.5,
    Habit.CROWDED_BOARD: 0.9,
}


def habit_of(
    board: Board, played: Direction, best: Direction, *, quick: bool = False
) -> Habit | None:
    """The habit that `played` shows, if it is a mistake. What `best` does too is no sign of one."""
    facts = {reason.fact for reason in reasons(board, played, best)}
    for habit, fact in _FACTS.items():
        if fact in facts:
            return habit
    if board.slide(played)[1] > board.slide(best)[1]:
        return Habit.GREEDY_MERGE
    if board.exponents.count(0) <= _CROWDED:
        return Habit.HURRY if quick else Habit.CROWDED_BOARD
    return None


def habit_shown(rating: Rating, quick: bool) -> Habit | None:
    """The habit that a rated move shows."""
    return (
        habit_of(rating.board, rating.played, rating.best, quick=quick) if rating.accused else None
    )


def reason_for(rating: Rating, habit: Habit | None) -> Reason:
    """Why a move was wrong."""
    return explain(rating.board, rating.played, rating.best)


def lesson_of(habit: str | None) -> str | None:
    """Which of the `LESSONS` deals with a habit."""
    return Habit.HURRY if habit == Habit.CROWDED_BOARD else habit


def quick_moves(times: Sequence[int | None]) -> list[bool]:
    """For each move, whether it took under a second, or under half the player's usual time."""
    known = [time for time in times if time is not None]
    limit = max(_QUICK, median(known) / 2) if known else 0
    return [time is not None and time < limit for time in times]


def named_habits(ratings: Sequence[Rating], shown: Sequence[Habit | None]) -> dict[Habit, int]:
    """The player's habits, costliest first, and how many moves showed each."""
    losses = defaultdict(list)
    for rating, habit in zip(ratings, shown, strict=True):
        if habit:
            losses[habit].append(rating.loss)
    total = sum(rating.loss for rating in ratings if rating.accused)
    return {
        habit: len(each)
        for habit, each in sorted(losses.items(), key=lambda item: -sum(item[1]))
        if len(each) >= _FEWEST and sum(each) >= _SHARES[habit] * total
    }
