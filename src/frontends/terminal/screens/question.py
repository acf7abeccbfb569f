"""A question to which the answer is yes or no."""

from collections.abc import Callable, Sequence

from ...actions import MOVE, NEXT, NO, QUIT, YES, Effects
from ...blocks import Text
from ...scenes import Card, Scene
from .board import BoardScreen
from .screen import Stack


class QuestionScreen(BoardScreen):
    """Asks beside the board that it is about, and calls `act` if the answer is yes."""

    def __init__(
        self,
        stack: Stack,
        about: Scene,
        paragraphs: Sequence[str],
        yes: str,
        act: Callable[[], object],
        *,
        final: bool = False,
    ) -> None:
        """The first paragraph is the question, and `yes` the label of that answer.

        What is `final` cannot be undone, and so Enter does not agree to it.
        """
        super().__init__(stack)
        self._yes, self._act, self._final = YES.called(yes), act, final
        question, *details = paragraphs
        brief = [f"{question} {details[0]}", f"{question} Y/N"]
        card = Card(question, [*map(Text, details)], brief, "alert", (self._yes, NO))
        self._scene = Scene(about.board, about.figures, card=card)

    def effects(self) -> Effects:
        """A move key answers no: whoever got here by a slip just plays on."""
        return {
            self._yes: self._agree,
            NEXT: None if self._final else self._agree,
            NO: self.stack.pop,
            MOVE.called(""): lambda direction: self.stack.pop(),
            QUIT.called(""): self._pass_on,
        }

    def scene(self) -> Scene:
        """The question, in a colour that stands out."""
        return self._scene

    def _agree(self) -> None:
        self.stack.pop()
        self._act()

    def _pass_on(self) -> None:
        self.stack.pop()
        self.stack.top.press("q")
