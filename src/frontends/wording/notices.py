"""The store's notices, in the player's words."""

from __future__ import annotations

from ...save import notices
from ...save.notices import Notice, Trouble
from ..i18n import N_, _, ngettext

_TROUBLES: dict[str, str] = {
    Trouble.LOCKED: N_("another program has the saves locked"),
    Trouble.READ_ONLY: N_("the saves are read-only"),
    Trouble.FULL: N_("the disk is full"),
    Trouble.FAILING: N_("the disk is full or failing"),
    Trouble.NOT_A_FOLDER: N_("the folder for saves is a file"),
    Trouble.DAMAGED: N_("the saves are damaged"),
    Trouble.NEWER: N_("a newer release has taken over the saves"),
    Trouble.OLD_SQLITE: N_("this Python's SQLite is too old"),
}


def word(notice: Notice) -> str:
    """A sentence or two for the player. It may hold a path, which may hold any character."""
    facts = vars(notice)
    if "reason" in facts:
        facts = facts | {"reason": trouble(facts["reason"])}
    return _template(notice).format(**facts)


def trouble(reason: str) -> str:
    """`Session.not_saving`, for the player. The system's own words stay as they are."""
    return _(_TROUBLES[reason]) if reason in _TROUBLES else reason


def _template(notice: Notice) -> str:
    match notice:
        case notices.NotSaving(reason=Trouble.NEWER | Trouble.OLD_SQLITE):
            return _("Not saving: {reason}.")
        case notices.NotSaving():
            return _("Not saving: {reason} ({path}). Saving will catch up when it can.")
        case notices.SavingAgain():
            return _("Saving works again, and has caught up.")
        case notices.NotSaved():
            return _("The latest play was not saved: {reason}.")
        case notices.Forked():
            return _(
                "Game {old_id} was also played elsewhere, so it forked: "
                "this is now game {new_id}. Both are kept."
            )
        case notices.GameLost():
            return _("Game {game_id} is damaged beyond repair. This is a new game.")
        case notices.GameRescued():
            return ngettext(
                "Game {game_id} is damaged. Its first {moves:,} move goes on as a new game.",
                "Game {game_id} is damaged. Its first {moves:,} moves go on as a new game.",
                notice.moves,
            )
        case notices.StoreDamaged():
            fate = _("{path} is damaged, and will be set aside when you next play.")
            read = ngettext("{games:,} game was read.", "{games:,} games were read.", notice.games)
            return f"{fate} {read}"
        case notices.StoreRescued():
            fate = _("The saves were damaged, and are set aside whole in {aside}.")
            rescued = ngettext(
                "{games:,} game was rescued.", "{games:,} games were rescued.", notice.games
            )
            return f"{fate} {rescued}"
        case notices.StoreVanished():
            return _("The saves were deleted during play. This game and your best scores are kept.")
    raise TypeError(f"there are no words for {notice!r}")
