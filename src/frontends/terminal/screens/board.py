"""A screen that shows a board."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import pairwise

from ...actions import COMPARE, Effects
from ...blocks import Boards, Diagram
from ...scenes import Scene
from ..render.animation import Motion
from ..render.canvas import Canvas
from ..render.scene import draw_scene
from .screen import Screen, Stack


class BoardScreen(Screen):
    """If its card has small boards, each can be shown in place of the large one."""

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self.motion = Motion(lambda: stack.now)
        self._compared: Diagram | None = None

    @abstractmethod
    def scene(self) -> Scene:
        """What it shows as things stand."""

    def comparing(self) -> Effects:
        """The action that goes from the position to each small board, and back."""
        return {COMPARE: self._compare if _diagrams(self.scene()) else None}

    def press(self, key: str) -> None:
        """Any key but the one that compares brings the position back."""
        compared = self._compared
        super().press(key)
        if self._compared is compared:
            self._compared = None

    def advance(self) -> float | None:
        """Keep the tiles moving."""
        return self.motion.wait()

    def draw(self, canvas: Canvas) -> None:
        """Draw the scene."""
        scene = self.scene()
        if scene.card and self._compared and self._compared in _diagrams(scene):
            caption, board, marked = self._compared
            card = scene.card._replace(title=caption.text, brief=())
            scene = Scene(board, scene.figures, card=card, below=scene.below, marked=marked)
        offers = scene.card.offers if scene.card else ()  # A small window shows no card.
        listed = sorted(self.listed(), key=lambda action: action not in offers)
        draw_scene(canvas, scene, self.motion, listed, self.shown_message())

    def _compare(self) -> None:
        turns = [None, *_diagrams(self.scene())]
        following = dict(pairwise([*turns, None]))
        self._compared = following.get(self._compared, turns[1])


def _diagrams(scene: Scene) -> Sequence[Diagram]:
    blocks = scene.card.blocks if scene.card else ()
    return next((block.diagrams for block in blocks if isinstance(block, Boards)), ())
