"""The store's notices, in the player's words."""

from __future__ import annotations

from ..save import notices
from ..save.notices import Notice, Trouble


def word(notice: Notice | str) -> str:
    """A sentence or two for the player. It may hold a path, which may hold any character."""
    match notice:
        case str():
            return notice
        case notices.NotSaving(reason=Trouble.NEWER | Trouble.OLD_SQLITE):
            return f"Not saving: {trouble(notice.reason)}."
        case notices.NotSaving():
            return (
                f"Not saving: {trouble(notice.reason)} ({notice.path}). "
                "Saving will catch up when it can."
            )
        case notices.SavingAgain():
            return "Saving works again, and has caught up."
        case notices.NotSaved():
            return f"The latest play was not saved: {trouble(notice.reason)}."
        case notices.Forked():
            return (
                f"Game {notice.old_id} was also played elsewhere, so it forked: "
                f"this is now game {notice.new_id}. Both are kept."
            )
        case notices.GameLost():
            return f"Game {notice.game_id} is damaged beyond repair. This is a new game."
    raise TypeError(f"there are no words for {notice!r}")


def trouble(reason: str) -> str:
    """`Session.not_saving`, for the player."""
    return str(reason)
