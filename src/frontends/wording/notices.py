"""The store's notices, in the player's words."""

from __future__ import annotations

from collections.abc import Sequence

from ...save import notices
from ...save.notices import Notice, Trouble
from ..i18n import N_, _, listed, ngettext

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
    facts = notice._asdict()
    if "reason" in facts:
        facts = facts | {"reason": trouble(facts["reason"])}
    return _template(notice).format(**facts)


def damaged_games(ids: Sequence[int]) -> str:
    """A line that names the games that will not load, or nothing if there are none."""
    return _("Damaged games: {ids}").format(ids=listed(notices.spans(ids))) if ids else ""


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
        case notices.StoreDamaged(remains=(games, damaged)):
            fate = _("{path} is damaged, and will be set aside when you next play.")
            read = ngettext("{games:,} game was read.", "{games:,} games were read.", games)
            return f"{fate} {read.format(games=games)} {damaged_games(damaged)}".rstrip()
        case notices.StoreRescued(remains=(games, damaged)):
            fate = _("The saves were damaged, and are set aside whole in {aside}.")
            rescued = ngettext(
                "{games:,} game was rescued.", "{games:,} games were rescued.", games
            )
            return f"{fate} {rescued.format(games=games)} {damaged_games(damaged)}".rstrip()
        case notices.StoreVanished():
            return _("The saves were deleted during play. This game and your best scores are kept.")
        case notices.LogCut():
            return _("The latest moves are lost: the log of {path} is cut short or damaged.")
        case notices.LogSetAside():
            return _("A log that does not match the saves is set aside in {aside}.")
    raise TypeError(f"there are no words for {notice!r}")
