"""A dialogue about a scene that the full screen shows too."""

from abc import abstractmethod

from ...core.direction import Direction
from ..actions import BOARD, Action
from ..blocks import Table
from ..i18n import vocabulary
from ..scenes import Scene
from ..wording.board import picture
from . import words
from .dialogue import Dialogue


class SceneDialogue(Dialogue):
    """Prints its scene whenever that has changed, and on `board`."""

    _shown: Scene | None = None

    @abstractmethod
    def scene(self) -> Scene:
        """What it shows as things stand."""

    def act(self, line: str | None, action: Action, moves: tuple[Direction, ...]) -> None:
        """The moves of a run are played and shown one by one."""
        if action is BOARD:
            self._shown = None
            return self.show_scene()
        for at in range(max(1, len(moves))):
            super().act(line, action, moves[at : at + 1])
            if not self.done and self.scene() != self._shown:
                self.show_scene()

    def show_scene(self) -> None:
        """Print what is new on the card, the board, and what goes below it."""
        said = self._shown.card.blocks if self._shown and self._shown.card else ()
        self._shown = scene = self.scene()
        if scene.card:
            self.say("", scene.card.title)
            news = (block for block in scene.card.blocks if block not in said)
            self.show(*news, Table(scene.figures, "*>"))
        if (cell := scene.new_tile) is not None:
            self.say(words.new_tile(cell, 2 ** scene.board.exponents[cell]))
        self.say(f"{vocabulary.shown()[BOARD.word].capitalize()}:", picture(scene.board))
        self.show(*scene.below or ())
