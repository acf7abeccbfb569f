"""Where pickles from release 0.1 look for `Habit`."""

from ..coach.habits import Habit

__all__ = ["Habit"]
