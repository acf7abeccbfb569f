"""Stepping and playing through the moves of a game, for a replay and for watching a bot."""

from ....core.game import Game
from ....core.trace import trace
from ...actions import ENDS, MORE_LESS, PAUSE, SIDEWAYS, WHEEL, Effects
from ...i18n import N_, _
from ...scenes import Scene
from ...wording import directions
from ..pace import Pace
from .board import BoardScreen
from .screen import Stack, soonest

_PLAY = PAUSE.called(N_("play"), PAUSE.help)


class PlaybackScreen(BoardScreen):
    """Shows a private copy of a game, which can be put at any of its moves."""

    def __init__(self, stack: Stack, game: Game) -> None:
        super().__init__(stack)
        self.pace = Pace()
        self.load(game, 0)

    def load(self, game: Game, move: int) -> None:
        """Take `game` as the whole game, and show it after `move` moves."""
        self.whole, self.game = game, game.copy()
        self.game.seek(move)

    @property
    def at_end(self) -> bool:
        """Whether the last move has been shown."""
        return self.game.moves == self.whole.moves

    @property
    def finished(self) -> bool:
        """Whether there is nothing more to play."""
        return self.at_end

    def stepping(self) -> Effects:
        """The actions that go through the moves."""
        return {
            SIDEWAYS: self.step,
            WHEEL: self.step,
            ENDS: lambda way: self.step(self.whole.moves * way),
            PAUSE if self.pace.playing else _PLAY: self.play_or_pause,
            MORE_LESS: self.pace.adjust if self.pace.playing else None,
        }

    def step(self, moves: int) -> None:
        """Pause, and go that many moves on, or back if it is negative."""
        self.pace.playing = False
        self._go(moves)

    def play_or_pause(self) -> None:
        """Play from here, or if it has finished, from its start."""
        if self.finished:
            self.step(-self.game.moves)
        self.pace.playing = not self.pace.playing

    def advance(self) -> float | None:
        """Play the moves that are due."""
        if not self.at_end and (due := self.pace.take(self.stack.now)):
            self._go(due)
        self.pace.playing &= not self.finished
        return soonest(self.motion.wait(), None if self.at_end else self.pace.wait(self.stack.now))

    def state(self) -> str:
        """The speed of play, or else the move that led here."""
        if self.pace.playing:
            return _("Playing, {speed}").format(speed=self.pace)
        last = trace(self.game)
        return directions.with_arrow(last.direction) if last else _("At the start")

    def position(self) -> Scene:
        """The board on show, with its figures."""
        figures = (
            (_("Score"), f"{self.game.score:,}"),
            (_("Move"), f"{self.game.moves:,}/{self.whole.moves:,}"),
            (_("Top tile"), str(self.game.board.max_tile)),
        )
        return Scene(self.game.board, figures, self.motion.points)

    def _go(self, moves: int) -> None:
        game, undone = self.game, trace(self.game)
        steps = min(max(moves, -game.moves), self.whole.moves - game.moves)
        game.seek(game.moves + steps)
        if steps == -1:
            self.motion.rewind(undone)
        elif steps:
            self.motion.start(trace(game), animate=steps == 1 and self.pace.animated)
