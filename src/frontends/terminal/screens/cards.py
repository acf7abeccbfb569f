"""What the game screen says beside the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....session import Session
from ...i18n import _, right_to_left
from ...i18n.text_width import width
from ...wording import directions
from ...wording import hint as hint_text
from ..render.palette import Palette
from ..render.scene import CARD_WIDTH, GAP, Card
from ..render.tiles import name_of
from .pace import Pace

if TYPE_CHECKING:
    from ....coach.coach import Hint

_FIGURE = len("99.7%")
_LEAST_RANGE = 0.1  # Of the bars of chances: a smaller one would make much of nothing.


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
    news = ""
    if session.set_record:
        news = _("New assisted record!") if session.assisted else _("New record!")
        rows.append((news, ""))
    tally = _("Top tile {tile}, moves {moves}.").format(tile=top, moves=f"{game.moves:,}")
    brief = [
        f"{title}. {tally} {news}",
        f"{title}. {news}",
        f"{title}. " + (news and _("New record!")),
        title,
    ]
    style = palette.gold if session.at_banner or news else palette.tile(4)
    return Card(title, rows, [line.strip() for line in brief], style, ("r", "v", "e", "u"))


def autoplay(pace: Pace) -> Card:
    """Says that the solver is playing, and how fast."""
    title = _("Autoplay")
    return Card(title, [(str(pace), "")], [f"{title}: {pace}", str(pace)], offers=("+", "p"))


def hint(advice: Hint | None) -> Card:
    """Names the best move, and gives each move's chance of the goal."""
    if advice is None or advice.best is None:
        return Card(_("Hint"), [(_("Thinking…"), "")], [_("Thinking…")])
    title = _("Hint: {direction}").format(direction=directions.name(advice.best))
    if not advice.chances:
        return Card(title, [], [title])
    remark, level = hint_text.remark(advice), hint_text.level(advice.level)
    brief = [
        " ".join(filter(None, (f"{title}.", remark, hint_text.chances(advice)))),
        f"{title}. {advice.goal}: {hint_text.percent(advice.chances[advice.best])}",
        title,
    ]
    return Card(title, [*_chances(advice), *[(remark, "")] * bool(remark), GAP, (level, "")], brief)


def _chances(advice: Hint) -> list[tuple[str, str]]:
    """The rows of a card that give each move's chance, as a bar and a figure.

    The bars begin a little below the worst move's chance, so that a few points of difference show.
    """
    most, least = max(advice.chances.values()), min(advice.chances.values())
    floor = max(0.0, most - max(_LEAST_RANGE, 1.5 * (most - least)))
    room = CARD_WIDTH - max(width(name_of(move)) for move in advice.chances) - _FIGURE - 2
    rows = [(_("Chance of {goal}").format(goal=advice.goal), "")]
    for move, chance in advice.chances.items():
        whole, half = divmod(round(2 * room * (chance - floor) / (most - floor or 1)), 2)
        figure = hint_text.percent(chance).rjust(_FIGURE)
        if right_to_left():
            rows.append((name_of(move), f"{figure} {'╺' * half + '━' * whole:>{room}}"))
        else:
            rows.append((name_of(move), f"{'━' * whole + '╸' * half:<{room}} {figure}"))
    return rows
