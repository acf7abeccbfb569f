"""One figure for the quality of a game's moves."""

from collections.abc import Sequence

from .judge import NOTICEABLE, Ruling


def accuracy(rulings: Sequence[Ruling]) -> float:
    """100 for the best move every time, about 50 for random moves, and near 0 for the worst."""
    at_stake = sum(max(*ruling.losses.values(), NOTICEABLE) for ruling in rulings)
    return max(0.0, 100 * (1 - sum(ruling.loss for ruling in rulings) / at_stake))
