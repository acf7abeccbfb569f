"""The full-screen game. Importing this package is safe where there is no curses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .errors import Unusable

if TYPE_CHECKING:
    from ...core.game import Game
    from ...session import Session

__all__ = ["Unusable", "play", "replay"]


def play(session: Session) -> None:
    """Play until the player quits. Raises Unusable, with the screen untouched, if it cannot.

    The terminal is put back however this ends. Ctrl-C then raises KeyboardInterrupt, and any
    other fatal signal or a closed terminal raises SystemExit with 128 plus the signal's number.
    """
    from .display import open_display
    from .loop import run
    from .screens.game import GameScreen

    with open_display() as display:
        run(display, GameScreen(session, display.note))


def replay(session: Session, game: Game, title: str) -> Game | None:
    """Step through `game`, and return the position the player chose to play on from, if any.

    Raises as `play` does.
    """
    from .display import open_display
    from .loop import run
    from .screens.replay import ReplayScreen

    chosen: list[Game] = []
    with open_display() as display:
        run(display, ReplayScreen(session, game, title, chosen.append))
    return chosen[0] if chosen else None
