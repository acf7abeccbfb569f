"""A review in words and a chart, for every frontend."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from statistics import fmean

from ..coach.habits import Habit
from ..coach.review import Mistake, Review
from ..core.game import Game
from . import directions
from .language import N_, _, ngettext
from .writing import has_right_to_left

BLOCKS = "▁▂▃▄▅▆▇█"
ASCII_BLOCKS = "__..::##"

HABITS = {
    Habit.LEFT_CORNER: N_("This pulled the largest tile out of its corner."),
    Habit.GREEDY_MERGE: N_("This took a merge that broke the order of the big tiles."),
    Habit.WALLED_IN: N_("This let a small tile get walled in by much larger ones."),
    Habit.CROWDED_BOARD: N_("This was a mistake on a nearly full board."),
}
"""What to say of a mistake that shows each habit, through `_`."""

_NAMES = {
    Habit.LEFT_CORNER: N_("pulling the largest tile out of its corner"),
    Habit.GREEDY_MERGE: N_("taking merges that break the order of the big tiles"),
    Habit.WALLED_IN: N_("letting small tiles get walled in by larger ones"),
    Habit.CROWDED_BOARD: N_("making mistakes on a nearly full board"),
}
_ADVICE = {
    Habit.LEFT_CORNER: N_("Lean on the two directions that push it into the corner."),
    Habit.GREEDY_MERGE: N_("A merge can wait: keep each big tile beside the next larger one."),
    Habit.WALLED_IN: N_("Leave each small tile a neighbour that it can grow into."),
    Habit.CROWDED_BOARD: N_(
        "With three cells free or fewer, check where the next tile could land."
    ),
}
_WIDTH, _HEIGHT = 60, 5
_SHOWN = 3


def verdict(habit: Habit | None) -> str:
    """The closing sentence, for the habit that cost most."""
    if habit is None:
        return _("No habit stands out in this game.")
    return _("The habit that cost most: {habit}.").format(habit=_(_NAMES[habit]))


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
    if game.over:
        state = ngettext("Game over after {n} move.", "Game over after {n} moves.", game.moves)
    else:
        state = ngettext("Unfinished after {n} move.", "Unfinished after {n} moves.", game.moves)
    result = _("Score {score}, largest tile {tile}.")
    accuracy = _("Accuracy {percent}% (the solver's moves get 100, and random ones about 50).")
    yield (
        f"{state.format(n=game.moves)} {result.format(score=game.score, tile=game.board.max_tile)}"
        f"\n{accuracy.format(percent=f'{review.accuracy:.1f}')}"
    )
    shown = review.mistakes[:_SHOWN]
    if blocks:
        yield "\n".join(_labelled_chart(review.values, shown, blocks))
    for rank, mistake in enumerate(shown, 1):
        yield "\n".join(_mistake(rank, mistake))
    if not shown:
        yield _("The solver found no mistakes.")
    if review.habit is not None:
        tally = (f"{_count(n):>12}  {_(_NAMES[habit])}" for habit, n in review.habits.items())
        yield "\n".join([_("Habits in the whole game, costliest first"), *tally])
        yield f"{verdict(review.habit)}\n{_(_ADVICE[review.habit])}"
    elif shown:
        yield verdict(None)


def _count(moves: int) -> str:
    return ngettext("{n} move", "{n} moves", moves).format(n=moves)


def _labelled_chart(values: Sequence[float], marked: Sequence[Mistake], blocks: str) -> list[str]:
    rows = chart(values, _WIDTH, _HEIGHT, blocks)
    axis = ["-"] * len(rows[0])
    for rank, mistake in reversed(list(enumerate(marked, 1))):  # The worst gets a shared column.
        axis[column(mistake.move, len(values), _WIDTH)] = str(rank)
    labels = [f"{max(values):.0f}", *[""] * (_HEIGHT - 2), "0"]
    end = _("move {n}").format(n=len(values))
    gap = "  " if has_right_to_left(end) else " "  # A column of its own cannot mirror the axis.
    return [
        _("The position's value (higher is safer)"),
        *(f"{label:>6} |{row}".rstrip() for label, row in zip(labels, rows, strict=True)),
        f"{'':>6} +{''.join(axis)}{gap}{end}",
    ]


def _mistake(rank: int, mistake: Mistake) -> Iterator[str]:
    text = _("Move {n}: {played} gave up {loss} of the value; {best} was better.")
    played, best = directions.name(mistake.played), directions.name(mistake.best)
    yield f"{rank}. " + text.format(
        n=mistake.move, played=played, loss=f"{mistake.loss:.1%}", best=best
    )
    if mistake.habit is not None:
        yield _(HABITS[mistake.habit])
    yield str(mistake.board)
