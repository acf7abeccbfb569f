"""Picks the frontend: the full screen where that is possible and wanted, and else plain text."""

import sys

from ...session import Session
from ..i18n import _
from ..settings import screen_reader_is_on
from ..stderr import tell_notices, warn
from ..terminal import loop
from ..terminal.driver import UnusableTerminal
from ..terminal.screens.game import GameScreen
from ..terminal.screens.screen import Screen, Stack
from .files import is_closed_pipe


def full_screen(first: Screen, *, plain: bool = False) -> bool:
    """Show `first` until the player leaves it. If this is False, the caller prints instead."""
    if plain or screen_reader_is_on() or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    try:
        loop.run(first)
    except UnusableTerminal as reason:
        warn(_("playing in plain text: {reason}").format(reason=reason))
        return False
    return True


def play(session: Session, *, plain: bool = False, json: bool = False) -> int:
    """Play `session` and close it. Returns the exit status: 1 if some play was not saved."""
    try:
        if not full_screen(GameScreen(Stack(session)), plain=plain or json):
            from ..plain import game, json_lines  # They would delay the first frame by a sixth.

            (json_lines.JsonDialogue if json else game.GameDialogue)(session).run()
    except OSError as error:
        if not is_closed_pipe(error):
            raise
    finally:
        session.close()
        tell_notices(session)
    return int(session.unsaved)
