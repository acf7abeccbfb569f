"""Winding through a finished game, for the replay and the review."""

from __future__ import annotations

from collections.abc import Callable

from ....core.game import Game
from ....core.record import record, restore
from ....core.trace import trace
from ..animation import Motion
from ..loop import Screen
from ..scene import Card, Pairs, Scene

PlayFrom = Callable[[Game], Screen | None]
"""Takes the position to play on from, and returns the screen to show next."""


class Tape:
    """A private copy of a game, wound to any of its moves."""

    def __init__(self, game: Game) -> None:
        self.game = game.copy()
        self.length = game.moves
        self.motion = Motion()

    def wind(self, move: int, now: float = 0.0, *, animate: bool = False) -> None:
        """Go to the position after `move` moves, or the nearest there is."""
        game = self.game
        steps = min(max(move, 0), self.length) - game.moves
        if not steps:
            return
        undone = trace(game)
        for _ in range(abs(steps)):
            game.redo() if steps > 0 else game.undo()
        if steps == -1:
            self.motion.rewind(undone, now, animate)
        else:
            self.motion.start(trace(game), now, animate and steps == 1)

    def cut(self) -> Game:
        """The game so far, without the moves that came after."""
        whole = record(self.game)
        return restore(whole._replace(line=whole.line[: whole.cursor]))

    def scene(self, now: float, card: Card | None, keys: Pairs) -> Scene:
        """The position, with its figures."""
        game, last = self.game, self.motion.last
        figures = (
            ("Score", f"{game.score:,}"),
            ("Move", f"{game.moves:,}/{self.length:,}"),
            ("Top tile", str(game.board.max_tile)),
        )
        points = last.points if last else 0
        return Scene(self.motion.sprites(game.board, now), figures, points, keys, card)
