"""A hint in words and as JSON, and the level that it is for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...coach.level import HIGHEST, Level
from ...core.game import WIN
from ..i18n import N_, _, listed
from . import directions

if TYPE_CHECKING:
    from ...coach.coach import Hint
    from ...coach.rating import Rating
    from ...core.direction import Direction

# Translators: these say whose chances are shown.
_LEVELS = {
    "given": N_("For a usual score of {score} (as you set it)"),
    "games": N_("For your usual score of {score}"),
    "moves": N_("For a usual score of {score} (from your moves)"),
    "board": N_("For a usual score of {score} (a guess)"),
}


def percent(chance: float) -> str:
    """A chance as it is shown. Only a certain one reads 0% or 100%."""
    if chance in (0, 1) or 0.01 <= chance <= 0.99:
        return f"{chance:.0%}"
    # Far beyond a player's level all chances are tiny, and moves must still be told apart.
    places = 1 if chance >= 0.001 else 2 if chance >= 0.0001 else 3
    return f"{min(max(chance, 0.00001), 0.999):.{places}%}"


def level(used: Level) -> str:
    """The level that chances are for, and where it came from."""
    if used.score == HIGHEST:
        return _("The solver's own level")
    return _(_LEVELS[used.source]).format(score=f"{used.score:,}")


def remark(hint: Hint) -> str:
    """What is worth saying beside the figures, or else nothing."""
    if hint.makes_goal:
        text = _("It wins the game.") if hint.goal == WIN else _("It makes {goal}.")
        return text.format(goal=hint.goal)
    return _("No move here is a mistake.") if hint.safe else ""


def chances(rated: Hint | Rating) -> str:
    """Each move's chance of the goal, best first."""
    each = (f"{directions.name(move)} {percent(chance)}" for move, chance in rated.chances.items())
    return _("Chance of {goal}: {chances}.").format(goal=rated.goal, chances=listed(each))


def sentence(hint: Hint, gap: str = " ") -> str:
    """The best move, and after a `gap`, how the others compare."""
    if hint.best is None:
        return _("No move: the game is over.")
    best = _("Best move: {direction}.").format(direction=directions.name(hint.best))
    figures = [chances(hint), f"{level(hint.level)}."] if hint.chances else []
    return gap.join([f"{best} {remark(hint)}".rstrip(), *figures])


def fields(hint: Hint, values: dict[Direction, float]) -> dict[str, object]:
    """A hint as JSON has it, with the solver's `values` of the moves."""
    name = directions.IN_JSON
    return {
        "best": None if hint.best is None else name[hint.best],
        "values": {name[move]: values[move] for move in sorted(values, key=lambda m: -values[m])},
        "goal": hint.goal,
        "chances": {name[move]: chance for move, chance in hint.chances.items()},
        "level": hint.level.score,
        "level_source": hint.level.source,
    }
