"""Practice: the player's own mistakes set again, or a lesson on one habit."""

from ....coach.practice import Practice
from ...actions import NEXT, Effects
from ...i18n import N_
from ...practice import effects, scene
from ...scenes import Scene
from .board import BoardScreen
from .help import back_and_help
from .play import PlayScreen
from .screen import Stack

_DONE = NEXT.called(N_("done"))


class PracticeScreen(BoardScreen):
    """Asks for the better move on one board after another, and says why it is better."""

    def __init__(self, stack: Stack, practice: Practice) -> None:
        super().__init__(stack)
        self._practice = practice

    def effects(self) -> Effects:
        """Practise, or when no drill is left, go back."""
        if self._practice.drill is None:
            return {_DONE: self.stack.pop, **back_and_help(self)}
        practising = effects(self._practice, self.say, self._play_on)
        return {**practising, **self.comparing(), **back_and_help(self)}

    def scene(self) -> Scene:
        """The drill in hand."""
        return scene(self._practice)

    def _play_on(self) -> None:
        aside = self.session.aside(self._practice.play_on(), self._practice.level)
        self.stack.push(PlayScreen(self.stack, aside))
