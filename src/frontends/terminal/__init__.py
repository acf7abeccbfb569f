"""The full-screen game. Importing this package is safe where there is no curses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .errors import Unusable

if TYPE_CHECKING:
    from collections.abc import Callable

    from ...coach.practice import Practice
    from ...core.game import Game
    from ...session import Session
    from ..bot_thread import WatchedBot
    from ..wording.rules import Section

__all__ = ["Unusable", "keys_section", "play", "practice", "replay", "watch"]


def play(session: Session) -> None:
    """Play until the player quits. Raises Unusable, with the screen untouched, if it cannot.

    The terminal is put back however this ends. Ctrl-C then raises KeyboardInterrupt, and any
    other fatal signal or a closed terminal raises SystemExit with 128 plus the signal's number.
    """
    from .driver.display import open_display
    from .loop import run
    from .screens.game import GameScreen
    from .screens.screen import Stack

    with open_display() as display:
        stack = Stack(session)
        stack.push(GameScreen(stack, display.note))
        run(display, stack)


def replay(session: Session, game: Game, title: str) -> Game | None:
    """Step through `game`, and return the position the player chose to play on from, if any.

    Raises as `play` does.
    """
    from .driver.display import open_display
    from .loop import run
    from .screens.replay import ReplayScreen
    from .screens.screen import Stack

    chosen: list[Game] = []
    stack = Stack(session)

    def choose(position: Game) -> None:
        chosen.append(position)
        stack.quit()

    with open_display() as display:
        stack.push(ReplayScreen(stack, game, title, choose))
        run(display, stack)
    return chosen[0] if chosen else None


def practice(session: Session, sitting: Practice) -> None:
    """Set the drills of `sitting`, if any, until the player leaves. Raises as `play` does."""
    from .driver.display import open_display
    from .loop import run
    from .screens.practice import PracticeScreen
    from .screens.screen import Stack

    if sitting.drill:
        with open_display() as display:
            stack = Stack(session)
            stack.push(PracticeScreen(stack, sitting, sitting.drill))
            run(display, stack)


def watch(bot: WatchedBot, game: Game, new_game: Callable[[], Game]) -> None:
    """Show `bot` playing `game`, and then any others that the viewer asks for.

    Raises as `play` does, and InputError if the bot failed in the last game.
    """
    from ...session import Session
    from .driver.display import open_display
    from .loop import run
    from .screens.screen import Stack
    from .screens.watch import WatchScreen

    with Session(save=False) as session, bot.held_back(), open_display() as display:
        stack = Stack(session)
        stack.push(screen := WatchScreen(stack, bot, game, new_game))
        run(display, stack)
    if screen.fault:
        raise screen.fault


def keys_section() -> Section:
    """The game's keys, as its help lists them. This needs no terminal."""
    from ...session import Session
    from .screens import game, help
    from .screens.screen import Stack

    return help.keys_section(game.GameScreen(Stack(Session(save=False))), unicode=False)
