"""The analysis board, for both frontends: its actions and its scene."""

from collections.abc import Callable

from ..coach.reasons import explain
from ..core.direction import Direction
from ..session.exploration import Exploration
from .actions import MOVE, REDO, UNDO, Effects
from .blocks import Block, Text
from .i18n import N_, _
from .scenes import Card, Scene
from .wording import directions, hint, reasons, review

_TRY = MOVE.called(MOVE.label, N_("Try a move."))


def effects(exploration: Exploration, say: Callable[[str], None]) -> Effects:
    """Try moves, and take them back. An action that changes nothing is answered through `say`."""

    def move(direction: Direction) -> None:
        if not exploration.move(direction):
            say(directions.blocked(direction))

    def step(steps: int) -> None:
        if not exploration.step(steps):
            say(_("Nothing to undo.") if steps < 0 else _("Nothing to redo."))

    return {_TRY: move, UNDO: lambda: step(-1), REDO: lambda: step(1)}


def scene(exploration: Exploration) -> Scene:
    """The board, what the last move did, and the chance of each next one."""
    outlook = exploration.outlook
    chances = _("No move: the game is over.")
    below: Block = Text(chances)
    if outlook:
        title = _("Next move: your chance of {goal}").format(goal=outlook.goal)
        chances, below = hint.chances(outlook), review.chances(outlook)._replace(title=title)
    return Scene(
        exploration.position.board,
        card=_card(exploration)._replace(brief=[chances]),
        below=[below],
        arrow=outlook.best if outlook else None,
        new_tile=exploration.position.new_tile,
    )


def _card(exploration: Exploration) -> Card:
    last, level = exploration.last_move, Text(hint.level(exploration.level))
    if last is None:
        opening = _("Try moves, choose the new tile, or change a cell. No game is touched.")
        return Card(_("Explore"), [Text(opening), level])
    grade = _(review.GRADES[last.grade])
    title = _("You tried {move}: {grade}").format(move=directions.name(last.played), grade=grade)
    if not last.accused:
        return Card(title, [level])
    return Card(title, reasons.explanation(last, explain(last.board, last.played, last.best)))
