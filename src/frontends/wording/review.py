"""A review in words and a chart, for every frontend."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil

from ...coach.habits import Habit
from ...coach.judge import Grade
from ...coach.review import Mistake, Review
from ...core.game import Game
from ..i18n import N_, _, ngettext
from ..i18n.bidi_text import has_right_to_left
from . import board, directions
from .hint import percent

BLOCKS = "▁▂▃▄▅▆▇█"
ASCII_BLOCKS = "__..::##"

HABITS = {
    Habit.LEFT_CORNER: N_("This pulled the largest tile out of its corner."),
    Habit.GREEDY_MERGE: N_("This took a merge that broke the order of the big tiles."),
    Habit.WALLED_IN: N_("This let a small tile get walled in by much larger ones."),
    Habit.CROWDED_BOARD: N_("This was a mistake on a nearly full board."),
    Habit.HURRY: N_("This was played in a hurry, on a nearly full board."),
}
"""What to say of a mistake that shows each habit, through `_`."""

GRADES: dict[Grade, str] = {
    "best": N_("Best move"),
    "good": N_("Good move"),
    "inaccuracy": N_("Inaccuracy"),
    "mistake": N_("Mistake"),
    "blunder": N_("Blunder"),
}
"""The word for each `Rating.grade`, through `_`."""

_NAMES = {
    Habit.LEFT_CORNER: N_("pulling the largest tile out of its corner"),
    Habit.GREEDY_MERGE: N_("taking merges that cost more than they gain"),
    Habit.WALLED_IN: N_("letting small tiles get walled in by larger ones"),
    Habit.CROWDED_BOARD: N_("making mistakes on a nearly full board"),
    Habit.HURRY: N_("hurrying on a nearly full board"),
}
_ADVICE = {
    Habit.LEFT_CORNER: N_("Lean on the two directions that push it into the corner."),
    Habit.GREEDY_MERGE: N_("A merge can wait: keep each big tile beside the next larger one."),
    Habit.WALLED_IN: N_("Leave each small tile a neighbour that it can grow into."),
    Habit.CROWDED_BOARD: N_(
        "With three cells free or fewer, check where the next tile could land."
    ),
    Habit.HURRY: N_("With three cells free or fewer, stop and look before you move."),
}
_WIDTH, _HEIGHT = 60, 5
_SHOWN = 3


def verdict(habit: Habit | None) -> str:
    """The closing sentence, for the habit that cost most."""
    if habit is None:
        return _("No habit stands out in this game.")
    return _("The habit that cost most: {habit}.").format(habit=_(_NAMES[habit]))


def advice(review: Review) -> str:
    """The one piece of advice, or nothing if no habit stands out."""
    return _(_ADVICE[review.habit]) if review.habit else ""


def habit_counts(review: Review) -> list[tuple[str, str]]:
    """For each habit that is named, costliest first, its number of moves and its name."""
    return [(_count(moves), _(_NAMES[habit])) for habit, moves in review.habits.items()]


def cause(review: Review) -> str:
    """Whether luck or play lost the game, or nothing if it is not lost."""
    if review.decided_by == "luck":
        return _("Luck decided this game: no lasting mistake explains the loss.")
    return _("Play decided this game, not luck.") if review.decided_by else ""


def heading(review: Review, mistake: Mistake) -> str:
    """What part one of the `highlights` had in the game."""
    if mistake == review.turning_point:
        return _("The turning point")
    return _("You got away with this") if mistake.recovered else _("This was not made good")


def damage(review: Review, mistake: Mistake) -> str:
    """What a mistake did to the chance of the goal."""
    rating = review.ratings[mistake.move - 1]
    text = _("Move {n}: {played} cut the chance of {goal} from {before} to {after}.")
    return text.format(
        n=mistake.move,
        played=directions.name(mistake.played),
        goal=rating.goal,
        before=percent(rating.before),
        after=percent(rating.after),
    )


def chart(chances: Sequence[float], width: int, height: int, blocks: str = BLOCKS) -> list[str]:
    """Rows of bars, top row first. Each shows the lowest of its span: a mean would hide a fall."""
    spans = defaultdict(list)
    for move, chance in enumerate(chances, 1):
        spans[column(move, len(chances), width)].append(chance)
    steps = len(blocks)
    levels = [max(1, ceil(min(span) * steps * height)) for span in spans.values()]
    return [
        "".join(blocks[min(level - floor, steps) - 1] if level > floor else " " for level in levels)
        for floor in reversed(range(0, steps * height, steps))
    ]


def column(move: int, moves: int, width: int) -> int:
    """Which bar, from 0, stands for `move`, from 1, in a chart of at most `width` bars."""
    return (move * min(width, moves) - 1) // moves


def report(game: Game, review: Review, blocks: str | None) -> Iterator[str]:
    """The whole review, a paragraph at a time. With no `blocks` for a chart, it is for the ear."""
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
    shown = _shown(review)
    if blocks:
        left = [rating.after for rating in review.ratings]  # So that a blunder shows as a dip.
        yield "\n".join(_labelled_chart(left, shown, blocks))
    for rank, mistake in enumerate(shown, 1):
        yield "\n".join(_mistake(review, rank, mistake, read_aloud=blocks is None))
    if not shown:
        yield _("No move put the game at risk.")
    if review.habits:
        tally = (f"{count:>12}  {name}" for count, name in habit_counts(review))
        yield "\n".join([_("Habits that you show more than good play does"), *tally])
    closing = (
        cause(review),
        verdict(review.habit) if shown or review.habit else "",
        advice(review),
    )
    if any(closing):
        yield "\n".join(filter(None, closing))


def _shown(review: Review) -> list[Mistake]:
    """After a turning point comes what the player got away with, and not the rest of the fall."""
    shown = list(review.highlights)
    if review.turning_point:
        shown[1:] = sorted(shown[1:], key=lambda mistake: not mistake.recovered)
    return shown[:_SHOWN]


def _count(moves: int) -> str:
    return ngettext("{n} move", "{n} moves", moves).format(n=moves)


def _labelled_chart(chances: Sequence[float], marked: Sequence[Mistake], blocks: str) -> list[str]:
    rows = chart(chances, _WIDTH, _HEIGHT, blocks)
    axis = ["-"] * len(rows[0])
    for rank, mistake in reversed(list(enumerate(marked, 1))):  # The worst gets a shared column.
        axis[column(mistake.move, len(chances), _WIDTH)] = str(rank)
    labels = ["100%", *[""] * (_HEIGHT - 2), "0%"]
    end = _("move {n}").format(n=len(chances))
    gap = "  " if has_right_to_left(end) else " "  # A column of its own cannot mirror the axis.
    return [
        _("The solver's chance of your next goal"),
        *(f"{label:>6} |{row}".rstrip() for label, row in zip(labels, rows, strict=True)),
        f"{'':>6} +{''.join(axis)}{gap}{end}",
    ]


def _mistake(review: Review, rank: int, mistake: Mistake, *, read_aloud: bool) -> Iterator[str]:
    yield f"{rank}. {heading(review, mistake)}"
    yield damage(review, mistake)
    if mistake.habit is not None:
        yield _(HABITS[mistake.habit])
    yield _("Best move: {direction}.").format(direction=directions.name(mistake.best))
    yield board.picture(mistake.board, read_aloud=read_aloud)
