"""Where pickles from release 0.1 look for a review's classes."""

from ..coach.review import Mistake, Review

__all__ = ["Mistake", "Review"]
