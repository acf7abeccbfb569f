"""A hint in words and as JSON, for `slide2048 hint` and for plain mode."""

from __future__ import annotations

from ..session import Hint
from . import directions
from .language import _, listed


def sentence(hint: Hint) -> str:
    """The best move, and how the others compare."""
    if hint.best is None:
        return _("No move: the game is over.")
    values = [f"{directions.name(move)} {value:.0f}" for move, value in hint.values.items()]
    text = _("Best move: {direction}. Values: {values}.")
    return text.format(direction=directions.name(hint.best), values=listed(values))


def fields(hint: Hint) -> dict[str, object]:
    """A hint as JSON has it."""
    return {
        "best": None if hint.best is None else directions.IN_JSON[hint.best],
        "values": {directions.IN_JSON[move]: value for move, value in hint.values.items()},
    }
