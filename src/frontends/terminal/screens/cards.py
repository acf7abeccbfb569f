"""What the game screen says beside the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..drawing import name_of
from ..scene import Card

if TYPE_CHECKING:
    from ....session import Hint, Session
    from ..pace import Pace
    from ..palette import Palette

_BLANK = ("", "")
_BAR = 6


def question(session: Session, palette: Palette) -> Card:
    """Asks before a game under way is put aside."""
    kept = session.game_id is not None and not session.not_saving
    fate = ["This one is kept. To", "come back to it, run", f"slide2048 resume {session.game_id}"]
    rows = [(line, "") for line in (fate if kept else ["This one is not saved."])]
    rows += [_BLANK, ("New game", "Y"), ("Keep playing", "N")]
    return Card("Start a new game?", rows, ["Start a new game? Y/N"], palette.tile(4))


def banner(session: Session, palette: Palette) -> Card:
    """Announces the win."""
    rows = [(f"You made {session.game.board.max_tile}.", ""), _BLANK]
    rows += [("Keep going", "Enter"), ("New game", "R")]
    return Card("You win!", rows, ["You win! Enter keeps going."], palette.gold)


def end(session: Session, palette: Palette) -> Card:
    """Sums up a game that is over, and may have been won on its last move."""
    game, top = session.game, session.game.board.max_tile
    title = "You win! Game over" if session.at_banner else "Game over"
    rows = [("Top tile", str(top))]
    record = ""
    if session.set_record:
        record = "New assisted record!" if session.assisted else "New record!"
        rows.append((record, ""))
    rows += [_BLANK, ("New game", "R"), ("Review", "V"), ("Replay", "E"), ("Undo", "U")]
    brief = [
        f"{title}. Top tile {top}, moves {game.moves:,}. {record}",
        f"{title}. Top tile {top}. {record}",
        f"{title}. {record}",
        f"{title}. {record and 'New record!'}",
        title,
    ]
    style = palette.gold if session.at_banner or record else palette.tile(4)
    return Card(title, rows, [line.strip() for line in brief], style)


def autoplay(pace: Pace) -> Card:
    """Says that the solver is playing, and how fast."""
    rows = [("Speed", str(pace)), _BLANK, ("Faster, slower", "+ -"), ("Stop", "P")]
    return Card("Autoplay", rows, [f"Autoplay, {pace}"])


def hint(advice: Hint | None) -> Card:
    """Names the best move, and how much of its value each other move gives up."""
    if advice is None or advice.best is None:
        return Card("Hint", [("Thinking…", "")], ["Thinking…"])
    most = advice.values[advice.best]
    rows, others = [], []
    for direction, value in advice.values.items():
        name, share = direction.name.lower(), value / most if most > 0 else 1.0
        verdict = f"-{1 - share:.1%}".replace("-0.0%", "as good")
        if direction == advice.best:
            verdict = "best"
        rows.append((f"{name_of(direction):<8}{'━' * round(_BAR * share)}", verdict))
        others.append(f"{name} {verdict}")
    title = f"Hint: {advice.best.name.lower()}"
    brief = [f"{title} ({', '.join(others[1:count])})" for count in range(len(others), 1, -1)]
    return Card(title, rows, [*brief, title])
