"""How a game went: which mistakes were made good, and what decided it."""

from collections.abc import Sequence
from typing import Literal

from .judge import Ruling

Cause = Literal["play", "luck"]

_MADE_GOOD = 0.75  # A mistake is recovered from once this share of what it gave up is back.
_SOUND = 0.9  # A position is sound while it has this share of the game's best chance.
_DECISIVE = 0.2  # Play decided a game if the moves since the last sound position cost this much.


def recoveries(rulings: Sequence[Ruling], largest_tile: int) -> list[bool]:
    """For each move, whether the player went on to make its goal or to win its chance back."""
    recovered, best_later = [], 0.0
    for rating in (ruling.rating for ruling in reversed(rulings)):
        enough = rating.after + _MADE_GOOD * (rating.before - rating.after)
        recovered.append(rating.goal <= largest_tile or best_later > enough)
        best_later = max(best_later, rating.before)
    return recovered[::-1]


def ending(
    rulings: Sequence[Ruling], recovered: Sequence[bool], largest_tile: int
) -> tuple[Cause | None, int | None]:
    """What decided a game that is over, and if play did, the index of the move that cost most.

    A game whose last move made its goal was not lost.
    """
    last_goal = [i for i, ruling in enumerate(rulings) if ruling.rating.goal > largest_tile]
    if not last_goal:
        return None, None
    peak = max(rulings[i].rating.before for i in last_goal)
    sound = max(i for i in last_goal if rulings[i].rating.before >= _SOUND * peak)
    lasting = [i for i in range(sound, len(rulings)) if not recovered[i]]
    if sum(rulings[i].cost for i in lasting) < _DECISIVE:
        return "luck", None
    return "play", max(lasting, key=lambda i: rulings[i].cost)
