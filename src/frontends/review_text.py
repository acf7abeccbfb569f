"""A review in words and a chart, for every frontend."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from statistics import fmean

from ..coach.habits import Habit
from ..coach.review import Mistake, Review
from ..core.game import Game

BLOCKS = "▁▂▃▄▅▆▇█"
ASCII_BLOCKS = "__..::##"

HABITS = {
    Habit.LEFT_CORNER: "This pulled the largest tile out of its corner.",
    Habit.GREEDY_MERGE: "This took a merge that broke the order of the big tiles.",
    Habit.WALLED_IN: "This let a small tile get walled in by much larger ones.",
    Habit.CROWDED_BOARD: "This was a mistake on a nearly full board.",
}
"""What to say of a mistake that shows each habit."""

_NAMES = {
    Habit.LEFT_CORNER: "pulling the largest tile out of its corner",
    Habit.GREEDY_MERGE: "taking merges that break the order of the big tiles",
    Habit.WALLED_IN: "letting small tiles get walled in by larger ones",
    Habit.CROWDED_BOARD: "making mistakes on a nearly full board",
}
_ADVICE = {
    Habit.LEFT_CORNER: "Lean on the two directions that push it into the corner.",
    Habit.GREEDY_MERGE: "A merge can wait: keep each big tile beside the next larger one.",
    Habit.WALLED_IN: "Leave each small tile a neighbour that it can grow into.",
    Habit.CROWDED_BOARD: "With three cells free or fewer, check where the next tile could land.",
}
_WIDTH, _HEIGHT = 60, 5
_SHOWN = 3


def verdict(habit: Habit | None) -> str:
    """The closing sentence, for the habit that cost most."""
    if habit is None:
        return "No habit stands out in this game."
    return f"The habit that cost most: {_NAMES[habit]}."


def sparkline(values: Sequence[float], width: int) -> str:
    """A chart of the values in one row, of at most `width` blocks."""
    return chart(values, width, 1)[0]


def chart(values: Sequence[float], width: int, height: int, blocks: str = BLOCKS) -> list[str]:
    """Rows of bars from 0 to the highest value, top row first. Each bar is the mean of its span."""
    spans = defaultdict(list)
    for move, value in enumerate(values, 1):
        spans[column(move, len(values), width)].append(value)
    top, steps = max(values), len(blocks)
    levels = [ceil(fmean(span) / top * steps * height) for span in spans.values()]
    return [
        "".join(blocks[min(level - floor, steps) - 1] if level > floor else " " for level in levels)
        for floor in reversed(range(0, steps * height, steps))
    ]


def column(move: int, moves: int, width: int) -> int:
    """Which bar, from 0, stands for `move`, from 1, in a chart of at most `width` bars."""
    return (move * min(width, moves) - 1) // moves


def report(game: Game, review: Review, blocks: str | None) -> Iterator[str]:
    """The whole review, a paragraph at a time. The chart is drawn in `blocks`, if any."""
    state = "Game over" if game.over else "Unfinished"
    yield (
        f"{state} after {_count(game.moves)}. Score {game.score}, "
        f"largest tile {game.board.max_tile}.\n"
        f"Accuracy {review.accuracy:.1f}% (the solver's moves get 100, and random ones about 50)."
    )
    shown = review.mistakes[:_SHOWN]
    if blocks:
        yield "\n".join(_labelled_chart(review.values, shown, blocks))
    for rank, mistake in enumerate(shown, 1):
        yield "\n".join(_mistake(rank, mistake))
    if not shown:
        yield "The solver found no mistakes."
    if review.habit is not None:
        tally = (f"{_count(moves):>12}  {_NAMES[habit]}" for habit, moves in review.habits.items())
        yield "\n".join(["Habits in the whole game, costliest first", *tally])
        yield f"{verdict(review.habit)}\n{_ADVICE[review.habit]}"
    elif shown:
        yield verdict(None)


def _count(moves: int) -> str:
    return "1 move" if moves == 1 else f"{moves} moves"


def _labelled_chart(values: Sequence[float], marked: Sequence[Mistake], blocks: str) -> list[str]:
    rows = chart(values, _WIDTH, _HEIGHT, blocks)
    axis = ["-"] * len(rows[0])
    for rank, mistake in reversed(list(enumerate(marked, 1))):  # The worst gets a shared column.
        axis[column(mistake.move, len(values), _WIDTH)] = str(rank)
    labels = [f"{max(values):.0f}", *[""] * (_HEIGHT - 2), "0"]
    return [
        "The position's value (higher is safer)",
        *(f"{label:>6} |{row}".rstrip() for label, row in zip(labels, rows, strict=True)),
        f"{'':>6} +{''.join(axis)} move {len(values)}",
    ]


def _mistake(rank: int, mistake: Mistake) -> Iterator[str]:
    played, best = mistake.played.name.lower(), mistake.best.name.lower()
    yield (
        f"{rank}. Move {mistake.move}: {played} gave up {mistake.loss:.1%} of the value; "
        f"{best} was better."
    )
    if mistake.habit is not None:
        yield HABITS[mistake.habit]
    yield str(mistake.board)
