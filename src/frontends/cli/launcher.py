"""Picks the frontend for a session. No other shared module imports one."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

from ...session import Session
from ..i18n import _
from ..messages import warn
from ..wording import notices

if TYPE_CHECKING:
    from ...coach.practice import Practice


def screen_reader_is_on() -> bool:
    """Whether the environment asks every command for text that reads well aloud."""
    return os.environ.get("SLIDE2048_SCREEN_READER") == "1"


def run_session(
    session: Session, *, plain: bool = False, json: bool = False, screen_reader: bool = False
) -> None:
    """Play `session` full screen if that is possible and nothing else is asked for; close it."""
    screen_reader |= screen_reader_is_on()
    try:
        if json:
            from ..plain import json_lines

            json_lines.play(session)
        elif plain or screen_reader or not _full_screen(session):
            from ..plain import text

            text.play(session, screen_reader=screen_reader)
    finally:
        session.close()
        for notice in session.take_notices():
            warn(notices.word(notice))


def run_practice(session: Session, practice: Practice, *, plain: bool) -> None:
    """Set the drills, on the full screen if that is possible and wanted."""
    screen_reader = screen_reader_is_on()
    if plain or screen_reader or not _full_screen(session, practice):
        from ..plain.practice import practise

        practise(session, practice, screen_reader=screen_reader)


def _full_screen(session: Session, practice: Practice | None = None) -> bool:
    """Play or practise on the full screen, or return False if that cannot be done."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    from .. import terminal

    try:
        if practice is None:
            terminal.play(session)
        else:
            terminal.practice(session, practice)
    except terminal.Unusable as reason:
        warn(_("playing in plain text: {reason}").format(reason=reason))
        return False
    return True
