"""Practice in words, for every frontend."""

from __future__ import annotations

from ...coach.practice import Answer, Practice
from ..i18n import _
from . import directions
from .hint import percent
from .review import HABITS


def question() -> str:
    """What the player is asked. Naming the move that was played would give half of it away."""
    return _("You went wrong here. Find the better move.")


def outcome(answer: Answer) -> str:
    """Whether the try was right, and which move is best."""
    tried, best = directions.name(answer.tried), directions.name(answer.rating.best)
    if answer.tried == answer.rating.best:
        text = _("Yes: {best} is best.")
    elif answer.right:
        text = _("Yes: {tried} is nearly as good as {best}.")
    else:
        text = _("No: {best} is better than {tried}. This one will come back.")
    return text.format(tried=tried, best=best)


def why(answer: Answer) -> str:
    """What a wrong try does, or after a right one, what the move in the game did."""
    move = answer.drill.played if answer.right else answer.tried
    if answer.right:
        text = _("In the game, {move} cut the chance of {goal} from {before} to {after}.")
    else:
        text = _("Moving {move} cuts the chance of {goal} from {before} to {after}.")
    text = text.format(
        move=directions.name(move),
        goal=answer.hint.goal,
        before=percent(answer.rating.before),
        after=percent(answer.hint.chances[move]),
    )
    return f"{text} {_(HABITS[answer.habit])}" if answer.habit else text


def summary(practice: Practice) -> str:
    """The close of a sitting, or why there was none."""
    if not practice.total:
        return _("There is nothing to practise now. Play a game, and come back.")
    right, tried = practice.score
    return _("Right at the first try: {right} of {tried}.").format(right=right, tried=tried)
