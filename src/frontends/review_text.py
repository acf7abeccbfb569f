"""A review in words and a chart, for every frontend."""

from __future__ import annotations

from collections.abc import Sequence
from math import log

from ..solver.habits import Habit
from ..solver.solver import LONGEST

BLOCKS = "▁▂▃▄▅▆▇█"

HABITS = {
    Habit.LEFT_CORNER: "This pulled the largest tile out of its corner.",
    Habit.GREEDY_MERGE: "This took a merge that broke the order of the big tiles.",
    Habit.WALLED_IN: "This let a small tile get walled in by much larger ones.",
    Habit.CROWDED_BOARD: "This was a mistake on a nearly full board.",
}
"""What to say of a mistake that shows each habit."""

_VERDICTS = {
    Habit.LEFT_CORNER: "What cost most: pulling the largest tile out of its corner.",
    Habit.GREEDY_MERGE: "What cost most: taking merges that broke the order of the big tiles.",
    Habit.WALLED_IN: "What cost most: letting small tiles get walled in by much larger ones.",
    Habit.CROWDED_BOARD: "What cost most: mistakes on a nearly full board.",
    None: "No habit stands out in this game.",
}


def verdict(habit: Habit | None) -> str:
    """The closing sentence, for the habit that cost most."""
    return _VERDICTS[habit]


def sparkline(values: Sequence[float], width: int) -> str:
    """The values in one row of at most `width` blocks."""
    count = min(width, len(values))
    spans = (
        values[i * len(values) // count : (i + 1) * len(values) // count] for i in range(count)
    )
    return "".join(BLOCKS[min(7, int(8 * log(min(span), LONGEST)))] for span in spans)
