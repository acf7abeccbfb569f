"""What the game screen says beside the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....core.direction import Direction
from ....session import Session
from ...actions import AUTOPLAY, MORE_LESS, NEW_GAME, NEXT, PRACTICE, cap
from ...blocks import Bar, Table, Text
from ...i18n import N_, _, ngettext
from ...scenes import Card
from ...wording import directions
from ...wording import hint as hint_text
from ...wording.help import aim
from ..pace import Pace

if TYPE_CHECKING:
    from ....coach.coach import Hint

KEEP_GOING = NEXT.called(N_("keep going"), N_("After a win, keep going. At the end, review."))
STOP = AUTOPLAY.called(N_("stop"))


def welcome() -> Card:
    """Tells a newcomer what to do."""
    how = _("Slide the tiles with the arrow keys.")
    brief = [f"{how} {aim()}", aim(), _("Merge tiles to make 2048.")]
    return Card(_("How to play"), [Text(how), Text(aim())], brief)


def practice_due(count: int) -> Card:
    """Says that there are mistakes to try again."""
    text = ngettext(
        "{n} of your mistakes is due for practice.",
        "{n} of your mistakes are due for practice.",
        count,
    ).format(n=count)
    press = _("Press {key} to practise.").format(key=cap("g"))
    return Card(_("Practice"), [Text(text)], [f"{text} {press}", press], offers=[PRACTICE])


def win(session: Session, *, can_restart: bool) -> Card:
    """Announces the win."""
    made = Text(_("You made {tile}.").format(tile=session.game.board.max_tile))
    brief = [_("You win! Enter keeps going."), _("You win!")]
    offers = [KEEP_GOING, NEW_GAME] if can_restart else [KEEP_GOING]
    return Card(_("You win!"), [made], brief, "gold", offers)


def end(session: Session, *, can_review: bool) -> Card:
    """Sums up a game that is over, and may have been won on its last move."""
    title = _("You win! Game over") if session.at_banner else _("Game over")
    top = Table([(_("Top tile"), str(session.game.board.max_tile))], "*>")
    record = _("New assisted record!") if session.assisted else _("New record!")
    news = record if session.set_record else ""
    offer = _("Press Enter to see what decided the game.") if can_review else ""
    brief = [f"{title}. {news} {offer}", f"{title}. {news}", title]
    blocks = top, Text(news), Text(offer, "strong")
    return Card(title, blocks, brief, "gold" if session.at_banner or news else "alert")


def autoplay(pace: Pace) -> Card:
    """Says that the solver is playing, and how fast."""
    title = _("Autoplay")
    return Card(title, [Text(str(pace))], [f"{title}: {pace}", str(pace)], offers=[MORE_LESS, STOP])


def hint(advice: Hint, best: Direction) -> Card:
    """Names the best move, and gives each move's chance of the goal."""
    title = _("Hint: {direction}").format(direction=directions.name(best))
    if not advice.chances:
        return Card(title)
    rows = [
        (directions.with_arrow(move), hint_text.percent(chance), Bar(chance))
        for move, chance in advice.chances.items()
    ]
    chances = Table(rows, "<><", _("Chance of {goal}").format(goal=advice.goal), spare=(2,))
    remark = hint_text.remark(advice)
    brief = [
        f"{title}. {remark} {hint_text.chances(advice)}",
        f"{title}. {advice.goal}: {hint_text.percent(advice.chances[best])}",
        title,
    ]
    return Card(title, [chances, Text(remark), Text(hint_text.level(advice.level))], brief)
