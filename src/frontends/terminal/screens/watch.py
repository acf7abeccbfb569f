"""A user's bot at play."""

from collections.abc import Callable
from os.path import basename

from ....core.game import Game
from ....errors import InputError
from ...actions import NEW_GAME, Effects
from ...background import Job
from ...blocks import Text
from ...bot_thread import Turn, WatchedBot
from ...i18n import N_, _
from ...i18n.text_width import shorten
from ...scenes import Card, Scene
from ...stderr import printable
from ..render.canvas import Canvas
from ..render.footer import Message
from ..render.layout import layout_of
from ..render.scene import draw_scene
from .help import back_and_help
from .playback import PlaybackScreen
from .screen import Stack, soonest

_SLOW = 0.5  # Seconds of a bot's thought before the screen says that it is thinking.
_NEW_GAME = NEW_GAME.called(NEW_GAME.label, N_("New game."))


class WatchScreen(PlaybackScreen):
    """A replay that a bot makes longer. It is asked about each position once."""

    def __init__(
        self, stack: Stack, bot: WatchedBot, game: Game, new_game: Callable[[], Game]
    ) -> None:
        super().__init__(stack, game)
        self._bot, self._new_game = bot, new_game
        self._begin(game)

    def _begin(self, game: Game) -> None:
        self.load(game, 0)
        self.motion.start(None)
        self.pace.playing = True
        self.fault: InputError | None = None
        """What stopped the bot after its last move."""
        self._turn: Job[Turn] | None = None

    def effects(self) -> Effects:
        """Pause, step, or start again."""
        again = {_NEW_GAME: lambda: self._begin(self._new_game())}
        return {**self.stepping(), **again, **back_and_help(self)}

    def advance(self) -> float | None:
        """Show the moves that are due, and ask for more when none is left."""
        if self._turn and self._turn.done:
            (longer, self.fault), self._turn = self._turn.result(), None
            self.load(longer, self.game.moves)
        wait = super().advance()
        # It asks even in a pause, so that a step has a move to show.
        if self.at_end and not (self._turn or self.finished):
            self._turn = self._bot.ask(self.whole, self.pace.stride if self.pace.playing else 1)
        return soonest(wait, self._turn.wait() if self._turn else None)

    def scene(self) -> Scene:
        """The position, and what the bot is doing."""
        name, state = printable(basename(self._bot.name)), self._state()
        blocks = Text(state), Text(_("Seed") + f" {self.game.seed}")
        return self.position()._replace(card=Card(name, blocks, [f"{name}: {state}", state]))

    def draw(self, canvas: Canvas) -> None:
        """Draw the scene, and the last line that the bot printed."""
        fault = self.fault if self.finished else None
        text, layout = printable(_in_brief(fault) if fault else self._bot.said), layout_of(canvas)
        if text and not (fault or (layout and layout.panel)):  # The state has no other place.
            text = f"{self._state()}  {text}"
        # One row of it, or it would cover the board. The whole of it is printed afterwards.
        said = Message(shorten(text, canvas.width), warning=fault is not None)
        draw_scene(canvas, self.scene(), self.motion, self.listed(), said)

    @property
    def finished(self) -> bool:
        """Whether the bot's last move has been shown."""
        return self.game.over or (self.fault is not None and self.at_end)

    def _state(self) -> str:
        if self.finished:
            return _("Game over") if self.game.over else _("The bot failed")
        return _("Thinking…") if self._turn and self._turn.age > _SLOW else self.state()


def _in_brief(fault: InputError) -> str:
    cause = fault.__context__
    return f"{type(cause).__name__}: {cause}" if cause else str(fault)
