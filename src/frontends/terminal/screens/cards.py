"""What the game screen says beside the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ... import directions
from ...language import _
from ...writing import pad, width
from ..drawing import name_of
from ..scene import Card

if TYPE_CHECKING:
    from ....coach.hint import Hint
    from ....session import Session
    from ..pace import Pace
    from ..palette import Palette

_BAR = 6


def question(title: str, *paragraphs: str) -> Card:
    """Asks something that is answered with Y or N."""
    brief = [f"{title} {paragraphs[0]} Y/N", f"{title} Y/N"]
    return Card(title, [(paragraph, "") for paragraph in paragraphs], brief)


def new_game(session: Session) -> Card:
    """Asks before a game under way is put aside."""
    title = _("Start a new game?")
    if session.game_id is None or session.not_saving:
        return question(title, _("This one is not saved."))
    kept = _("This one is kept. To come back to it, use the stats screen, or run:")
    return question(title, kept, f"slide2048 resume {session.game_id}")


def assist() -> Card:
    """Asks before the first undo, hint or autoplay of a game."""
    cost = _("The game becomes assisted for good, and no longer counts towards your best score.")
    return question(_("Use assistance?"), cost)


def banner(session: Session, palette: Palette) -> Card:
    """Announces the win."""
    rows = [(_("You made {tile}.").format(tile=session.game.board.max_tile), "")]
    brief = [_("You win! Enter keeps going."), _("You win!")]
    return Card(_("You win!"), rows, brief, palette.gold, ("enter", "r"))


def end(session: Session, palette: Palette) -> Card:
    """Sums up a game that is over, and may have been won on its last move."""
    game, top = session.game, session.game.board.max_tile
    title = _("You win! Game over") if session.at_banner else _("Game over")
    rows = [(_("Top tile"), str(top))]
    record = ""
    if session.set_record:
        record = _("New assisted record!") if session.assisted else _("New record!")
        rows.append((record, ""))
    tally = _("Top tile {tile}, moves {moves}.").format(tile=top, moves=f"{game.moves:,}")
    brief = [
        f"{title}. {tally} {record}",
        f"{title}. {record}",
        f"{title}. {record and _('New record!')}",
        title,
    ]
    style = palette.gold if session.at_banner or record else palette.tile(4)
    return Card(title, rows, [line.strip() for line in brief], style, ("r", "v", "e", "u"))


def autoplay(pace: Pace) -> Card:
    """Says that the solver is playing, and how fast."""
    title = _("Autoplay")
    return Card(title, [(str(pace), "")], [f"{title}: {pace}", str(pace)], offers=("+", "p"))


def hint(advice: Hint | None) -> Card:
    """Names the best move, and how much of its value each other move gives up."""
    if advice is None or advice.best is None:
        return Card(_("Hint"), [(_("Thinking…"), "")], [_("Thinking…")])
    most = advice.values[advice.best]
    margin = max(width(name_of(direction)) for direction in advice.values) + 1
    rows, others = [], []
    for direction, value in advice.values.items():
        share = value / most if most > 0 else 1.0
        verdict = f"-{1 - share:.1%}".replace("-0.0%", _("as good"))
        if direction == advice.best:
            verdict = _("best")
        rows.append((pad(name_of(direction), margin) + "━" * round(_BAR * share), verdict))
        others.append(f"{directions.name(direction)} {verdict}")
    title = _("Hint: {direction}").format(direction=directions.name(advice.best))
    brief = [f"{title} ({', '.join(others[1:count])})" for count in range(len(others), 1, -1)]
    return Card(title, rows, [*brief, title])
