"""What the store's notebook keeps of a review."""

import time

from ..save.store.reviews import Drill, Notebook, ReviewSummary
from .review import Review


def drills_of(review: Review, game_id: int) -> list[Drill]:
    """The highlights to set again. An inaccuracy is too fine a point, unless it lost the game."""
    return [
        Drill(game_id, each.move, each.board, each.played, each.best, each.loss, each.habit)
        for each in review.highlights
        if each is review.turning_point or review.ratings[each.move - 1].grade != "inaccuracy"
    ]


def file_review(notebook: Notebook, game_id: int, review: Review) -> None:
    """Keep a game's summary and drills. Raises StoreError, or InputError if the game is gone."""
    habits = {str(habit): moves for habit, moves in review.habits.items()}
    summary = ReviewSummary(game_id, len(review.values), review.accuracy, habits, int(time.time()))
    notebook.add_review(summary, drills_of(review, game_id))
