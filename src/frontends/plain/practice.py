"""Practice in plain text: a board, a line with a move, and how that came out."""

from ...coach.practice import Practice
from ...core.direction import Direction
from ...session import Session
from ..actions import Action, Effects
from ..i18n import _, vocabulary
from ..practice import effects, scene
from ..scenes import Scene
from ..wording import hint
from .commands import NotACommand
from .game import GameDialogue
from .scene import SceneDialogue


class PracticeDialogue(SceneDialogue):
    """Asks for the better move on one board after another, and says why it is better."""

    def __init__(self, session: Session, practice: Practice) -> None:
        super().__init__(session)
        self._practice = practice

    def begin(self) -> None:
        """Give the level, and set the first board."""
        self.say(f"{hint.level(self._practice.level)}.")
        self.show_scene()

    def scene(self) -> Scene:
        """The drill in hand."""
        return scene(self._practice)

    @property
    def effects(self) -> Effects:
        """Answer, go on, or play the position out."""
        return effects(self._practice, self.say, self._play_on)

    def choices(self) -> str:
        """A move, or after one, how to go on."""
        if self._practice.answered:
            choices = _("Press Enter to go on, or type {continue} to play from here, or {quit}.")
        else:
            choices = _("Type {up}, {down}, {left} or {right}, or {quit}. Enter skips.")
        return choices.format_map(vocabulary.shown())

    def act(self, line: str | None, action: Action, moves: tuple[Direction, ...]) -> None:
        """An answer is one move."""
        if len(moves) > 1:
            raise NotACommand(line or "")
        super().act(line, action, moves)

    def show_scene(self) -> None:
        """Show the drill and what to type, or end if none is left."""
        self.done = self._practice.drill is None
        if not self.done:
            super().show_scene()
            self.say(self.choices())

    def _play_on(self) -> None:
        self.say(_("Playing on, unsaved. Type {quit} to go back.").format_map(vocabulary.shown()))
        with self.session.aside(self._practice.play_on(), self._practice.level) as aside:
            GameDialogue(aside, within=self).run()
        self.show_scene()
