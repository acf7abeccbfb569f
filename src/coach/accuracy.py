"""One figure for the quality of a game's moves."""

from collections.abc import Sequence
from itertools import pairwise
from math import log

from .judge import NOTICEABLE, Ruling
from .norms import ACCURACIES


def share_lost(rulings: Sequence[Ruling]) -> float:
    """What the moves gave up, as a share of what the worst moves would have."""
    # Without a floor, an opening would be judged by differences that mean nothing.
    at_stake = sum(max(*ruling.losses.values(), NOTICEABLE) for ruling in rulings)
    return min(sum(ruling.loss for ruling in rulings) / at_stake, 1)


def accuracy(share: float) -> float:
    """100 for no loss, 50 for random moves, and 5 more for each doubling of a player's score.

    A score grows as the share lost shrinks towards 0, so the curve runs between the measured points
    by the share's logarithm.
    """
    for (more, lower), (less, higher) in pairwise(((1, 0), *ACCURACIES)):
        if share >= less:
            return lower + (higher - lower) * log(share / more) / log(less / more)
    least, highest = ACCURACIES[-1]
    return 100 - (100 - highest) * share / least
