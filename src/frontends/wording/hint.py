"""A hint in words and as JSON, for every frontend."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..i18n import _, listed
from . import directions

if TYPE_CHECKING:
    from ...coach.hint import Hint

_WIN = 2048


def percent(chance: float) -> str:
    """A chance as it is shown. Only a certain one reads 0% or 100%."""
    if chance in (0, 1) or 0.01 <= chance <= 0.99:
        return f"{chance:.0%}"
    return f"{min(max(chance, 0.001), 0.999):.1%}"


def remark(hint: Hint) -> str:
    """What is worth saying beside the figures, or else nothing."""
    if hint.makes_goal:
        text = _("It wins the game.") if hint.goal == _WIN else _("It makes {goal}.")
        return text.format(goal=hint.goal)
    return _("Every move is safe.") if hint.safe else ""


def chances(hint: Hint) -> str:
    """Each move's chance of the goal, best first."""
    each = (f"{directions.name(move)} {percent(chance)}" for move, chance in hint.chances.items())
    return _("Chance of {goal}: {chances}.").format(goal=hint.goal, chances=listed(each))


def sentence(hint: Hint, gap: str = " ") -> str:
    """The best move, and after a `gap`, how the others compare."""
    if hint.best is None:
        return _("No move: the game is over.")
    best = _("Best move: {direction}.").format(direction=directions.name(hint.best))
    return f"{best} {remark(hint)}".rstrip() + gap + chances(hint)


def fields(hint: Hint) -> dict[str, object]:
    """A hint as JSON has it."""
    return {
        "best": None if hint.best is None else directions.IN_JSON[hint.best],
        "values": {directions.IN_JSON[move]: value for move, value in hint.values.items()},
        "goal": hint.goal,
        "chances": {directions.IN_JSON[move]: chance for move, chance in hint.chances.items()},
    }
