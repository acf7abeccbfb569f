"""Practice: the player's own mistakes, set again."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...i18n import _
from ...wording import directions
from ...wording import practice as practice_text
from ..bindings import Key, each_way
from ..render.animation import at_rest
from ..render.footer import Message
from ..render.scene import Card, Scene, draw_scene
from ..render.tiles import point
from . import cards
from .help import help_key
from .play import PlayScreen
from .screen import Screen, Stack

if TYPE_CHECKING:
    from ....coach.practice import Practice
    from ....core.direction import Direction
    from ....save.store.reviews import Drill
    from ..render.canvas import Canvas
    from ..render.palette import Palette


class PracticeScreen(Screen):
    """Asks for the better move on one board after another, and says why it is better."""

    def __init__(self, stack: Stack, practice: Practice, first: Drill) -> None:
        super().__init__(stack)
        self._practice = practice
        self._drill = first  # The last one stays on show when the sitting is done.

    def bindings(self) -> list[Key]:
        """Answer, go on, or play the position out."""
        going, answered = self._practice.drill is not None, self._practice.answered is not None
        return [
            Key(
                each_way(self._answer),
                _("move"),
                _("Play the move that you think is best."),
                when=going and not answered,
            ),
            Key(
                {"enter space": self._next},
                _("next") if answered else _("skip"),
                _("Go to the next board. One that you missed or skipped comes back."),
                when=going,
            ),
            Key({"enter space": self.stack.pop}),
            Key(
                {"c": self._play_on},
                _("play on from here"),
                _("Play on from this board, with fresh tiles. That game is not saved."),
                when=going,
            ),
            self.back_key(),
            help_key(self),
        ]

    def draw(self, canvas: Canvas) -> None:
        """Draw the board, and the question or what came of the answer."""
        practice = self._practice
        figures = (
            (_("To go"), f"{practice.left}/{practice.total}"),
            (_("First try"), "{}/{}".format(*practice.score)),
            (_("Move"), f"{self._drill.move:,}"),
        )
        card = self._card(canvas.palette)
        scene = Scene(at_rest(self._drill.board), figures, 0, self.bindings(), card, self.message)
        layout = draw_scene(canvas, scene)
        if practice.answered:
            point(canvas, layout, practice.answered.rating.best)

    def _card(self, palette: Palette) -> Card:
        practice, title = self._practice, _("Practice")
        if practice.drill is None:
            text = practice_text.summary(practice)
            return Card(title, [(text, "")], [text], palette.gold)
        if (answer := practice.answered) is None:
            text = practice_text.question()
            return Card(title, [(text, "")], [text])
        outcome, why = practice_text.outcome(answer), practice_text.why(answer)
        rows = [*cards.chances(answer.hint), (why, "")]
        return Card(outcome, rows, [f"{outcome} {why}", outcome])

    def _answer(self, direction: Direction) -> None:
        if self._practice.answer(direction) is None:
            text = _("Nothing moves {direction}.")
            self.message = Message(text.format(direction=directions.name(direction)))

    def _next(self) -> None:
        self._practice.advance()
        self._drill = self._practice.drill or self._drill

    def _play_on(self) -> None:
        self.stack.push(TrialScreen(self.stack, self.session.aside(self._practice.play_on())))


class TrialScreen(PlayScreen):
    """A game played on from a drill. It is in a session of its own, which saves nothing."""

    def bindings(self) -> list[Key]:
        """Play, or go back to the drill."""
        advisor = self.advisor
        busy = advisor.playing or advisor.thinking or advisor.hint is not None
        stop = Key({"escape": advisor.stop}, when=busy)
        return [*self.play_keys(), stop, self.back_key(), help_key(self)]

    def middle_figure(self) -> tuple[str, str]:
        """No best score is at stake."""
        return _("Top tile"), str(self.session.game.board.max_tile)

    def card(self, palette: Palette) -> Card:
        """With nothing else to say, a reminder that this is not the player's real game."""
        text = _("This game is not saved.")
        return super().card(palette) or Card(_("Practice"), [(text, "")], [text])
